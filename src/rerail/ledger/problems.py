"""Incidents, and the notices about them that are still to be sent."""

from collections.abc import Collection, Mapping
from datetime import timedelta
from typing import NamedTuple

from rerail.postgres import Executor, Session
from rerail.queries import Queries
from rerail.schemas.jobs import Job
from rerail.schemas.notices import Severity

_sql = Queries("ledger", "problems")


class Incident(NamedTuple):
    target_id: str
    kind: str


class Notice(NamedTuple):
    id: int
    execution: int
    url: str  # as it was written
    title: str
    body: str
    severity: Severity
    key: str
    attempts: int


async def take_lock(session: Session) -> bool:
    """One coordinator reports at a time, so that no success is dealt with before a failure."""
    return bool(await session.fetchval(_sql.take_lock))


async def take_ended(session: Session) -> list[Job]:
    """In the order in which they ended."""
    return [Job(**row) for row in await session.fetch(_sql.take_ended)]


async def take_late(session: Session, late_after: Mapping[str, float]) -> list[Job]:
    return [Job(**row) for row in await session.fetch(_sql.take_late, late_after)]


async def has_late_run(session: Session, target_id: str | None) -> bool:
    return bool(await session.fetchval(_sql.has_late_run, target_id))


async def errors(session: Session, execution: int) -> list[tuple[str, str]]:
    """Each with the name of its step."""
    return [(step, text) for step, text in await session.fetch(_sql.errors, execution)]


async def warnings(session: Session, execution: int) -> list[tuple[str, str]]:
    """Each with the name of its step."""
    return [(step, text) for step, text in await session.fetch(_sql.warnings, execution)]


async def open_incident(
    session: Session, incident: Incident, urls: Collection[str], causes: Collection[str]
) -> list[str]:
    """The URLs to which it is news, or one of its causes is."""
    return [url for (url,) in await session.fetch(_sql.open_incident, *incident, urls, causes)]


async def keep_causes(session: Session, incident: Incident, causes: Collection[str]) -> None:
    await session.fetch(_sql.keep_causes, *incident, causes)


async def close_incident(session: Session, incident: Incident) -> list[str]:
    """The URLs at which it may be open."""
    return [url for (url,) in await session.fetch(_sql.close_incident, *incident)]


async def close_removed(session: Session, defined: Collection[str]) -> None:
    """With a notice, the incidents of all targets but those with these ids."""
    await session.fetch(_sql.close_removed, defined)


async def any_open(database: Executor) -> bool:
    """Incidents, or notices that are still to be sent."""
    return bool(await database.fetchval(_sql.any_open))


async def add_notices(
    session: Session,
    execution: int,
    incident: Incident,
    urls: Collection[str],
    severity: Severity,
    title: str,
    body: str,
) -> None:
    await session.fetch(_sql.add_notices, execution, *incident, urls, severity, title, body)


async def take_notices(database: Executor) -> list[Notice]:
    return sorted(Notice(*row) for row in await database.fetch(_sql.take_notices))


async def settle_notice(
    database: Executor, notice: int, again_in: timedelta | None, error: str | None
) -> None:
    await database.fetch(_sql.settle_notice, notice, again_in, error)
