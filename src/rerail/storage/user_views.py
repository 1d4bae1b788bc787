"""The views that users have built on a published one."""

from collections.abc import Collection, Sequence

from rerail.postgres import Executor, Record, Session
from rerail.queries import Queries
from rerail.schemas.records import Dataset

_sql = Queries("storage", "user_views")


async def lock_family(session: Session, view: str, columns: Sequence[str]) -> list[Record]:
    """It and those built on it, with what it takes to create each again."""
    family = [oid for (oid,) in await session.fetch(_sql.lock_family, view)]
    return await session.fetch(_sql.describe, family, columns)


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


async def behind_result(session: Session) -> list[Dataset]:
    return [Dataset(**row) for (row,) in await session.fetch(_sql.behind_result)]
