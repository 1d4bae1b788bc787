"""What the ledger expects to find in a destination, and which records there are its own."""

from collections.abc import Mapping
from typing import NamedTuple
from uuid import UUID

from rerail.postgres import Database, Executor
from rerail.queries import Queries
from rerail.schemas.destinations import Site
from rerail.schemas.requests import Request

_sql = Queries("ledger", "timelines")


class Committed(NamedTuple):
    step: int
    execution: int


class LostErase(NamedTuple):
    execution: int
    table_id: str
    request: Request


async def erases_after(database: Executor, site: Site, steps: list[int]) -> list[LostErase]:
    """Those that left a record there after the last of these steps that is no reconcile's."""
    rows = await database.fetch(_sql.erases_after, *site, steps)
    return [LostErase(id_, table_id, Request(**request)) for id_, table_id, request in rows]


async def last_committed(
    database: Executor, site: Site, execution: int | None = None
) -> Committed | None:
    if execution:
        row = await database.fetchrow(_sql.last_committed_by, *site, execution)
    else:
        row = await database.fetchrow(_sql.last_committed, *site)
    return Committed(*row) if row else None


async def last_user(database: Executor, site: Site) -> int | None:
    """The last execution that was placed there."""
    execution: int | None = await database.fetchval(_sql.last_user, *site)
    return execution


async def known(database: Executor, tokens: Mapping[int, UUID | None]) -> dict[int, int]:
    """Those of these steps that are this ledger's, each with its execution."""
    rows = await database.fetch(_sql.known, list(tokens), list(tokens.values()))
    return {row["id"]: row["execution_id"] for row in rows}


async def set_ids_aside(
    database: Database, last_execution: int, last_step: int, count: int
) -> list[int]:
    """No id up to these is given out from now on. Gives `count` step ids beyond, nor are those."""
    async with database.transaction(on_users_tables=False) as session:
        await session.fetch(_sql.skip_ids, "rerail.executions", last_execution)
        await session.fetch(_sql.skip_ids, "rerail.steps", last_step)
        await session.fetch(_sql.flush)
        return sorted(id_ for (id_,) in await session.fetch(_sql.draw_step_ids, count))
