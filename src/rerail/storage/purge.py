"""Deletes rows for good, with every copy that was kept for undo."""

from collections.abc import Sequence

import asyncpg

from rerail.postgres import Session
from rerail.schemas.executions import RowCounts, Write
from rerail.schemas.records import Dataset, Load
from rerail.storage import datasets, expired_rows, retention, runs, views
from rerail.storage.locks import politely
from rerail.storage.naming import heap_name, tagged, undo_name, view_name


async def purge_table(
    session: Session, dataset: Dataset, tick: int, *, expires: bool = False
) -> str | None:
    """If a user's view keeps it from going, it stays empty, and that view is named."""
    in_the_way = None

    async def remove() -> None:
        nonlocal in_the_way
        if dataset.published:
            in_the_way = await _drop_or_empty_view(session, dataset, tick)
        tables = [heap_name(dataset.heap)] if dataset.heap else []
        for heap in await retention.retired_heaps(session, dataset.id):
            await datasets.forget_heap(session, heap)
            tables.append(heap_name(heap))
        tables += map(undo_name, await retention.undo_tables(session, dataset.id))
        if tables:
            await session.execute(f"drop table {', '.join(tables)}")

    await politely(session, remove)
    await expired_rows.forget(session, dataset)
    gone = {"built": False, "rows": 0, "undo": None, "expiry": None, "pruned_to": tick}
    stays = {"published": bool(in_the_way), "heap": tick if in_the_way else None}
    # A history that reads it goes on after an expiry, and is refused after a drop.
    write: Write = "delete" if expires else "overwrite"
    after = dataset.model_copy(update=gone | stays)
    await _record(session, after, tick, write, dataset.rows, whole=True)
    return in_the_way


async def _drop_or_empty_view(session: Session, dataset: Dataset, tick: int) -> str | None:
    try:
        async with session.savepoint():
            await session.execute(f"drop view {view_name(dataset.view)}")
    except asyncpg.DependentObjectsStillExistError as error:
        await session.execute(
            f"create table {heap_name(tick)} (like {heap_name(dataset.heap or 0)})"
        )
        select = views.definition(dataset.id, tick, dataset.layout, ())
        await views.replace(session, dataset.view, dataset.layout, dataset.layout, select)
        return (error.detail or "").partition("\n")[0]
    return None


async def purge_loads(session: Session, dataset: Dataset, tick: int, loads: Sequence[int]) -> None:
    """Their records stay, so their files are not loaded again."""
    theirs = f"heap where {tagged(loads)}"
    if dataset.expiry and dataset.expiry.has_cursor:
        await expired_rows.remember(session, dataset, loads)
    rows = await session.execute(f"delete from {heap_name(dataset.heap or 0)} {theirs}")
    for undo in await retention.undo_tables(session, dataset.id):
        await session.execute(f"delete from {undo_name(undo)} {theirs}")
    for heap in await retention.retired_heaps(session, dataset.id):
        if count := await session.execute(f"delete from {heap_name(heap)} {theirs}"):
            await retention.shrink_heap(session, heap, count)
    changes = {"rows": dataset.rows - rows, "pruned_to": max(dataset.pruned_to, *loads)}
    await _record(session, dataset.model_copy(update=changes), tick, "delete", rows, whole=False)


async def _record(
    session: Session, dataset: Dataset, tick: int, write: Write, rows: int, *, whole: bool
) -> None:
    """As a load of no run, so that readers see a delete."""
    load = Load(
        id=tick,
        dataset_id=dataset.id,
        write=write,
        is_whole=whole,
        restates=0 if whole else None,
        counts=RowCounts(deleted=rows),
        changed=whole or rows > 0,
    )
    position = tick if load.changed else dataset.position
    await runs.save(session, dataset.model_copy(update={"position": position}), load)
