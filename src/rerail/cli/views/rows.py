"""The result of a query, as a table or as JSON."""

import json
from collections.abc import AsyncIterable, AsyncIterator, Iterable, Sequence
from itertools import islice

from rerail.cli.terminal import stdout
from rerail.cli.text import Cell, Line, Span, line, table
from rerail.schemas.rows import Rows
from rerail.words import count

_NUMBER_STARTS = frozenset("-0123456789")


async def as_table(batches: AsyncIterable[Rows]) -> AsyncIterator[Iterable[Line]]:
    """Each batch has the widths that it needs."""
    total = 0
    async for batch in batches:
        cells = [*zip(*map(_column, zip(*batch.cells, strict=True)), strict=True)] or batch.cells
        lines = table(cells, header=batch.columns, right=number_columns(batch))
        yield islice(lines, 1, None) if total and batch.columns else lines
        total += len(cells)
    yield [line(Span(f"({count(total, 'row')})", "dim"))]


async def as_json(batches: AsyncIterable[Rows]) -> AsyncIterator[str]:
    """The parts of one list, with an item a line."""
    before = "["
    async for batch in batches:
        if batch.cells:
            yield f"{before}\n  " + ",\n  ".join(objects(batch))
            before = ","
    yield "[]\n" if before == "[" else "\n]\n"


def objects(result: Rows) -> list[str]:
    """Each row as JSON. The cells are not parsed, which could round their numbers."""
    keys = [json.dumps(name) for name in _distinct(result.columns)]
    return [
        "{" + ", ".join(f"{key}: {value}" for key, value in zip(keys, row, strict=True)) + "}"
        for row in result.cells
    ]


def json_list(items: Sequence[str]) -> str:
    return "[\n  " + ",\n  ".join(items) + "\n]" if items else "[]"


def number_columns(result: Rows) -> set[int]:
    return {
        column
        for column, is_numeric in enumerate(result.numeric)
        if is_numeric or not _NUMBER_STARTS.isdisjoint([row[column][0] for row in result.cells])
    }


def cell(value: str) -> Cell:
    if value == "null":
        return Span("NULL", "dim")
    if value[0] != '"':
        return value
    return str(json.loads(value)) if "\\" in value else value[1:-1]


def _column(values: Sequence[str]) -> Sequence[Cell]:
    text = "".join(values)
    if "\\" in text or (stdout.has_colours and "null" in values):
        return [*map(cell, values)]
    return [it[1:-1] if it[0] == '"' else "NULL" if it == "null" else it for it in values]


def _distinct(names: Sequence[str]) -> list[str]:
    """A repeated name gets a number: `id`, `id_2`."""
    chosen: dict[str, None] = {}
    for name in names:
        candidate, number = name, 1
        while candidate in chosen or (number > 1 and candidate in names):
            number += 1
            candidate = f"{name}_{number}"
        chosen[candidate] = None
    return list(chosen)
