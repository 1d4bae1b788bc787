"""Blocks of records as batches of text columns."""

from collections.abc import Iterable, Iterator
from functools import cache

import pyarrow as pa
import pyarrow.compute as pc

from rerail.schemas.definitions import Source
from rerail.workers.sources.arrays import Texts, as_texts, cleaned, has_text, is_all_null, texts
from rerail.workers.sources.batches import Batch, Keep
from rerail.workers.sources.delimited.blocks import Block
from rerail.workers.sources.delimited.fields import split_fields, text_schema
from rerail.workers.sources.delimited.layout import STAND_IN, Layout
from rerail.workers.sources.delimited.syntax import Record, field_text
from rerail.workers.sources.edges.header import repeated_header_error
from rerail.workers.sources.edges.watch import RaggedRowError
from rerail.workers.sources.null_word import NULL_WORD, refuse_null_word
from rerail.workers.sources.places import Place, SetAside, shown
from rerail.workers.sources.text import (
    count_lines,
)


class Parser:
    def __init__(
        self, layout: Layout, start: Place, source: Source, keep: Keep, set_aside: SetAside | None
    ) -> None:
        self._layout = layout
        self._syntax = layout.syntax
        self._start = start
        self._source = source
        self._keep = keep
        self._set_aside = set_aside
        # No name holds a space, so these cannot clash.
        self._surplus = [f"surplus {n}" for n in range(len(layout.names), layout.width)]
        self._schema = text_schema((*layout.names, *self._surplus))

    def batches(self, blocks: Iterable[Block]) -> Iterator[Batch]:
        """At least one, so that a file without rows still shows its columns."""
        is_empty = True
        for block in blocks:
            try:
                batch = self._batch(block)
            except RaggedRowError as ragged:
                above = block.text.splitlines(keepends=True)[: ragged.place.line - block.line]
                yield self._batch(Block(block.line, b"".join(above)))
                raise
            if batch:
                is_empty = False
                yield batch
        if is_empty:
            yield self._batch(Block(self._layout.first_line, b""))

    def cells(self, line: bytes) -> list[str]:
        """Of a line that need not be a record."""
        text = line.decode(errors="replace")
        if self._source.delimiter:
            text = text.replace(self._source.delimiter, self._syntax.delimiter)
        record = next(self._syntax.records(text.encode() + b"\n", 1), None)
        if record is None:
            return [text.strip(f"{self._syntax.delimiter} \t")]
        cells = map(field_text, self._syntax.fields(record.text))
        return ["" if cell in self._source.nulls else cell for cell in cells]

    def _batch(self, block: Block) -> Batch:
        if self._set_aside:
            block = self._without_unreadable(block, self._set_aside)
        self._refuse_nul(block)
        self._refuse_repeated_header(block)
        if self._layout.spaced or self._source.trim:
            block = Block(block.line, self._syntax.unpadded(block.text, trim=self._source.trim))
        rows = self._if_regular(block.text)
        if rows is None:
            rows = self._parsed(b"".join(map(self._regular, self._records(block))))

        records = cache(lambda: self._syntax.listed(block.text, block.line))

        def place(row: int) -> Place:
            return self._place(Record(*records()[row]))

        columns = {
            name: cleaned(self._restored(values), self._source)
            for name, values in zip(self._layout.names, map(as_texts, rows.columns), strict=False)
            if name not in self._layout.unnamed or has_text(values)
        }
        batch = Batch(pa.record_batch(columns), place, self._layout.habits)
        if self._syntax.has_bare_field(block.text, NULL_WORD):
            refuse_null_word(batch.only(self._keep), self._source)
        return batch

    def _without_unreadable(self, block: Block, set_aside: SetAside) -> Block:
        """With empty lines in their place, so that the others keep their numbers."""
        if b"\0" not in block.text and self._if_regular(block.text) is not None:
            return block
        lines, usual = block.text.splitlines(keepends=True), self._layout.width - 1
        delimiter, records = self._syntax.delimiter.encode(), self._records(block)
        if b'"' not in block.text and b"\0" not in block.text:  # then few need a closer look
            odd = (
                (n, it) for n, it in enumerate(lines, block.line) if it.count(delimiter) != usual
            )
            records = (record for n, it in odd for record in self._syntax.records(it, n))
        for record in records:
            if fault := self._fault(record):
                set_aside(self._place(record), fault)
                first, count = record.line - block.line, count_lines(record.text)
                lines[first : first + count] = [b"\r\n"] * count  # a bare LF could join a CR
        return Block(block.line, b"".join(lines))

    def _fault(self, record: Record) -> str | None:
        if b"\0" in record.text:
            return "It has a NUL byte."
        fields = self._syntax.fields(record.text)
        return f"It has {self._widths(len(fields))}." if self._is_ragged(fields) else None

    def _place(self, record: Record) -> Place:
        delimiter = (self._source.delimiter or self._syntax.delimiter).encode()
        as_written = record.text.replace(self._syntax.delimiter.encode(), delimiter)
        return self._start.at(record.line).holding(as_written)

    def _records(self, block: Block) -> Iterator[Record]:
        return self._syntax.records(block.text, block.line)

    def _parsed(self, records: bytes) -> pa.RecordBatch:
        return split_fields(records, self._syntax.delimiter, self._schema)

    def _if_regular(self, records: bytes) -> pa.RecordBatch | None:
        """The quick way, for when every row has the usual fields and none is blank."""
        try:
            rows = self._parsed(records)
        except ValueError:
            return None
        has_surplus = not all(is_all_null(texts(rows, name)) for name in self._surplus)
        return None if has_surplus or _may_have_blank_row(rows) else rows

    def _regular(self, record: Record) -> bytes:
        """The record with the usual fields, if it differs only by a delimiter at its end."""
        fields = self._syntax.fields(record.text)
        if self._is_ragged(fields):
            raise self._ragged(record, len(fields))
        kept = fields[: len(self._layout.names)]
        return self._syntax.joined(kept + [b""] * (self._layout.width - len(kept)))

    def _is_ragged(self, fields: list[bytes]) -> bool:
        names, width = self._layout.names, self._layout.width
        lacks_values = not self._layout.unnamed.issuperset(names[len(fields) :])
        return lacks_values or len(fields) > width or any(map(bytes.strip, fields[len(names) :]))

    def _widths(self, count: int) -> str:
        return f"{count} field{'s' * (count != 1)} where the header has {len(self._layout.names)}"

    def _ragged(self, record: Record, count: int) -> RaggedRowError:
        expected = len(self._layout.names)
        if self._source.header and record.line == self._layout.first_line:
            advice = "Check `header` and `delimiter`."
        elif count > expected:
            advice = f"Quote values that hold {shown(self._syntax.delimiter)}, or set `delimiter`."
        else:
            advice = "If it is a row of data, add the fields that it lacks."
        if line := self._layout.likely_header_line:
            advice += f" If the header is on line {line}, set `skip_rows: {line - 1}`."
        place = self._start.at(record.line)
        return RaggedRowError(place, f"{self._widths(count)}: {place.quote(record.text)}.", advice)

    def _restored(self, values: Texts) -> Texts:
        delimiter = self._source.delimiter
        if delimiter and not delimiter.isascii():
            return pc.replace_substring(values, STAND_IN, delimiter)
        return values

    def _refuse_nul(self, block: Block) -> None:
        if b"\0" not in block.text:
            return
        record = next(record for record in self._records(block) if b"\0" in record.text)
        line = record.line + count_lines(record.text.partition(b"\0")[0])
        fields = zip(self._layout.names, self._syntax.fields(record.text), strict=False)
        raise self._start.at(line).error(
            "a NUL byte, which PostgreSQL cannot store. If the file is UTF-16, set `encoding`.",
            column=next((name for name, field in fields if b"\0" in field), None),
        )

    def _refuse_repeated_header(self, block: Block) -> None:
        header = self._layout.header
        if header is None or header not in block.text:
            return
        for record in self._records(block):
            if record.text.rstrip().removeprefix(b"\xef\xbb\xbf") == header:
                raise repeated_header_error(self._start.at(record.line), self._layout.header_line)


def _may_have_blank_row(rows: pa.RecordBatch) -> bool:
    for name in rows.schema.names:
        values = texts(rows, name)
        blank = pc.ascii_is_space(values)  # NULL where the value is
        if blank.false_count == len(rows):
            return False
        rows = rows.filter(pc.or_kleene(blank, blank.is_null()))
    return True
