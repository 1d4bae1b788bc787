"""Runs a user's own SELECT, so that it can change nothing."""

import json
from collections.abc import Sequence

import asyncpg

from rerail.postgres import TRANSIENT_ERRORS, Database, Session, describe_error
from rerail.schemas.errors import UsageError
from rerail.schemas.reports import Rows

_TEXT, _NUMERIC, _NUMERIC_ARRAY = 25, 1700, 1231  # PostgreSQL's type ids
_AS_TEXT = {_NUMERIC: "::text", _NUMERIC_ARRAY: "::text[]"}  # so that no reader rounds them


async def read(database_url: str, sql: str) -> Rows:
    # A connection of its own, since a SELECT can still leave settings and locks behind.
    async with Database(database_url, size=1) as database:
        try:
            async with database.transaction("begin read only") as session:
                return await _read(session, sql.rstrip().rstrip(";"))
        except TRANSIENT_ERRORS:
            raise
        except asyncpg.PostgresError as error:
            raise UsageError(describe_error(error)) from None
        except asyncpg.InterfaceError:
            raise UsageError("The SQL has a $ parameter, and nothing to fill it with.") from None


async def _read(session: Session, sql: str) -> Rows:
    columns = await session.describe(sql)
    types = [type_ for _, type_ in columns]
    if set(types) <= {_TEXT}:  # as of EXPLAIN and SHOW, which cannot be subqueries
        rows = await session.select(sql)
        cells = [tuple(json.dumps(text, ensure_ascii=False) for text in row) for row in rows]
    else:
        cells = [tuple(row) for row in await session.select(_as_json(sql, types))]
    return Rows.model_construct(
        columns=tuple(name for name, _ in columns),
        numeric=tuple(type_ == _NUMERIC for type_ in types),
        cells=cells,
    )


def _as_json(sql: str, types: Sequence[int]) -> str:
    """PostgreSQL writes each value itself: it knows every type, and Python loses some values."""
    names = [f"c{position}" for position in range(len(types))]
    values = (
        f"coalesce(to_json({name}{_AS_TEXT.get(type_, '')})::text, 'null')"
        for name, type_ in zip(names, types, strict=True)
    )
    return f"select {', '.join(values)} from (\n{sql}\n) result ({', '.join(names)})"
