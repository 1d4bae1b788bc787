"""Schedules, and what became of each of their ticks."""

from collections.abc import Collection
from datetime import datetime

from rerail.ledger import due_windows
from rerail.ledger.ticks import Due, Locked, due_ticks
from rerail.postgres import Executor, Record, Session
from rerail.queries import Queries
from rerail.schemas.catalog import Catalog
from rerail.schemas.reports import ScheduleStatus
from rerail.schemas.schedules import Schedule
from rerail.schemas.windows import Bounds

_sql = Queries("ledger", "schedules")


async def follow_catalog(session: Session, catalog: Catalog) -> None:
    """The ticks that nobody has counted are missed, if their schedule is edited or removed."""
    schedules = catalog.schedules
    names = {catalog.id_of(name): name for name in schedules}
    for former, name in await session.fetch(_sql.follow_renames, names):
        await session.fetch(_sql.rename_ticks, former, name)
    for (name,) in await session.fetch(_sql.hold_edited, schedules):
        await _count_unseen(session, name, may_wait=False)
    for (name,) in await session.fetch(_sql.miss_ticks_of_removed, schedules):
        await due_windows.extend(session, name, await take_unnoted(session, name))
    await session.fetch(_sql.follow_catalog, schedules, catalog.ids)


async def due(database: Executor) -> list[str]:
    return [name for (name,) in await database.fetch(_sql.due)]


async def lock(session: Session, name: str) -> Locked | None:
    """None if another coordinator has it in hand."""
    row = await session.fetchrow(_sql.lock, name)
    return Locked(**row) if row else None


async def count(session: Session, locked: Locked, due: Due) -> None:
    params_of = locked.definition.params_of
    params = {tick: params_of(tick) for tick, it in due.outcomes.items() if it != "paused"}
    if (first := min(due.outcomes, default=None)) and first in params:
        params[first] = params_of(first, await _start_of(session, locked, first))
    ticks = [
        {"at": tick, "outcome": it, "params": params.get(tick)} for tick, it in due.outcomes.items()
    ]
    last = max(due.outcomes, default=None)
    await session.fetch(_sql.count, locked.name, ticks, last, due.next_tick)


async def _start_of(session: Session, locked: Locked, tick: datetime) -> datetime | None:
    """A tick starts where the last one ended, whichever schedule gave that."""
    last = await session.fetchrow(_sql.tick_before, locked.name, tick)
    if last is None:
        return None
    end: datetime = last["at"]
    # The last ticks of a long pause are not on record.
    return max(end, locked.definition.tick_before(tick)) if last["outcome"] == "paused" else end


async def first_waiting(session: Session, name: str) -> Record | None:
    """Its time and its parameters."""
    return await session.fetchrow(_sql.first_waiting, name)


async def start(session: Session, name: str, tick: datetime, execution: int) -> None:
    await session.fetch(_sql.start, name, tick, execution)


async def take_unnoted(session: Session, name: str) -> list[Bounds]:
    """The windows of the ticks that have been started or passed over since this was last asked."""
    return [(start, end) for start, end in await session.fetch(_sql.take_unnoted, name)]


async def passed_over(database: Executor, execution: int) -> tuple[int, str, str] | None:
    """How many ticks did not run just before this execution's, and their start and end."""
    row = await database.fetchrow(_sql.passed_over, execution)
    return (row[0], row[1], row[2]) if row else None


async def pause(session: Session, names: Collection[str], *, paused: bool = True) -> bool:
    """The ticks up to now are counted first, as no coordinator may have seen them."""
    held = [name for (name,) in await session.fetch(_sql.hold, list(names))]
    for name in held:
        await _count_unseen(session, name, may_wait=True)
    await session.fetch(_sql.pause, held, paused)
    return bool(held)


async def _count_unseen(session: Session, name: str, *, may_wait: bool) -> None:
    """With nobody to start them, ticks wait only where all are to be caught up on."""
    if locked := await lock(session, name):
        due = due_ticks(locked)
        if not (may_wait and locked.definition.catch_up == "all"):
            due.outcomes.update(
                {at: "missed" for at, it in due.outcomes.items() if it == "waiting"}
            )
        await count(session, locked, due)


async def unpaused(database: Executor) -> list[str]:
    return [name for (name,) in await database.fetch(_sql.unpaused)]


async def status(database: Executor, ticks: int = 10) -> list[ScheduleStatus]:
    found = []
    for row in map(dict, await database.fetch(_sql.status, ticks)):
        next_tick = next(Schedule(**row["schedule"]).ticks_after(row.pop("now")), None)
        found.append(ScheduleStatus(**row, next_tick=next_tick))
    return found
