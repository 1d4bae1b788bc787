"""One sheet of a workbook as batches. Its header is found as a CSV file's is."""

import zlib
from collections import deque
from collections.abc import Iterator, Sequence
from itertools import chain, islice
from typing import IO
from xml.etree.ElementTree import ParseError
from zipfile import BadZipFile, ZipFile

import pyarrow as pa
from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook

from rerail.schemas.definitions import Source
from rerail.schemas.errors import StepError
from rerail.workers.sources.arrays import cleaned, has_text
from rerail.workers.sources.batches import BATCH_BYTES, Batch, CellTypes, Habits, Keep, record_batch
from rerail.workers.sources.delimited import header
from rerail.workers.sources.delimited.margins import (
    check_header,
    check_last_row,
    check_row_below_header,
)
from rerail.workers.sources.delimited.syntax import Record
from rerail.workers.sources.limits import check_row_sizes
from rerail.workers.sources.names import column_names
from rerail.workers.sources.places import Place, shown
from rerail.workers.sources.xlsx.cells import ERROR, UNSAVED, Row, spell_cell
from rerail.workers.sources.xlsx.package import Sheet, chosen_sheet

_HABITS = Habits(quotes_nulls=True)  # formulas leave "" where a number is missing
_BROKEN = (BadZipFile, zlib.error, EOFError, LookupError, ParseError, CalamineError, RuntimeError)


def read_xlsx(stream: IO[bytes], file: str, source: Source, keep: Keep) -> Iterator[Batch]:
    try:
        sheet = chosen_sheet(ZipFile(stream), file, source.sheet)
        stream.seek(0)
        book = CalamineWorkbook.from_filelike(stream)
        cells = book.get_sheet_by_name(sheet.name, load_merged_cells=False)
    except _BROKEN as error:
        raise StepError(f"{file} cannot be read as xlsx: {error}. Is it complete?") from None
    rows = _within_margins(_rows(cells, sheet), source)
    beginning = list(islice(rows, header.SAMPLE_RECORDS))
    headings, body = _find_header(beginning, sheet.start, source)
    for group in _groups(chain(body, rows)):
        batch = _batch(group, headings, sheet.start, source, keep)
        yield batch
    check_last_row(batch, source)


def _rows(cells: CalamineSheet, sheet: Sheet) -> Iterator[Row]:
    """From the first column that is in use, and from row 1."""
    if cells.start is None:
        return
    left = cells.start[1]
    unsaved = dict(sheet.unsaved)
    for index, values in enumerate(cells.iter_rows(preserve_errors=True, empty_as_none=True)):
        row = Row(index + 1, list(map(spell_cell, values)))
        for column in [column for column, first in unsaved.items() if first == index]:
            if 0 <= column - left < len(values):
                row.cells[column - left] = UNSAVED, "="
                del unsaved[column]
        yield row
    for index in unsaved.values():
        raise _unsaved_error(sheet.start.below(index), None)


def _within_margins(rows: Iterator[Row], source: Source) -> Iterator[Row]:
    """The rows that are neither blank nor skipped."""
    held: deque[Row] = deque()
    for row in islice(rows, source.skip_rows, None):
        if not row.is_blank:
            held.append(row)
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
    else:
        raise start.error("there is no header row. If the sheet has none, set `header`.")
    names = column_names(tuple(headings))
    check_header(sample, names, start, source)
    check_row_below_header(body, names, start, source)
    return headings, rows[len(rows) - len(body) :]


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
        size += sum(8 + len(text or "") for _, text in row.cells)
    yield group


def _batch(
    rows: Sequence[Row], headings: Sequence[str], start: Place, source: Source, keep: Keep
) -> Batch:
    numbers = [row.number for row in rows]
    for row in rows:
        if any(text for _, text in row.cells[len(headings) :]):
            raise start.at(row.number).error("there are more cells than names in `header`.")
    columns = {}
    types: dict[str, CellTypes] = {}
    for index, name in enumerate(column_names(tuple(headings))):
        cells = [row.cells[index] if index < len(row.cells) else (None, None) for row in rows]
        values = cleaned(pa.array([text for _, text in cells], pa.string()), source)
        if (headings[index] or has_text(values)) and keep(name):
            kinds = [kind for kind, _ in cells]
            if ERROR in kinds or UNSAVED in kinds:
                for number, kind, text in zip(numbers, kinds, values.to_pylist(), strict=True):
                    _check_cell(kind, text, start.at(number), name)
            columns[name], types[name] = values, pa.array(kinds, pa.string())
    batch = Batch(record_batch(columns, len(rows)), lambda n: start.at(numbers[n]), _HABITS, types)
    check_row_sizes(batch)
    return batch


def _check_cell(kind: str | None, text: str | None, place: Place, name: str) -> None:
    if kind == UNSAVED:
        raise _unsaved_error(place, name)
    if kind == ERROR and text is not None:
        raise place.error(
            f"the cell is the error {text}. Mend it, or set `nulls: [{shown(text)}]`.", column=name
        )


def _unsaved_error(place: Place, name: str | None) -> StepError:
    return place.error(
        "a formula has no saved result. Open the file in a spreadsheet and save it.", column=name
    )
