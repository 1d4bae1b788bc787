"""The rows of a workbook's sheet."""

import zlib
from collections.abc import Iterator, Mapping
from datetime import time
from functools import cache, partial
from itertools import chain, repeat
from typing import IO, Any
from xml.etree.ElementTree import ParseError
from zipfile import BadZipFile, ZipFile

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook

from rerail.schemas.errors import StepError
from rerail.workers.sources.places import Place
from rerail.workers.sources.xlsx.cells import CODE, NEGATIVE_DATE, UNSAVED, Row, spell_cell
from rerail.workers.sources.xlsx.lost import Positions, negative_numbers, unsaved_formulas
from rerail.workers.sources.xlsx.package import Sheet, chosen_sheet
from rerail.workers.sources.xlsx.padding import as_shown, padded_cells
from rerail.workers.sources.xlsx.size import check_parts, measured

_BROKEN = (BadZipFile, zlib.error, EOFError, LookupError, ParseError, CalamineError, RuntimeError)


def sheet_rows(stream: IO[bytes], file: str, wanted: str | None) -> tuple[Place, Iterator[Row]]:
    """From row 1, and from the first column that is in use."""
    try:
        package = ZipFile(stream)
        check_parts(package, file)
        sheet = chosen_sheet(package, file, wanted)
        unsaved = unsaved_formulas(sheet, measured(sheet))
        padded = padded_cells(sheet)
        stream.seek(0)
        book = CalamineWorkbook.from_filelike(stream)
        cells = book.get_sheet_by_name(sheet.name, load_merged_cells=False)
    except _BROKEN as error:
        raise StepError(f"{file} cannot be read as xlsx: {error}. Is it complete?") from None
    return sheet.start, _rows(cells, sheet, unsaved, padded)


def _rows(
    cells: CalamineSheet, sheet: Sheet, unsaved: Positions, padded: Mapping[int, Mapping[int, str]]
) -> Iterator[Row]:
    # A formula with no result may lie outside the rectangle that calamine knows of.
    corners = [corner for corner in (cells.start, cells.end) if corner]
    columns = {*(column for _, column in corners), *chain.from_iterable(unsaved.values())}
    if not columns:
        return
    left, width = min(columns), max(columns) - min(columns) + 1
    indent = [None] * (cells.start[1] - left if cells.start else 0)
    height = 1 + max([*(row for row, _ in corners), *unsaved])
    negatives = cache(partial(negative_numbers, sheet))
    for index, values in zip(range(height), chain(_values(cells, sheet), repeat([])), strict=False):
        if len(values) < width:
            values = indent + values + [None] * (width - len(indent) - len(values))
        row = Row(index + 1, list(map(spell_cell, values)), tuple(values))
        for column, code_format in padded.get(index, {}).items():
            kind, digits = row.cells[column - left] if 0 <= column - left < width else (None, None)
            if kind == "bigint" and digits and digits.isdigit():
                row.cells[column - left] = CODE, as_shown(digits, code_format)
        for column in unsaved.get(index, ()):
            row.cells[column - left] = UNSAVED, "="
        for column in negatives().get(index, ()) if time in map(type, values) else ():
            if isinstance(values[column - left], time):
                row.cells[column - left] = NEGATIVE_DATE, "#"
        yield row


def _values(cells: CalamineSheet, sheet: Sheet) -> Iterator[list[Any]]:
    rows = 0
    try:
        for values in cells.iter_rows(preserve_errors=True, empty_as_none=True):
            yield values
            rows += 1
    except OverflowError:
        raise sheet.start.below(rows).error(
            "a number is too large for its format, a duration. Give it another format."
        ) from None
