"""Reservations: while a saga holds a table, no other execution reads or writes it."""

from collections.abc import Collection

from rerail.ledger.queries import Queries
from rerail.postgres import Database, Executor

_sql = Queries("reservations")


async def reserve(
    database: Database, execution: int, holds: Collection[str], touches: Collection[str]
) -> bool:
    """Ask for all of `holds` at once; whether they are now the execution's alone."""
    async with database.transaction(on_users_tables=False) as session:
        await session.fetch(_sql.lock)
        await session.fetch(_sql.request, execution, list(holds), [*{*holds, *touches}])
        await session.fetch(_sql.grant, execution)
        return bool(await session.fetchval(_sql.is_ready, execution))


async def waiting(database: Executor) -> list[int]:
    return [row["execution_id"] for row in await database.fetch(_sql.waiting)]


async def holders(database: Executor) -> dict[str, int]:
    return {row["name"]: row["execution_id"] for row in await database.fetch(_sql.holders)}


async def held_above(database: Executor, execution: int) -> set[str]:
    """What an execution and its ancestors hold."""
    return {name for (name,) in await database.fetch(_sql.held_above, execution)}
