"""Turns the ticks of schedules into executions, each once however many coordinators run."""

from rerail.coordinator.planning.resolution import why_broken
from rerail.coordinator.schedules.window_loads import debtors
from rerail.ledger import due_windows, requests, schedules
from rerail.ledger.ticks import Locked, due_ticks
from rerail.ledger.versions import Versions
from rerail.postgres import Database, Session
from rerail.schemas.catalog import Catalog
from rerail.schemas.requests import Request
from rerail.schemas.windows import Bounds


async def fire_due(database: Database, versions: Versions) -> list[int]:
    started = []
    for name in await schedules.due(database):
        async with database.transaction(on_users_tables=False) as session:
            if locked := await schedules.lock(session, name):
                await schedules.count(session, locked, due_ticks(locked))
                started += await _start_first_waiting(session, locked)
                if windows := await schedules.take_unnoted(session, name):
                    _, catalog = await versions.latest(session)
                    await _note_as_due(session, catalog, name, windows)
    return started


async def _note_as_due(
    session: Session, catalog: Catalog, name: str, windows: list[Bounds]
) -> None:
    if name in catalog.tracks and why_broken(catalog, name):  # it has no plan to tell its stages
        await due_windows.extend(session, name, windows)
    else:
        await due_windows.add(session, debtors(catalog, name), windows, name)


async def _start_first_waiting(session: Session, locked: Locked) -> list[int]:
    if locked.is_running or locked.is_paused:
        return []
    waiting = await schedules.first_waiting(session, locked.name)
    if waiting is None:
        return []
    tick, params = waiting
    request = Request(action="run", target=locked.name, params=params, requester="schedule")
    execution = await requests.submit(session, request)
    await schedules.start(session, locked.name, tick, execution)
    return [execution]
