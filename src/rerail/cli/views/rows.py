"""The result of a query, as a table or as JSON."""

import json
import math
from collections.abc import Iterable, Iterator, Sequence
from datetime import date, time, timedelta
from decimal import Decimal
from typing import Any

import asyncpg
from pydantic_core import to_jsonable_python

from rerail.cli.text import Cell, Line, Span, line, table
from rerail.cli.views.words import count
from rerail.schemas.reports import Rows


def as_table(result: Rows) -> Iterator[Line]:
    numeric = {
        column
        for column in range(len(result.columns))
        if any(type(row[column]) in (int, float, Decimal) for row in result.rows)
    }
    cells = [[_cell(value) for value in row] for row in result.rows]
    yield from table(cells, header=result.columns, right=numeric)
    yield line(Span(f"({count(len(cells), 'row')})", "dim"))


def as_json(result: Rows) -> str:
    """A list of objects, one a line."""
    names = _distinct(result.columns)
    objects = [_object(zip(names, map(_json, row), strict=True)) for row in result.rows]
    return "[\n  " + ",\n  ".join(objects) + "\n]\n" if objects else "[]\n"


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


def _cell(value: object) -> Cell:
    return Span("NULL", "dim") if value is None else _text(value)


def _json(value: object, *, in_document: bool = False, only_ascii: bool = True) -> str:
    """Written by hand, since `json` cannot keep the digits of a number inside a document."""

    def nested(item: object, in_document: bool = in_document) -> str:
        return _json(item, in_document=in_document, only_ascii=only_ascii)

    match value:
        case None | bool() | int() | str():
            return json.dumps(value, ensure_ascii=only_ascii)
        case float() if math.isfinite(value):
            return repr(value)
        case Decimal() if in_document:
            return _text(value)
        case dict():
            return _object(((key, nested(item, True)) for key, item in value.items()), only_ascii)
        case asyncpg.Record():
            return _object(((key, nested(item)) for key, item in value.items()), only_ascii)
        case list() | tuple():
            return f"[{', '.join(map(nested, value))}]"
        case asyncpg.Path():
            return nested(value.points)
        case _:
            return nested(_text(value))


def _object(members: Iterable[tuple[str, str]], only_ascii: bool = True) -> str:
    pairs = (f"{json.dumps(key, ensure_ascii=only_ascii)}: {value}" for key, value in members)
    return "{" + ", ".join(pairs) + "}"


def _text(value: Any) -> str:
    match value:
        case Decimal():
            return f"{value:f}"
        case float() if not math.isfinite(value):
            return json.dumps(value)  # NaN and Infinity, as PostgreSQL spells them
        case bool() | dict() | list() | tuple() | asyncpg.Record() | asyncpg.Path():
            return _json(value, in_document=False, only_ascii=False)
        case date() | time():
            return value.isoformat()
        case timedelta():
            return str(to_jsonable_python(value))  # ISO 8601
        case bytes():
            return f"\\x{value.hex()}"
        case asyncpg.BitString():
            return value.as_string().replace(" ", "")
        case asyncpg.Range():
            return _range(value)
        case _:
            return str(value)


def _range(value: "asyncpg.Range[Any]") -> str:
    if value.isempty:
        return "empty"
    lower, upper = ("" if end is None else _text(end) for end in (value.lower, value.upper))
    return f"{'[' if value.lower_inc else '('}{lower},{upper}{']' if value.upper_inc else ')'}"
