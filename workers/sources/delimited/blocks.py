"""Text cut into blocks of whole records, each of which can be parsed alone."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from rerail.workers.sources.delimited.syntax import Syntax
from rerail.workers.sources.limits import MAX_ROW_BYTES, row_past_limit
from rerail.workers.sources.places import Place, SetAside
from rerail.workers.sources.text import at_least, count_lines

_LINE = re.compile(rb"[^\r\n]*(?:\r\n?|\n)")


class Block(NamedTuple):
    line: int
    text: bytes


def blocks(
    chunks: Iterable[bytes], syntax: Syntax, start: Place, set_aside: SetAside | None
) -> Iterator[Block]:
    chunks = iter(chunks)
    line, rest = start.line, b""
    # Reading as much again as is left over keeps the scans of a long row linear in its length.
    while more := at_least(min(len(rest), MAX_ROW_BYTES - len(rest)), chunks):
        text = rest + more
        if len(text) > MAX_ROW_BYTES and not any(syntax.records(text[:MAX_ROW_BYTES], line)):
            raise row_past_limit(start.at(line), " Is a quote left open?")
        rest = text
        del text, more
        while rest:
            length = syntax.whole_length(rest)
            block, rest = Block(line, rest[:length]), rest[length:]
            if length:
                yield block
                line += count_lines(block.text)
            if not (set_aside and (broken := _broken_line(rest, syntax))):
                break
            set_aside(start.at(line).holding(broken), "Text follows a closing quote.")
            line, rest = line + 1, rest[len(broken) :]
        if not set_aside or _LINE.match(rest):
            _refuse_stray_text(rest, syntax, start.at(line))
    if rest:
        raise start.at(line).error(
            f"a quote is never closed in {start.quote(rest)}. Is the file complete?"
        )


def _broken_line(text: bytes, syntax: Syntax) -> bytes | None:
    """The first line, if its quotes are wrong and cannot have been meant to go on below it."""
    found = _LINE.match(text)
    if found and syntax.stray_text(found[0]) and found[0].count(b'"') % 2 == 0:
        return found[0]
    return None


def _refuse_stray_text(text: bytes, syntax: Syntax, place: Place) -> None:
    if span := syntax.stray_text(text):
        start, end = span
        quoted = place.quote(text[start : end + 20])
        raise place.below(count_lines(text[:start])).error(
            f"text follows the closing quote in {quoted}. Inside quotes, "
            'write a quote as "". Otherwise check `delimiter`, or set `trim` if it is only spaces.'
        )
