"""An Excel workbook of one sheet. Each cell is written as its type, so none is ever interpreted."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cache, partial
from itertools import count
from pathlib import Path
from typing import BinaryIO

import pyarrow as pa
from xlsxwriter import Workbook  # type: ignore[import-untyped]
from xlsxwriter.exceptions import FileCreateError  # type: ignore[import-untyped]
from xlsxwriter.worksheet import Worksheet  # type: ignore[import-untyped]

from rerail.postgres import quote
from rerail.schemas.errors import StepError
from rerail.schemas.tables import Column
from rerail.workers.arrow.from_postgres import parse_rows
from rerail.workers.exports.cells import Number, converter
from rerail.workers.exports.contents import BOOLEAN, DATE_OR_TIME, Contents
from rerail.workers.exports.sink import Write, sink_to
from rerail.workers.exports.temporary import temporary_folder

_MOST_ROWS = 1_048_575  # below the header
_LONGEST_CELL = 32_767  # in UTF-16, where a character beyond U+FFFF counts twice
_INSTEAD = "Export it as .csv or .parquet"
# Excel shows a number or a date that is wider than its column as ####.
_WIDTH, _WIDTH_OF_A_DATE = 18, 24
_ESCAPED = re.compile("_(?=x[0-9A-Fa-f]{4})|[\x00-\x08\x0b-\x1f\ufffe\uffff]")


class _Sheet(Worksheet):  # type: ignore[misc]
    @staticmethod
    def _escape_control_characters(value: object) -> str:
        """XlsxWriter's own misses an escape that overlaps another, as in _x0041_x0042_."""
        return _ESCAPED.sub(lambda found: f"_x{ord(found[0]):04X}_", str(value))


async def write_xlsx(contents: Contents, path: Path) -> int:
    if contents.rows > _MOST_ROWS:
        raise StepError(
            f"The input has {contents.rows:,} rows, and Excel's limit is {_MOST_ROWS:,} below the "
            f"header. {_INSTEAD}, or export fewer rows."
        )
    columns = await contents.categorised()
    await _refuse_long_cells(
        contents, [c for c, of in columns if of not in (BOOLEAN, DATE_OR_TIME)]
    )
    texts = ", ".join(_text(column) for column in contents.columns)
    async with sink_to(path, partial(_sheet, columns)) as sink:
        return await sink.copy(contents.session, f"select {texts} from {contents.relation} r")


async def _refuse_long_cells(contents: Contents, columns: Sequence[Column]) -> None:
    """PostgreSQL finds one in a fraction of the time that writing up to it would take."""
    if not columns:
        return
    lengths = ", ".join(
        f"max(case when octet_length({text}) > {_LONGEST_CELL} then length({text})"
        rf" + length(regexp_replace({text}, E'[\\u0001-\\uffff]+', '', 'g')) end)"
        for text in map(_text, columns)
    )
    (longest,) = await contents.session.select(f"select {lengths} from {contents.relation} r")
    for column, length in zip(columns, longest, strict=True):
        if (length or 0) > _LONGEST_CELL:
            raise StepError(
                f"Column {column.name} has a value of {length:,} characters, and Excel's limit is "
                f"{_LONGEST_CELL:,} in a cell. {_INSTEAD}, or shorten the value."
            )


def _text(column: Column) -> str:
    return f'{quote(column.name)}::text collate "C"'


@contextmanager
def _sheet(columns: Sequence[tuple[Column, str]], file: BinaryIO) -> Iterator[Write]:
    schema = pa.schema((column.name, pa.string()) for column, _ in columns)
    converters = [converter(*column) for column in columns]
    row_numbers = count(1)

    def write(rows: bytes) -> None:
        by_column = (column.to_pylist() for column in parse_rows(rows, schema).columns)
        for texts, row in zip(zip(*by_column, strict=True), row_numbers, strict=False):
            for position, text in enumerate(texts):
                if text is None:
                    continue
                match converters[position](text):
                    case Number(value, shown_as):
                        sheet.write_number(row, position, value, style(shown_as))
                    case bool(flag):
                        sheet.write_boolean(row, position, flag)
                    case _:  # formatted as text, it stays text when someone edits it
                        sheet.write_string(row, position, text, style("@"))

    with _workbook(file) as (book, sheet):
        style = cache(lambda shown_as: book.add_format({"num_format": shown_as}))
        heading = book.add_format({"bold": True, "num_format": "@"})
        sheet.freeze_panes(1, 0)
        for position, (column, category) in enumerate(columns):
            width = _WIDTH_OF_A_DATE if category == DATE_OR_TIME else _WIDTH
            sheet.set_column(position, position, max(width, len(column.name) + 2))
            sheet.write_string(0, position, column.name, heading)
        yield write


@contextmanager
def _workbook(file: BinaryIO) -> Iterator[tuple[Workbook, Worksheet]]:
    """Its rows wait in a temporary folder, and are packed only if the block succeeds."""
    with temporary_folder() as folder:
        book = Workbook(file, {"constant_memory": True, "tmpdir": str(folder), "use_zip64": True})
        sheet = book.add_worksheet(worksheet_class=_Sheet)
        with sheet.row_data_fh:
            yield book, sheet
            try:
                book.close()
            except FileCreateError as error:
                raise error.args[0] from None  # the OSError that it wraps
