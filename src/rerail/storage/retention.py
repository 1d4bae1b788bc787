"""Finding what is no longer needed: undo data past its horizon, old heaps, virtual tables."""

from datetime import datetime
from typing import NamedTuple

from rerail.postgres import Executor, Session
from rerail.queries import Queries
from rerail.schemas.records import Dataset

_sql = Queries("storage", "retention")

Activity = tuple[datetime, list[int]]  # a time, and the executions that had not ended by then


class UnseenHeap(NamedTuple):
    id: int
    in_view: bool
    is_garbage: bool


async def oldest_snapshot(database: Executor) -> int:
    """Every transaction before this id is visible to all snapshots."""
    return int(await database.fetchval(_sql.oldest_snapshot))


async def due(database: Executor, since: datetime | None, activity: Activity) -> list[int]:
    return [dataset for (dataset,) in await database.fetch(_sql.due, since, *activity)]


async def lock(session: Session, dataset: int) -> Dataset | None:
    """None if a step is writing it."""
    row = await session.fetchval(_sql.lock, dataset)
    return Dataset(**row) if row else None


async def move_horizon(session: Session, dataset: int, activity: Activity) -> tuple[int, int]:
    """The last load without undo data, before and after."""
    (row,) = await session.fetch(_sql.move_horizon, dataset, *activity)
    return row["before"], row["after"]


async def release_undo(session: Session, dataset: int, after: int, up_to: int) -> dict[int, bool]:
    """The undo tables of these loads, and whether later loads still need each."""
    rows = await session.fetch(_sql.release_undo, dataset, after, up_to)
    return {row["undo"]: row["is_needed"] for row in rows}


async def unseen_heaps(session: Session, dataset: int, oldest_snapshot: int) -> list[UnseenHeap]:
    rows = await session.fetch(_sql.unseen_heaps, dataset, oldest_snapshot)
    return [UnseenHeap(*row) for row in rows]


async def hide(session: Session, heaps: list[int]) -> None:
    await session.fetch(_sql.hide, heaps)


async def take_ended_virtual(session: Session, activity: Activity) -> list[int]:
    """Forget the virtual tables of executions that have ended. Their heaps."""
    return [heap for (heap,) in await session.fetch(_sql.take_ended_virtual, *activity)]


async def retired_heaps(session: Session, dataset: int) -> list[int]:
    return [heap for (heap,) in await session.fetch(_sql.retired_heaps, dataset)]


async def shrink_heap(session: Session, heap: int, rows: int) -> None:
    await session.fetch(_sql.shrink_heap, heap, rows)


async def undo_tables(session: Session, dataset: int) -> list[int]:
    return [undo for (undo,) in await session.fetch(_sql.undo_tables, dataset)]
