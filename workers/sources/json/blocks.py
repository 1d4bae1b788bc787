"""JSON text cut into blocks of whole objects, each of which can be parsed alone.

The objects follow each other, as in JSON Lines, or are the elements of one array.
"""

from collections.abc import Iterator

from rerail.workers.sources.json.members import Members
from rerail.workers.sources.json.objects import Block
from rerail.workers.sources.json.outline import Outline
from rerail.workers.sources.json.records import lists_of_objects, settings
from rerail.workers.sources.json.uniform import UniformMembers, uniform_members
from rerail.workers.sources.limits import MAX_ROW_BYTES, row_past_limit
from rerail.workers.sources.places import Place
from rerail.workers.sources.text import at_least, count_lines

AnyMembers = Members | UniformMembers


def blocks(chunks: Iterator[bytes], start: Place) -> Iterator[AnyMembers]:
    line, rest = start.line, b""
    while not rest and (chunk := at_least(0, chunks)):
        rest = chunk.lstrip()
        line += count_lines(chunk[: len(chunk) - len(rest)])
    in_array = rest.startswith(b"[")
    rest, is_first = rest.removeprefix(b"["), True
    while True:
        unread = Block(start.at(line), rest, in_array, is_first)
        _limit_first_row(unread)
        if members := _whole_objects(unread):
            text = members.block.text
            line, rest, is_first = line + count_lines(text), rest[len(text) :], False
            yield members
        elif rest.strip(b", \t\r\n").startswith(b"{"):
            unread.check_beginning()
        # Reading as much again as is left over keeps the scans of a long row linear in its length.
        if not (more := at_least(min(len(rest), MAX_ROW_BYTES - len(rest)), chunks)):
            break
        rest += more
    _check_end(Block(start.at(line), rest, in_array, is_first))


def _whole_objects(unread: Block) -> AnyMembers | None:
    """Those at the start of a text that may end anywhere."""
    # If the last brace closes no row, the block is not valid, and the outline finds the right end.
    if uniform := uniform_members(unread.up_to(unread.text.rfind(b"}") + 1)):
        return uniform
    outline = Outline.of(unread.text)
    return Members(unread.up_to(outline.length), outline) if outline.length else None


def _limit_first_row(unread: Block) -> None:
    text, start = unread.text, unread.start
    if len(text) > MAX_ROW_BYTES and not Outline.of(text[:MAX_ROW_BYTES]).length:
        blank = text[: len(text) - len(text.lstrip(b", \t\r\n"))]
        lists = [] if unread.in_array else lists_of_objects(text[:MAX_ROW_BYTES], start)
        advice = f" If it is a document around the rows, set {settings(lists)}." if lists else ""
        raise row_past_limit(start.below(count_lines(blank)), advice)


def _check_end(rest: Block) -> None:
    if rest.text.strip() == (b"]" if rest.in_array else b""):
        return
    if not rest.text.strip():
        raise rest.start.error("the array is never closed. Is the file complete?")
    rest.check()
    raise rest.start.error(f"{rest.start.quote(rest.text.lstrip())} is not valid JSON here.")
