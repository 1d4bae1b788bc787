"""The Arrow type that holds every value of a PostgreSQL column."""

import re
from collections.abc import Sequence

import pyarrow as pa

from rerail.postgres import Session, quote
from rerail.schemas.tables import Column

INSTANT = pa.timestamp("us", "UTC")

_ALWAYS: dict[str, pa.DataType] = {
    "boolean": pa.bool_(),
    "smallint": pa.int16(),
    "integer": pa.int32(),
    "bigint": pa.int64(),
    "real": pa.float32(),
    "double precision": pa.float64(),
    "bytea": pa.binary(),
}
_WITHIN_CALENDAR: dict[str, pa.DataType] = {
    "date": pa.date32(),
    "timestamp without time zone": pa.timestamp("us"),
    "timestamp with time zone": INSTANT,
}
_SIZE = re.compile(r"\((\d+)(?:,(-?\d+))?\)")
_DECIMAL128_DIGITS = 38
_DECIMAL256_DIGITS = 76


async def arrow_schema(session: Session, relation: str, columns: Sequence[Column]) -> pa.Schema:
    """A column is text if Arrow lacks its type, or one of its values, such as infinity."""
    questions = {column.name: sql for column in columns if (sql := _question(column))}
    answers = {}
    if questions:
        (row,) = await session.select(f"select {', '.join(questions.values())} from {relation} r")
        answers = dict(zip(questions, row, strict=True))
    return pa.schema([(c.name, _arrow_type(c, answers.get(c.name))) for c in columns])


def _question(column: Column) -> str | None:
    """An aggregate for what the type alone does not tell. It is NULL if a value is out of reach."""
    name, type_ = quote(column.name), _SIZE.sub("", column.type)
    if type_ in _WITHIN_CALENDAR:
        zone = "+00" if _WITHIN_CALENDAR[type_] == INSTANT else ""
        return f"""case when min({name}) < '0001-01-01 00:00{zone}'
            or max({name}) >= '10000-01-01 00:00{zone}' then null else array[]::integer[] end"""
    if type_ == "numeric":  # NaN sorts above infinity
        return f"""case when max(abs({name})) >= 'infinity' then null else array[
            coalesce(length(ltrim(trunc(max(abs({name})))::text, '0')), 0),
            coalesce(max(scale({name})), 0)] end"""
    return None


def _arrow_type(column: Column, answer: list[int] | None) -> pa.DataType:
    type_ = _SIZE.sub("", column.type)
    if answer is None:
        return _ALWAYS.get(type_, pa.string())
    return _WITHIN_CALENDAR.get(type_) or _decimal(column, *answer)


def _decimal(column: Column, whole_digits: int, scale: int) -> pa.DataType:
    if size := _SIZE.search(column.type):  # then an empty table has the same type as a full one
        scale = max(int(size[2] or 0), 0)
    if whole_digits + scale <= _DECIMAL128_DIGITS:
        return pa.decimal128(_DECIMAL128_DIGITS, scale)
    if whole_digits + scale <= _DECIMAL256_DIGITS:
        return pa.decimal256(_DECIMAL256_DIGITS, scale)
    return pa.string()
