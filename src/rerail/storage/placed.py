"""What a destination's database has on record: who prepared it, its schemas, and what expires."""

from collections.abc import Collection, Iterable

import asyncpg

from rerail.ledger import destinations
from rerail.postgres import Executor, Record, Session
from rerail.queries import Queries
from rerail.schemas.destinations import Expiry
from rerail.schemas.records import Dataset
from rerail.schemas.strategies import Part
from rerail.storage.selecting_views import readers_first

_sql = Queries("storage", "placed")

SCHEMA_MARK = "Created by Rerail"  # its comment; one made again by hand has lost it


async def note_prepared(warehouse: Executor, execution: int) -> None:
    await warehouse.fetch(_sql.note_prepared, execution)


async def unprepared(warehouse: Executor, executions: Collection[int]) -> list[int] | None:
    """Those that have not prepared this database; None if none ever has."""
    try:
        return [id_ for (id_,) in await warehouse.fetch(_sql.unprepared, list(executions))]
    except asyncpg.UndefinedTableError:
        return None


async def note_expiries(
    home: Executor, session: Session, step: int, tables: Collection[int]
) -> None:
    await _due_again(home, session, await session.fetch(_sql.note_expiries, step, list(tables)))


async def take_back_expiries(home: Executor, session: Session, step: int) -> None:
    """Its tables count from the last standing run that included them, even if that has expired."""
    await _due_again(home, session, await session.fetch(_sql.take_back_expiries, step))


async def bring_back_expiries(home: Executor, session: Session, step: int) -> None:
    """What came due while it was undone is due again."""
    await _due_again(home, session, await session.fetch(_sql.bring_back_expiries, step))


async def _due_again(home: Executor, session: Session, tables: Iterable[Record]) -> None:
    """A cleanup may have passed over the runs by which these tables now expire."""
    for table, found, was_run_by_run in (it for it in tables if it["expiry"]):
        expiry = Expiry(**found)
        executions = [expiry.execution]
        if expiry.run_by_run and not was_run_by_run:
            executions = await session.fetchval(_sql.executions_of, table)
        await destinations.expire_again(home, executions, expiry.part)


async def note_schema(session: Session, name: str) -> None:
    await session.fetch(_sql.note_schema, name)


async def schema_state(session: Session, name: str) -> tuple[bool, bool]:
    """Whether it exists, and whether Rerail created it."""
    (row,) = await session.fetch(_sql.schema_state, name, SCHEMA_MARK)
    return row["exists"], row["is_ours"]


async def forget_schema(session: Session, name: str) -> None:
    await session.fetch(_sql.forget_schema, name)


async def in_schemas(warehouse: Executor, schemas: Collection[str]) -> list[Dataset]:
    rows = await warehouse.fetch(_sql.in_schemas, list(schemas))
    return readers_first(Dataset(**row) for (row,) in rows)


async def has_data(warehouse: Executor) -> bool:
    return bool(await warehouse.fetchval(_sql.has_data))


async def expiring(
    warehouse: Executor, executions: Collection[int], part: Part, only: int | None = None
) -> list[tuple[Dataset, list[int] | None]]:
    """Each table with the loads whose rows go, or None if it goes whole."""
    rows = await warehouse.fetch(_sql.expiring, list(executions), part, only)
    by_id = {dataset["id"]: loads for dataset, loads in rows}
    found = [(it, by_id[it.id]) for it in readers_first(Dataset(**row) for row, _ in rows)]
    return [
        (dataset, loads or None)
        for dataset, loads in found
        if loads or not (dataset.expiry and dataset.expiry.run_by_run)
    ]


async def derived_writers(session: Session, loads: Collection[int]) -> list[str]:
    """The ids of those that have made any of these."""
    return [*await session.fetchval(_sql.derived_writers, list(loads))]


async def foreign_object(warehouse: Executor, schema: str | None = None) -> str | None:
    found: str | None = await warehouse.fetchval(_sql.foreign_object, schema)
    return found
