"""JSON text cut into blocks of whole objects, each of which can be parsed alone.

The objects follow each other, as in JSON Lines, or are the elements of one array.
"""

import re
from collections.abc import Iterator
from itertools import accumulate

from rerail.workers.sources.json.objects import Block
from rerail.workers.sources.json.records import lists_of_objects, settings
from rerail.workers.sources.json.scanner import without_escapes
from rerail.workers.sources.limits import MAX_ROW_BYTES, row_past_limit
from rerail.workers.sources.places import Place
from rerail.workers.sources.text import at_least, count_lines

_STEPS = dict.fromkeys(b"{[", 1) | dict.fromkeys(b"}]", -1)
_PLAIN_BYTES = bytes(set(range(256)) - set(b'{}[]"'))
_MARKS = re.compile(rb'[{}\[\]"]')
_STRING = re.compile(rb'"[^"]*"?')


def blocks(chunks: Iterator[bytes], start: Place) -> Iterator[Block]:
    line, rest = start.line, b""
    while not rest and (chunk := at_least(0, chunks)):
        rest = chunk.lstrip()
        line += count_lines(chunk[: len(chunk) - len(rest)])
    in_array = rest.startswith(b"[")
    rest, is_first = rest.removeprefix(b"["), True
    while True:
        if len(rest) > MAX_ROW_BYTES and not _whole_length(rest[:MAX_ROW_BYTES]):
            blank = rest[: len(rest) - len(rest.lstrip(b", \t\r\n"))]
            lists = [] if in_array else lists_of_objects(rest[:MAX_ROW_BYTES], start)
            advice = (
                f" If it is a document around the rows, set {settings(lists)}." if lists else ""
            )
            raise row_past_limit(start.at(line + count_lines(blank)), advice)
        if length := _whole_length(rest):
            block = Block(start.at(line), rest[:length], in_array, is_first)
            line, rest, is_first = line + count_lines(block.text), rest[length:], False
            yield block
        elif rest.strip(b", \t\r\n").startswith(b"{"):
            Block(start.at(line), rest, in_array, is_first).check_beginning()
        # Reading as much again as is left over keeps the scans of a long row linear in its length.
        if not (more := at_least(min(len(rest), MAX_ROW_BYTES - len(rest)), chunks)):
            break
        rest += more
    _check_end(Block(start.at(line), rest, in_array, is_first))


def _whole_length(text: bytes) -> int:
    """Up to the last bracket that closes an outermost value."""
    text = without_escapes(text)
    marks = text.translate(None, _PLAIN_BYTES)
    brackets = _STRING.sub(b"", marks.replace(b'""', b""))
    if 0 not in accumulate(map(_STEPS.__getitem__, brackets)):
        return 0
    depth = sum(step * brackets.count(bracket) for bracket, step in _STEPS.items())
    in_string = marks.count(b'"') % 2 == 1
    for mark in _MARKS.finditer(text[::-1]):
        if mark[0] == b'"':
            in_string = not in_string
        elif not in_string:
            if depth == 0:
                return len(text) - mark.start()
            depth -= _STEPS[mark[0][0]]
    return 0


def _check_end(rest: Block) -> None:
    if rest.text.strip() == (b"]" if rest.in_array else b""):
        return
    if not rest.text.strip():
        raise rest.start.error("the array is never closed. Is the file complete?")
    rest.check()
    raise rest.start.error(f"{rest.start.quote(rest.text.lstrip())} is not valid JSON here.")
