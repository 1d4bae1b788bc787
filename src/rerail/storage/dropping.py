"""Drops heaps without waiting for anyone. pg_dump locks every table until it ends."""

from collections.abc import Collection

import asyncpg

from rerail.postgres import Session
from rerail.queries import Queries
from rerail.storage import heaps, statistics

_sql = Queries("storage", "dropping")


async def give_way_to_dumps(session: Session) -> None:
    """After a DROP, raise as if its lock had not been free.

    pg_dump lists the relations first, and fails if one has gone by the time that it gets to it.
    """
    if await session.fetchval(_sql.is_being_dumped):
        raise asyncpg.LockNotAvailableError("pg_dump is running")


async def drop(session: Session, ids: Collection[int]) -> None:
    """Raises LockNotAvailableError. A lock that was waited for would make `pg_dump -j` fail."""
    if tables := await _tables(session, ids):
        await session.execute(
            f"lock {', '.join(tables)} nowait;" + "".join(map(heaps.dropping, ids))
        )
        await give_way_to_dumps(session)
    await session.fetch(_sql.forget, list(ids))


async def drop_unless_in_use(session: Session, ids: Collection[int]) -> bool:
    try:
        async with session.savepoint():
            await drop(session, ids)
    except asyncpg.LockNotAvailableError:
        return False
    return True


async def discard(session: Session, ids: Collection[int]) -> None:
    """Their rows go at once. If they are in use, the empty tables are left to upkeep."""
    if ids and not await drop_unless_in_use(session, ids):
        await session.execute(
            "".join(f"delete from only {it};" for it in await _tables(session, ids))
        )
        await statistics.renew(session, await heaps.with_removed_rows(session, ids))
        await session.fetch(_sql.abandon, list(ids))


async def abandoned(session: Session) -> list[int]:
    return [heap for (heap,) in await session.fetch(_sql.abandoned)]


async def _tables(session: Session, ids: Collection[int]) -> list[str]:
    return [it.name for it in await heaps.with_removed_rows(session, ids)]
