"""Deletes what the ledger has on executions that are older than `keep_history`."""

from collections.abc import Collection
from datetime import datetime, timedelta
from typing import NamedTuple, Self

from rerail.postgres import Executor, Session
from rerail.queries import Queries
from rerail.schemas.catalog import Catalog
from rerail.schemas.names import CONSOLE_PROJECT

_sql = Queries("ledger", "pruning")


class Cutoffs(NamedTuple):
    """What ended before these times is old."""

    by_project: dict[str, datetime]
    other: datetime | None  # for what belongs to no present project: the earliest, if all have one

    @classmethod
    def of(cls, catalog: Catalog, as_of: datetime) -> Self:
        projects = [it for it in catalog.projects.values() if it.name != CONSOLE_PROJECT]
        times = {
            name: as_of - timedelta(seconds=min(it.keep_history, as_of.timestamp()))
            for it in projects
            if it.keep_history is not None
            for name in (it.name, catalog.id_of(it.name))
        }
        have_all = all(it.name in times for it in projects)
        return cls(times, min(times.values(), default=None) if have_all else None)


async def old_executions(database: Executor, cutoffs: Cutoffs, after: int, most: int) -> list[int]:
    """The next ones that began early enough to be old in some project."""
    rows = await database.fetch(_sql.old_executions, after, most, max(cutoffs.by_project.values()))
    return [id_ for (id_,) in rows]


async def awaited(database: Executor) -> list[int]:
    return [id_ for (id_,) in await database.fetch(_sql.awaited)]


async def lock_spent(
    session: Session, ids: Collection[int], cutoffs: Cutoffs, awaited: Collection[int]
) -> set[int]:
    """The roots among these that are old, and of no more use to the ledger."""
    return {id_ for (id_,) in await session.fetch(_sql.lock_spent, ids, *cutoffs, awaited)}


async def delete(session: Session, roots: Collection[int]) -> list[int]:
    """With their trees. Gives the steps."""
    return [id_ for (id_,) in await session.fetch(_sql.delete, [*roots])]


async def delete_logs(database: Executor, cutoffs: Cutoffs, most: int) -> int:
    return len(await database.fetch(_sql.delete_logs, *cutoffs, most))


async def delete_ticks(database: Executor, cutoffs: Cutoffs, most: int) -> int:
    return len(await database.fetch(_sql.delete_ticks, *cutoffs, most))


async def delete_versions(database: Executor, cutoffs: Cutoffs, most: int) -> int:
    """A version is of all projects, so the longest period counts."""
    before = min(cutoffs.by_project.values())
    return len(await database.fetch(_sql.delete_versions, before, most))
