"""The grammar of records and fields, under one delimiter.

Arrow does the bulk of the parsing. This finds where records end, which Arrow can get wrong at
the edge of its own blocks, refuses the broken quoting that Arrow would guess at, and knows lines.
"""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from rerail.workers.sources.arrays import matches_whole
from rerail.workers.sources.text import count_lines

_QUOTE = ord('"')  # in short bytes, a number is found several times as fast as a bytes object
_QUOTED = rb'"[^"]*+(?>""[^"]*+)*+"'
_WORTH_COMPILING = 4096  # bytes


class Record(NamedTuple):
    line: int
    text: bytes  # with its line end


class Syntax:
    def __init__(self, delimiter: str, padded: bool) -> None:
        """`padded` allows spaces around a quoted field."""
        self.delimiter = delimiter
        self._separator = delimiter.encode()
        self._spaces = b" \t".replace(self._separator, b"")
        self._blank = self._separator + b" \t\r\n"
        ends = re.escape(self._separator) + rb"\r\n"
        space = b"[%b]" % self._spaces
        padding = space + b"*+" if padded else b""

        quoted = padding + _QUOTED + padding
        field = rb'(?>%b|(?!%b")[^%b]*+)' % (quoted, padding, ends)
        leading_fields = rb"(?>%b%b)*+" % (field, re.escape(self._separator))
        # Atomic groups, as possessive repeats of a plain group are faulty before Python 3.11.5.
        record = leading_fields + field + rb"(?>\r\n?|\n)"

        # The same grammar for RE2, which is several times quicker but cannot say where it stops.
        spaces = self._spaces if padded else b""
        plain = rb'%b(?:(?:"[^"]*")+%b|[^"%b%b][^%b]*)?' % (padding, padding, spaces, ends, ends)
        self._records_for_re2 = (rb"(?:%b[%b])*" % (plain.replace(b"*+", b"*"), ends)).decode()

        self._record = re.compile(record)
        self._records = re.compile(rb"(?>%b)*+" % record)
        self._field = re.compile(rb"(%b)(?:\r\n|[%b])" % (field, ends))
        self._stray_text = re.compile(rb"%b(%b)[^%b]" % (leading_fields, quoted, ends))
        self._quoted_field = re.compile(rb"(?<![^%b])%b(%b)%b" % (ends, padding, _QUOTED, padding))
        self._trailing_space = re.compile(rb"(?<!%b)%b++(?=[%b])" % (space, space, ends))
        self._leading_space = re.compile(rb"(?<![^%b])%b++" % (ends, space))

    def whole_length(self, text: bytes) -> int:
        """The length of the complete, well-formed records that the text starts with."""
        length = _last_line_end(text, len(text))
        if b'"' not in text:
            return length
        if text.count(b'"', 0, length) % 2:  # most likely, that line end is inside quotes
            length = _last_line_end(text, text.rfind(b'"', 0, length))
        if length < _WORTH_COMPILING or not matches_whole(text[:length], self._records_for_re2):
            length = 0
        whole = self._records.match(text, length)
        return whole.end() if whole else 0

    def stray_text(self, text: bytes) -> tuple[int, int] | None:
        """If more follows a closing quote in the first record: the span of that quoted field."""
        found = self._stray_text.match(text)
        return found.span(1) if found else None

    def records(self, text: bytes, line: int) -> Iterator[Record]:
        """Those that are not blank, for as long as they are well formed."""
        position = 0
        while found := self._record.match(text, position):
            record = found[0]
            if record.strip(self._blank):
                yield Record(line, record)
            line += count_lines(record) if _QUOTE in record else 1
            position = found.end()

    def listed(self, records: bytes, line: int) -> Sequence[tuple[int, bytes]]:
        """The same for a text of whole records, and quicker where it has no quotes."""
        if b'"' in records:
            return [*self.records(records, line)]
        lines = records.splitlines(keepends=True)
        return [it for it in enumerate(lines, line) if it[1].strip(self._blank)]

    def fields(self, record: bytes) -> list[bytes]:
        """As written, with any quotes."""
        if _QUOTE not in record:
            return record.rstrip(b"\r\n").split(self._separator)
        return self._field.findall(record)

    def has_bare_field(self, records: bytes, text: str) -> bool:
        """Whether some field may be this text, without quotes."""
        word, ends = text.encode(), re.escape(self._separator) + rb"\r\n"
        if not all(byte in records for byte in word) or word not in records:  # quickest first
            return False
        field = rb"%b(?<![^%b].{%d})[%b]" % (re.escape(word), ends, len(word), ends)
        return re.search(field, records) is not None

    def joined(self, fields: list[bytes]) -> bytes:
        return self._separator.join(fields) + b"\n"

    def unpadded(self, records: bytes, *, trim: bool) -> bytes:
        """Without one space after each delimiter; with `trim`, without any around a field."""
        pieces = self._quoted_field.split(records) if b'"' in records else [records]
        bare = b"\0".join(pieces[::2])  # NUL has been refused by now
        if trim:
            bare = self._leading_space.sub(b"", self._trailing_space.sub(b"", bare))
        else:
            bare = bare.replace(self._separator + b" ", self._separator)
        pieces[::2] = bare.split(b"\0")
        return b"".join(pieces)


def _last_line_end(text: bytes, stop: int) -> int:
    feed = text.rfind(b"\n", 0, stop)
    return max(feed, text.rfind(b"\r", feed + 1, stop)) + 1


@cache
def syntax_of(delimiter: str, *, padded: bool) -> Syntax:
    return Syntax(delimiter, padded)


def field_text(field: bytes) -> str:
    """What a field says, without quotes or spaces around it."""
    text = field.decode().strip()
    return (text[1:-1].replace('""', '"') if text.startswith('"') else text).strip()
