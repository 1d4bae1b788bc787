"""The types and first rows of a source or a query."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from rerail.cli.text import Cell, Line, Span, line, sections, table
from rerail.cli.views.words import short_path
from rerail.words import count

if TYPE_CHECKING:
    from rerail.schemas.previews import Preview
    from rerail.schemas.tables import Column

_NUMBERS = ("smallint", "integer", "bigint", "numeric", "real", "double precision")
_SHORT_TYPES = {
    "timestamp without time zone": "timestamp",
    "timestamp with time zone": "timestamptz",
}
_LONGEST_VALUE = 60


def preview(preview: Preview) -> list[Line]:
    columns = preview.columns
    heading: list[list[Cell]] = [
        [Span(column.name, "bold") for column in columns],
        [Span(_SHORT_TYPES.get(column.type, column.type), "dim") for column in columns],
    ]
    rows = [[_cell(value) for value in row] for row in preview.rows]
    bad = f", and {count(preview.bad, 'bad row')}" if preview.bad else ""
    return sections(
        table([*heading, *rows], right=number_columns(columns)) if columns else [],
        [line(f"{_extent(preview)}{bad}. Nothing was loaded."), *map(line, preview.notes)],
    )


def number_columns(columns: Sequence[Column]) -> set[int]:
    return {at for at, column in enumerate(columns) if column.type.partition("(")[0] in _NUMBERS}


def _cell(value: str | None) -> Cell:
    if value is None:
        return Span("NULL", "dim")
    return value if len(value) <= _LONGEST_VALUE else f"{value[: _LONGEST_VALUE - 3]}..."


def _extent(preview: Preview) -> str:
    shown, total, files = len(preview.rows), preview.total, preview.files
    rows = (
        count(shown, "row")
        if total in (None, shown)
        else f"{shown:,} of {count(total or 0, 'row')}"
    )
    if not files:
        return f"{rows} shown"
    return f"{rows} in {short_path(files[0]) if len(files) == 1 else count(len(files), 'file')}"
