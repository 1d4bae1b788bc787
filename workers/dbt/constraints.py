"""Enforces the constraints of a dbt model's contract, and its unique indexes."""

from collections.abc import Sequence

import asyncpg

from rerail.postgres import Session, column_list, quote, rows_quoted_by
from rerail.schemas.errors import StepError
from rerail.schemas.selects import Place
from rerail.schemas.tables import Column
from rerail.storage.arrival import column_types
from rerail.storage.columns import row_text
from rerail.storage.table import Table
from rerail.storage.tags import LOAD
from rerail.workers.dbt.working_rows import Staged, temporary_name

_UNIQUE_KEYS = """
select array(
    select attname::text from unnest(conkey) with ordinality key (number, place)
    join pg_attribute on attrelid = conrelid and attnum = key.number order by place
)
from pg_constraint where conrelid = $1::text::regclass and contype in ('p', 'u')
"""


async def under_contract(session: Session, contract: str, select: str, place: Place) -> Staged:
    """The rows in the contract's columns, with its order and types. They meet its constraints."""
    name = temporary_name("contract")
    await session.execute(f"create temporary table {name} {contract} on commit drop")
    types = await column_types(session, name)
    given = {column for column, _ in await session.describe(select)}
    listed = column_list(it for it in types if it in given)
    try:
        await session.execute(f"insert into {name} ({listed}) select {listed} from ({select}) rows")
    except asyncpg.IntegrityConstraintViolationError as error:
        problem = error.message.replace(name.partition(".")[2], "model")
        raise StepError(
            f"{place}: Its contract is broken: {problem}.", rows=rows_quoted_by(error)
        ) from None
    return Staged(name, tuple(Column(name=column, type=it) for column, it in types.items()))


async def enforce_contract(table: Table, contract: str, place: Place) -> None:
    """On the rows that the step has written, as hooks and merges have left them."""
    written = f"select {column_list(table.layout.names)} from {table.name}"
    checked = await under_contract(
        table.session, contract, f"{written} where {LOAD} = {table.serial}", place
    )
    for (key,) in await table.session.select(_UNIQUE_KEYS, checked.name):
        await refuse_doubles(table, key, place)
    await checked.drop(table.session)


async def refuse_doubles(table: Table, key: Sequence[str], place: Place) -> None:
    """As in a unique index, NULLs equal nothing."""
    is_same = " and ".join(f"other.{quote(it)} = heap.{quote(it)}" for it in key)
    doubled = (
        f"select {row_text([*key], 'heap')} from {table.name} heap where {LOAD} = {table.serial}"
        f" and exists (select from {table.name} other where {is_same} and other.ctid <> heap.ctid)"
    )
    # With a plain LIMIT the planner would expect an early match, and compare row with row.
    for (value,) in await table.session.select(f"select min(key) from ({doubled}) it (key)"):
        if value is not None:
            raise StepError(
                f"{place}: Two rows have the same {', '.join(key)}, which is unique.", rows=[value]
            )
