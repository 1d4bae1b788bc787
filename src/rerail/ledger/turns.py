"""Reservations: while a saga holds a table, no other execution reads or writes it."""

from collections.abc import Collection

from rerail.postgres import Database, Executor
from rerail.queries import Queries

_sql = Queries("ledger", "turns")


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


async def held_by_askers(database: Executor, execution: int) -> dict[str, int]:
    """What a request from a hook of this execution must not wait for, and who holds it."""
    return {row[0]: row[1] for row in await database.fetch(_sql.held_by_askers, execution)}
