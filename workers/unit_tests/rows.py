"""A test's rows as text with the types that read it, whether they are inline or in a file."""

import asyncio
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import reduce

from rerail.postgres import literal, quote
from rerail.schemas.errors import StepError, suggestion
from rerail.schemas.selects import Place
from rerail.schemas.tables import Column
from rerail.schemas.unit_tests import Fixture, TextRow, Value
from rerail.storage.arrival import Arrival
from rerail.storage.columns import common_type
from rerail.workers.unit_tests.shapes import Shape


@dataclass(frozen=True)
class Rows:
    columns: Sequence[Column]
    texts: Sequence[TextRow]
    place: Callable[[int, str], object]  # of a row's value in a column

    @property
    def relation(self) -> str:
        """What follows FROM: the texts as c0, c1 and so on, and their `place` in the order.

        VALUES would not do: its constants are folded, so 1 / n fails despite WHERE n <> 0.
        """
        arrays = [_array(row[at] for row in self.texts) for at in range(len(self.columns))]
        names = [f"c{at}" for at in range(len(arrays))]
        calls = [*(f"unnest({it})" for it in arrays), f"generate_series(1, {len(self.texts)})"]
        return f"rows from ({', '.join(calls)}) fixture ({', '.join([*names, 'place'])})"

    def as_input(self, left_out: Mapping[str, str | None]) -> Arrival:
        """With these columns too, which are NULL unless the rows have values in them."""
        types = {name: type_ or "text" for name, type_ in left_out.items()}
        values = dict.fromkeys(types, "null")
        for at, column in enumerate(self.columns):
            if column.name not in types or any(row[at] is not None for row in self.texts):
                types[column.name], values[column.name] = column.type, f"c{at}"
        listed = ", ".join(f"{values[name]}::{types[name]} as {quote(name)}" for name in types)
        columns = tuple(Column(name=name, type=type_) for name, type_ in types.items())
        return Arrival(f"(select {listed} from {self.relation})", columns)


def types_in(fixtures: Iterable[Fixture]) -> dict[str, str]:
    """As their inline rows suggest, taken together."""
    values: dict[str, list[Value]] = {}
    for row in (row for fixture in fixtures for row in fixture.rows):
        for name, value in row.items():
            values.setdefault(name, []).append(value)
    return {name: _type(name, found, Shape()) for name, found in values.items()}


async def read(fixture: Fixture, shape: Shape, table: str) -> Rows:
    """`table` is what messages call the one with that shape."""
    if fixture.settings.file:
        from rerail.workers.unit_tests.files import read_file  # Arrow is slow to import

        rows = await asyncio.to_thread(read_file, fixture, shape)
    else:
        rows = _inline(fixture, shape)
    for name in (column.name for column in rows.columns):
        if shape.is_complete and name not in shape.types:
            hint = suggestion(name.lower(), shape.types) or f" It has {', '.join(shape.types)}."
            place = fixture.place if fixture.settings.file else _first_line(fixture, name)
            raise StepError(f"{place}: {table} has no column {name}.{hint}")
    return rows


def _inline(fixture: Fixture, shape: Shape) -> Rows:
    rows = fixture.rows
    columns = [
        Column(name=name, type=_type(name, [row[name] for row in rows if name in row], shape))
        for name in dict.fromkeys(name for row in rows for name in row)
    ]
    texts = [tuple(_text(row.get(it.name), it.type) for it in columns) for row in rows]
    return Rows(columns, texts, lambda at, name: _line(fixture, rows[at][name]))


def _type(name: str, values: Sequence[Value], shape: Shape) -> str:
    looks = [value.type for value in values if value.type]
    inferred = reduce(_holding_both, looks) if looks else None
    known = shape.types.get(name)
    if known and inferred and inferred != "bigint" and name in shape.may_widen:
        return common_type(known, inferred) or known
    return known or inferred or "text"


def _holding_both(one: str, other: str) -> str:
    return "jsonb" if "jsonb" in (one, other) else common_type(one, other) or "text"


def _text(value: Value | None, type_: str) -> str | None:
    return value and (value.as_array if value.as_array and "[]" in type_ else value.text)


def _first_line(fixture: Fixture, column: str) -> Place:
    return _line(fixture, next(row[column] for row in fixture.rows if column in row))


def _line(fixture: Fixture, value: Value) -> Place:
    return Place(file=fixture.place.file, line=value.line)


def _array(texts: Iterable[str | None]) -> str:
    return f"array[{', '.join('null' if it is None else literal(it) for it in texts)}]::text[]"
