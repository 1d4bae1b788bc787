"""Runs a user's own SELECT, so that it can change nothing."""

import json
import re
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from datetime import datetime
from typing import NamedTuple

import asyncpg

from rerail.postgres import TRANSIENT_ERRORS, Database, Session, describe_error
from rerail.schemas.errors import RefusedError, UsageError
from rerail.schemas.rows import Rows

_TEXT, _NUMERIC, _NUMERIC_ARRAY = 25, 1700, 1231  # PostgreSQL's type ids
_AS_TEXT = {_NUMERIC: "::text", _NUMERIC_ARRAY: "::text[]"}  # so that no reader rounds them
_CELLS_AT_ONCE = 100_000
_BEGIN = "begin isolation level repeatable read read only"
_BARE_TABLE = re.compile(r'relation "(\w+)" does not exist')


class State(NamedTuple):
    """Of the tables. By default, what is published now."""

    held: bool = False
    as_of: datetime | None = None
    after: int | None = None
    branch: str | None = None


_PUBLISHED = State()


async def read(database_url: str, sql: str, state: State = _PUBLISHED) -> Rows:
    first, *rest = [batch async for batch in read_batches(database_url, sql, state)]
    first.cells.extend(row for batch in rest for row in batch.cells)
    return first


async def read_batches(database_url: str, sql: str, state: State) -> AsyncIterator[Rows]:
    """At least one, so that the columns are known."""
    if sum(map(bool, state)) > 1:
        raise UsageError("Give only one of `--held`, `--as-of`, `--after` and `--branch`.")
    async with read_only(database_url) as session:
        sql, when = sql.rstrip().rstrip(";"), state.as_of or state.after
        if state.held:
            from rerail.client.held import with_held_work

            sql = await with_held_work(session, sql)
        elif state.branch:
            from rerail.client.branch_reading import in_branch

            sql = await in_branch(session, sql, state.branch)
        elif when is not None:
            from rerail.client.past import in_the_past

            sql = await in_the_past(session, sql, when)
        try:
            async for batch in _batches(session, sql):
                yield batch
        except asyncpg.UndefinedTableError as error:
            if not (bare := _BARE_TABLE.fullmatch(error.message)):
                raise
            raise UsageError(
                f"{error.message}\nHint: Write a stage with its project, as PROJECT.{bare[1]}."
            ) from None
        except asyncpg.ObjectNotInPrerequisiteStateError as error:
            if not (when or state.branch) or not error.message.startswith("A view cannot show"):
                raise
            raise RefusedError(
                "A function in this SQL reads one of Rerail's tables, and would get its published "
                "rows. Name the table in the SQL itself, or in a view."
            ) from None


@asynccontextmanager
async def read_only(database_url: str) -> AsyncIterator[Session]:
    """One snapshot, for a user's SQL."""
    # A connection of its own, since a SELECT can still leave settings and locks behind.
    async with Database(database_url, size=1) as database:
        try:
            async with database.transaction(_BEGIN, may_idle=True) as session:
                yield session
        except TRANSIENT_ERRORS:
            raise
        except asyncpg.PostgresError as error:
            raise UsageError(describe_error(error)) from None
        except asyncpg.InterfaceError:
            raise UsageError("The SQL has a $ parameter, and nothing to fill it with.") from None


async def _batches(session: Session, sql: str) -> AsyncIterator[Rows]:
    columns = await session.describe(sql)
    types = [type_ for _, type_ in columns]
    is_text = set(types) <= {_TEXT}  # as of EXPLAIN and SHOW, which cannot be subqueries
    size = _CELLS_AT_ONCE // max(len(types), 1)
    statement = await session.connection.prepare(sql if is_text else _as_json(sql, types), name="")
    cursor, is_last = await statement.cursor(), False
    while not is_last:
        rows = await cursor.fetch(size)
        is_last = len(rows) < size
        yield Rows.model_construct(
            columns=tuple(name for name, _ in columns),
            numeric=tuple(type_ == _NUMERIC for type_ in types),
            cells=[tuple(map(_json_text, row)) for row in rows] if is_text else [*map(tuple, rows)],
        )


def _json_text(text: str | None) -> str:
    return json.dumps(text, ensure_ascii=False)


def _as_json(sql: str, types: Sequence[int]) -> str:
    """PostgreSQL writes each value itself: it knows every type, and Python loses some values."""
    names = [f"c{position}" for position in range(len(types))]
    values = (
        f"coalesce(to_json({name}{_AS_TEXT.get(type_, '')})::text, 'null')"
        for name, type_ in zip(names, types, strict=True)
    )
    return f"select {', '.join(values)} from (\n{sql}\n) result ({', '.join(names)})"
