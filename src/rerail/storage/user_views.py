"""The views that users have built on a published one."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from rerail.postgres import Executor, Record, Session
from rerail.queries import Queries
from rerail.schemas.records import Dataset

_sql = Queries("storage", "user_views")


class Reader(NamedTuple):
    view: str
    pid: int
    role: str | None
    application: str | None


async def lock_family(session: Session, views: Mapping[str, Sequence[str]]) -> list[Record]:
    """These, given with the columns that remain, and those built on them, oldest first.

    With what it takes to create each again.
    """
    family = await session.fetch(_sql.lock_family, list(views))
    return await session.fetch(_sql.describe, *zip(*family, strict=True), views)


async def readers(session: Session, views: Sequence[str]) -> list[Reader]:
    """The sessions that have read these or what is built on them, longest first."""
    return [Reader(*row) for row in await session.fetch(_sql.readers, views)]


async def remember(session: Session, view: str, original: str) -> None:
    await session.fetch(_sql.remember, view, original)


async def over_tables(
    database: Executor, projects: Collection[str]
) -> dict[tuple[str, str], list[str]]:
    """By schema and name, the ids of the definitions whose tables each user's view reads."""
    return {
        (schema, name): ids
        for schema, name, ids in await database.fetch(_sql.over_tables, list(projects))
    }


async def published_as(database: Executor, view: str) -> str | None:
    """The id of the definition whose table has this name in production."""
    found: str | None = await database.fetchval(_sql.published_as, view)
    return found


async def materialized_over(database: Executor, table_ids: Collection[str]) -> set[str]:
    return {name for (name,) in await database.fetch(_sql.materialized_over, [*table_ids])}


async def behind_result(session: Session) -> list[Dataset]:
    return [Dataset(**row) for (row,) in await session.fetch(_sql.behind_result)]


async def read_so_far(session: Session) -> list[Dataset]:
    """The published tables that its transaction has read by their names."""
    return [Dataset(**row) for (row,) in await session.fetch(_sql.read_so_far)]
