"""Incidents, and the notices about them that are still to be sent."""

from collections.abc import Collection, Mapping
from datetime import timedelta
from typing import NamedTuple

from rerail.postgres import Executor, Session
from rerail.queries import Queries
from rerail.schemas.jobs import Job

_sql = Queries("ledger", "problems")


class Notice(NamedTuple):
    id: int
    execution: int
    url: str  # as it was written
    title: str
    body: str
    attempts: int


async def take_ended(session: Session) -> list[Job]:
    return sorted(
        (Job(**row) for row in await session.fetch(_sql.take_ended)), key=lambda job: job.id
    )


async def take_late(session: Session, late_after: Mapping[str, float]) -> list[Job]:
    return [Job(**row) for row in await session.fetch(_sql.take_late, late_after)]


async def open_incident(session: Session, target: str, kind: str) -> bool:
    """False if it is open already."""
    return bool(await session.fetch(_sql.open_incident, target, kind))


async def close_incidents(session: Session, target: str, kinds: Collection[str]) -> bool:
    return bool(await session.fetch(_sql.close_incidents, target, kinds))


async def warnings(session: Session, execution: int) -> list[tuple[str, str]]:
    """Each with the name of its step."""
    return [(step, text) for step, text in await session.fetch(_sql.warnings, execution)]


async def close_other_warnings(session: Session, target: str, kinds: Collection[str]) -> bool:
    return bool(await session.fetch(_sql.close_other_warnings, target, kinds))


async def add_notices(
    session: Session, execution: int, urls: Collection[str], title: str, body: str
) -> None:
    await session.fetch(_sql.add_notices, execution, urls, title, body)


async def take_notices(database: Executor) -> list[Notice]:
    return sorted(Notice(*row) for row in await database.fetch(_sql.take_notices))


async def settle_notice(
    database: Executor, notice: int, again_in: timedelta | None, error: str | None
) -> None:
    await database.fetch(_sql.settle_notice, notice, again_in, error)
