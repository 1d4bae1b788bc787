"""One sheet of a workbook as batches. Its header is found as a CSV file's is."""

import json
from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain, compress, islice
from typing import IO

import pyarrow as pa

from rerail.schemas.definitions import Source
from rerail.workers.sources.arrays import cleaned, has_text
from rerail.workers.sources.batches import (
    BATCH_BYTES,
    WRITTEN,
    Batch,
    CellTypes,
    Habits,
    Keep,
    record_batch,
)
from rerail.workers.sources.delimited import header
from rerail.workers.sources.delimited.syntax import Record
from rerail.workers.sources.edges.header import check_header, repeated_header_error
from rerail.workers.sources.edges.rows import Line
from rerail.workers.sources.edges.watch import Edges
from rerail.workers.sources.inference.numbers import is_number
from rerail.workers.sources.inference.placeholders import nulls_advice
from rerail.workers.sources.limits import check_row_sizes
from rerail.workers.sources.names import column_names
from rerail.workers.sources.null_word import refuse_null_word
from rerail.workers.sources.places import Place, SetAside
from rerail.workers.sources.type_names import full_name
from rerail.workers.sources.xlsx.cells import CODE, ERROR, FAULTS, Row
from rerail.workers.sources.xlsx.rows import sheet_rows

_HABITS = Habits(quotes_nulls=True)  # formulas leave "" where a number is missing


def read_xlsx(
    stream: IO[bytes], file: str, source: Source, keep: Keep, set_aside: SetAside | None = None
) -> Iterator[Batch]:
    start, every_row = sheet_rows(stream, file, source.sheet)
    start = replace(start, hides_text=bool(source.exclude_columns))
    last: deque[Row] = deque(maxlen=source.skip_footer + 1)
    rows = _within_margins(every_row, source, last)
    beginning = list(islice(rows, header.SAMPLE_RECORDS))
    headings, body = _find_header(beginning, start, source)

    def last_lines(count: int) -> list[Line]:
        lines = (Line(start.at(row.number), row.texts) for row in last)
        return [line for line in lines if line.place.line > last[-1].number - count]

    rows = chain(body, rows)
    if source.skip_rows is None and not source.header and len(headings) > 1:
        rows = _unless_repeated(beginning[-len(body) - 1], rows, start)
    if set_aside:
        names = column_names(tuple(headings))
        kept = [not heading or keep(name) for heading, name in zip(headings, names, strict=True)]
        rows = _without_errors(rows, kept, start, source, set_aside)
    groups = _groups(rows)
    batches = (_batch(group, headings, start, source, keep) for group in groups)
    for batch in Edges(column_names(tuple(headings)), source, last_lines).watch(batches):
        loaded = batch.only(keep)
        refuse_null_word(loaded, source)
        yield loaded


def _within_margins(rows: Iterator[Row], source: Source, last: deque[Row]) -> Iterator[Row]:
    """The rows that are neither blank nor skipped. The sheet's last ones are left in `last`."""
    held: deque[Row] = deque()
    for row in islice(rows, source.skip_rows, None):
        if not row.is_blank:
            held.append(row)
            last.append(row)
            while held and held[0].number <= row.number - source.skip_footer:
                yield held.popleft()


def _find_header(rows: list[Row], start: Place, source: Source) -> tuple[list[str], list[Row]]:
    """The headings, and those of the rows that are below them."""
    sample = header.Sample(",", [_as_delimited(row) for row in rows])
    if source.header:
        headings, body = list(source.header), sample.rows
    elif rows:
        sample = header.below_titles(sample) if source.skip_rows is None else sample
        headings, body = sample.rows[0].cells, sample.rows[1:]
        row = rows[-len(sample.rows)]
        for kind, _ in row.cells:
            _check_cell(kind, None, start.at(row.number), None, source)
    else:
        raise start.error("there is no header row. If the sheet has none, set `header`.")
    names = column_names(tuple(headings))
    check_header(sample, names, start, source)
    return headings, rows[len(rows) - len(body) :]


def _unless_repeated(headings: Row, rows: Iterator[Row], start: Place) -> Iterator[Row]:
    for row in rows:
        if row.values == headings.values:
            raise repeated_header_error(start.at(row.number), headings.number)
        yield row


def _without_errors(
    rows: Iterator[Row], kept: Sequence[bool], start: Place, source: Source, set_aside: SetAside
) -> Iterator[Row]:
    for row in rows:
        cells = compress(row.cells, kept)
        errors = [text for kind, text in cells if kind == ERROR and text not in source.nulls]
        if errors:
            place = start.at(row.number).holding(json.dumps(row.texts, ensure_ascii=False).encode())
            set_aside(place, f"A cell is the error {errors[0]}.")
        else:
            yield row


def _as_delimited(row: Row) -> header.Row:
    fields = ['"{}"'.format(text.replace('"', '""')) if text else "" for _, text in row.cells]
    return header.Row(Record(row.number, b"\n"), [field.encode() for field in fields])


def _groups(rows: Iterator[Row]) -> Iterator[list[Row]]:
    group: list[Row] = []
    size = 0
    for row in rows:
        if size >= BATCH_BYTES:
            yield group
            group, size = [], 0
        group.append(row)
        size += 8 * len(row.cells) + sum([len(text) for _, text in row.cells if text])
    yield group


def _batch(
    rows: Sequence[Row], headings: Sequence[str], start: Place, source: Source, keep: Keep
) -> Batch:
    """With the columns that are not kept too, since one may hold the label of a total."""
    numbers = [row.number for row in rows]
    for row in rows:
        if (surplus := row.cells[len(headings) :]) and any(text for _, text in surplus):
            raise start.at(row.number).error(
                "there are more cells than names in `header`. Name them all."
            )
    columns = {}
    types: dict[str, CellTypes] = {}
    for index, name in enumerate(column_names(tuple(headings))):
        cells = _column(rows, index, full_name(source.columns.get(name, "")))
        values = cleaned(pa.array([text for _, text in cells], pa.string()), source)
        if headings[index] or has_text(values):
            kinds = [kind for kind, _ in cells]
            if keep(name) and not {ERROR, *FAULTS}.isdisjoint(kinds):
                for number, kind, text in zip(numbers, kinds, values.to_pylist(), strict=True):
                    _check_cell(kind, text, start.at(number), name, source)
            columns[name], types[name] = values, pa.array(kinds, pa.string())
    batch = Batch(record_batch(columns, len(rows)), lambda n: start.at(numbers[n]), _HABITS, types)
    check_row_sizes(batch)
    return batch


def _column(rows: Sequence[Row], index: int, declared: str) -> list[tuple[str | None, str | None]]:
    cells = [row.cells[index] if index < len(row.cells) else (None, None) for row in rows]
    exact = {CODE} if is_number(declared) else set()
    if declared == "double precision":
        exact.add("numeric")
    if exact:
        pairs = zip(rows, cells, strict=True)
        return [row.with_all_digits(index) if cell[0] in exact else cell for row, cell in pairs]
    return [(WRITTEN, cell[1]) if cell[0] == CODE else cell for cell in cells]


def _check_cell(
    kind: str | None, text: str | None, place: Place, name: str | None, source: Source
) -> None:
    if kind in FAULTS:
        raise place.error(FAULTS[kind], column=name)
    if kind == ERROR and text is not None:
        raise place.error(
            f"the cell is the error {text}. {nulls_advice(text, source)}; otherwise mend it.",
            column=name,
        )
