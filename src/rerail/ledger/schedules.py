"""Schedules, and what became of each of their ticks."""

from collections.abc import Collection, Mapping
from datetime import datetime

from rerail.ledger.queries import Queries
from rerail.postgres import Executor, Session
from rerail.schemas.base import Model
from rerail.schemas.reports import ScheduleStatus, TickOutcome
from rerail.schemas.schedules import Schedule

_sql = Queries("schedules")


class Locked(Model):
    definition: Schedule
    counted_to: datetime
    is_paused: bool
    now: datetime
    is_running: bool
    has_waiting: bool


async def follow_catalog(session: Session, schedules: Mapping[str, Schedule]) -> None:
    await session.fetch(_sql.follow_catalog, schedules)


async def due(database: Executor) -> list[str]:
    return [name for (name,) in await database.fetch(_sql.due)]


async def lock(session: Session, name: str) -> Locked | None:
    """None if another coordinator has it in hand."""
    row = await session.fetchrow(_sql.lock, name)
    return Locked(**row) if row else None


async def count(
    session: Session, name: str, ticks: Mapping[datetime, TickOutcome], next_tick: datetime | None
) -> None:
    await session.fetch(
        _sql.count, name, list(ticks), list(ticks.values()), max(ticks, default=None), next_tick
    )


async def first_waiting(session: Session, name: str) -> datetime | None:
    tick: datetime | None = await session.fetchval(_sql.first_waiting, name)
    return tick


async def start(session: Session, name: str, tick: datetime, execution: int) -> None:
    await session.fetch(_sql.start, name, tick, execution)


async def pause(database: Executor, names: Collection[str], *, paused: bool = True) -> bool:
    return bool(await database.fetch(_sql.pause, list(names), paused))


async def unpaused(database: Executor) -> list[str]:
    return [name for (name,) in await database.fetch(_sql.unpaused)]


async def status(database: Executor, ticks: int = 10) -> list[ScheduleStatus]:
    found = []
    for row in map(dict, await database.fetch(_sql.status, ticks)):
        next_tick = next(Schedule(**row["schedule"]).ticks_after(row.pop("now")), None)
        found.append(ScheduleStatus(**row, next_tick=next_tick))
    return found
