"""Steps through JSON text of any size, and holds about one chunk of it at a time."""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import reduce
from typing import TypeVar

import msgspec

from rerail.workers.sources.json.outline import without_escapes
from rerail.workers.sources.limits import MAX_ROW_BYTES, row_past_limit
from rerail.workers.sources.places import Place
from rerail.workers.sources.text import at_least, count_lines

T = TypeVar("T")

_ANY = msgspec.json.Decoder(msgspec.Raw)
_KEY = msgspec.json.Decoder(str)

# These patterns are for text `without_escapes`. A run is text in which all that opens also closes.
_PLAIN = rb'[^"{}\[\]]*+'
_DEEPEST_RUN = 8
_RUN_PATTERN = reduce(
    lambda inner, _: rb'%b(?:(?:"[^"]*+"|[{\[]%b[}\]])%b)*+' % (_PLAIN, inner, _PLAIN),
    range(_DEEPEST_RUN),
    b"(?!)",
)
_RUN = re.compile(_RUN_PATTERN)
_CONTAINER = re.compile(rb"[{\[]%b[}\]]" % _RUN_PATTERN)
_SCALAR = re.compile(rb'"[^"]*+"?|[^\s,}\]]*+')
_SPACE = re.compile(rb"[ \t\r\n]*+")


class DocumentError(Exception):
    """Something is wrong around the rows."""

    def __init__(self, place: Place, problem: str) -> None:
        self.place = place
        self.problem = problem


class Scanner:
    def __init__(self, chunks: Iterator[bytes], start: Place) -> None:
        self._chunks = chunks
        self._text = self._unescaped = b""
        self._at = 0  # never inside a string
        self._place = start
        self._counted = 0  # the offset that `_place` stands for

    @property
    def place(self) -> Place:
        if lines := count_lines(self._text[self._counted : self._at]):
            self._place = self._place.below(lines)
        self._counted = self._at
        return self._place

    def peek(self) -> bytes:
        """The next character that is no space. Empty at the end."""
        while True:
            self._at = self._end_of(_SPACE)
            if self._at < len(self._text) or not self._read_on():
                return self._text[self._at : self._at + 1]

    def expect(self, *marks: bytes) -> bytes:
        if (mark := self.peek()) not in marks:
            raise self._error(is_cut_off=not mark)
        self._at += 1
        return mark

    def members(self) -> Iterator[str]:
        """The keys of the object that comes next. After each, the caller steps over its value."""
        for _ in self._items(b"{", b"}"):
            key = self._scalar(_KEY)
            self.expect(b":")
            yield key

    def elements(self) -> Iterator[None]:
        """Stops before each element of the list that comes next, for the caller to step over it."""
        return self._items(b"[", b"]")

    def values(self) -> Iterator[None]:
        """The same for values that follow each other to the end of the text."""
        while self.peek():
            yield

    def starts_with_object(self) -> bool:
        """Of the list that comes next."""
        while (end := self._end_of(_SPACE, skipping=1)) == len(self._text) and self._read_on():
            pass
        return self._text[end : end + 1] == b"{"

    def skip(self) -> None:
        """Step over the next value, which has to be valid."""
        if (mark := self.peek()) not in (b"{", b"["):
            self._scalar(_ANY)
            return
        if whole := _CONTAINER.match(self._unescaped, self._at):
            with suppress(msgspec.DecodeError):
                _ANY.decode(self._text[self._at : whole.end()])
                self._at = whole.end()
                return
        for _ in self.members() if mark == b"{" else self.elements():
            self.skip()

    def rest_of_list(self) -> Iterator[bytes]:
        """Its text, unchecked, up to the closing bracket or to the end of all text."""
        depth = 0
        while True:
            start, self._at = self._at, self._end_of(_RUN)
            yield self._text[start : self._at]
            mark = self._text[self._at : self._at + 1]
            if mark in (b"", b'"'):
                if not self._read_on():
                    self._at = len(self._text)
                    yield self._text
                    return
            elif mark in b"}]" and not depth:
                return
            else:
                depth += 1 if mark in b"{[" else -1
                yield self.expect(mark)

    def _items(self, opening: bytes, closing: bytes) -> Iterator[None]:
        self.expect(opening)
        mark = self.expect(closing) if self.peek() == closing else opening
        while mark != closing:
            yield
            mark = self.expect(b",", closing)

    def _scalar(self, decoder: msgspec.json.Decoder[T]) -> T:
        self.peek()
        while (end := self._end_of(_SCALAR)) == len(self._text) and self._read_on():
            pass
        try:
            value = decoder.decode(self._text[self._at : end])
        except msgspec.DecodeError:
            raise self._error(
                is_cut_off=not (self._text[end:].strip() or self._read_on())
            ) from None
        self._at = end
        return value

    def _end_of(self, pattern: re.Pattern[bytes], skipping: int = 0) -> int:
        found = pattern.match(self._unescaped, self._at + skipping)
        assert found, "each of them also matches empty text"
        return found.end()

    def _read_on(self) -> bool:
        """Drops the text that is behind. False if there is no more."""
        place, rest = self.place, self._text[self._at :]
        if len(rest) > MAX_ROW_BYTES:
            raise row_past_limit(place)
        # Reading as much again as is left over keeps the scans of a long string linear.
        more = at_least(min(len(rest), MAX_ROW_BYTES - len(rest)), self._chunks)
        self._text, self._at, self._counted = rest + more, 0, 0
        self._unescaped = without_escapes(self._text)
        return bool(more)

    def _error(self, *, is_cut_off: bool) -> DocumentError:
        if is_cut_off:
            return DocumentError(self.place, "the document is never closed. Is the file complete?")
        near = self.place.quote(self._text[self._at : self._at + 80].splitlines()[0])
        return DocumentError(self.place, f"{near} is not valid JSON here.")
