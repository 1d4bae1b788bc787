"""Deletes rows for good, with every copy that was kept for undo. Readers see that at once."""

from collections.abc import Sequence

import asyncpg

from rerail.postgres import Session
from rerail.schemas.executions import RowCounts, Write
from rerail.schemas.records import Dataset, Load
from rerail.storage import (
    dropping,
    expired_rows,
    files,
    heaps,
    past,
    placed,
    retracted_rows,
    runs,
    statistics,
    tombstones,
    views,
)
from rerail.storage.heaps import heap_name
from rerail.storage.locks import once_unused
from rerail.storage.tags import tagged


async def purge_table(
    session: Session, dataset: Dataset, serial: int, *, expires: bool = False
) -> str | None:
    """If a user's view keeps it from going, it stays empty, and that view is named."""
    in_the_way = None

    async def remove_view() -> None:
        nonlocal in_the_way
        in_the_way = await _drop_or_empty_view(session, dataset, serial)

    known = await heaps.of_dataset(session, dataset.id)
    if dataset.has_view:
        await once_unused(session, remove_view)
    await dropping.discard(session, known)
    await expired_rows.forget(session, dataset)
    await (retracted_rows.forget_all_else if expires else tombstones.forget)(session, dataset.id)
    heap = serial if in_the_way else None
    gone = {"built": False, "rows": 0, "expiry": None, "pruned_to": serial}
    stays = {"has_view": bool(in_the_way), "heap": heap, "published_heap": heap, "changeset": None}
    # A history that reads it goes on after an expiry, and is refused after a drop.
    write: Write = "delete" if expires else "overwrite"
    after = dataset.model_copy(update=gone | stays)
    await files.add(
        session, await _record(session, after, serial, write, dataset.rows, whole=True), []
    )
    return in_the_way


async def _drop_or_empty_view(session: Session, dataset: Dataset, serial: int) -> str | None:
    try:
        async with session.savepoint():
            await session.execute(f"drop view {views.view_name(dataset.view)}")
    except asyncpg.DependentObjectsStillExistError as error:
        await session.execute(
            heaps.creating(heap_name(serial), f"(like {heap_name(dataset.heap or 0)})")
            + heaps.creating_undo_table(serial)
        )
        await heaps.switch(session, dataset, serial, serial, in_view=True)
        await views.point_at(session, dataset, [serial])
        return (error.detail or "").partition("\n")[0]
    return None


async def purge_loads(
    session: Session, dataset: Dataset, serial: int, loads: Sequence[int]
) -> None:
    """Their records stay, so their files are not loaded again. A derived writer starts afresh."""
    if dataset.expiry and dataset.expiry.has_cursor:
        await expired_rows.remember(session, dataset, loads)
    known, counts = await heaps.of_dataset(session, dataset.id), {}
    by_name = {heap_name(heap): heap for heap in known}
    for it in await heaps.with_removed_rows(session, known):
        count = await session.execute(f"delete from only {it.name} heap where {tagged(loads)}")
        if count and it.name in by_name:
            counts[by_name[it.name]] = count
            await heaps.shrink(session, by_name[it.name], count)
    rows = counts.get(dataset.heap or 0, 0)
    changes = {"rows": dataset.rows - rows, "pruned_to": max(dataset.pruned_to, *loads)}
    after, swept = dataset.model_copy(update=changes), await placed.derived_writers(session, loads)
    await _record(session, after, serial, "delete", rows, whole=False, swept=swept)


async def purge_past(session: Session, dataset: Dataset) -> None:
    """Only its present rows stay. Upkeep drops the heaps that its view still reads."""
    known = await heaps.of_dataset(session, dataset.id)
    unseen = {heap for heap, in_view in known.items() if not in_view and heap != dataset.heap}
    if await dropping.drop_unless_in_use(session, unseen):
        known = {heap: in_view for heap, in_view in known.items() if heap not in unseen}
    tables = await heaps.with_removed_rows(session, known)
    for table in (it for it in tables if it.name != heap_name(dataset.heap or 0)):
        await session.execute(f"delete from only {table.name}")
    await statistics.renew(session, tables)
    await tombstones.prune(session, dataset.id, dataset.position)
    await past.forget(session, dataset.id)


async def _record(
    session: Session,
    dataset: Dataset,
    serial: int,
    write: Write,
    rows: int,
    *,
    whole: bool,
    swept: Sequence[str] = (),
) -> Load:
    load = Load(
        id=serial,
        dataset_id=dataset.id,
        write=write,
        is_whole=whole,
        swept=swept,
        restates=0 if whole else None,
        counts=RowCounts(deleted=rows),
        changed=whole or rows > 0,
    )
    await past.cut_off(session, dataset.id)
    await record_deletion(session, dataset, load)
    return load


async def record_deletion(session: Session, dataset: Dataset, load: Load) -> None:
    """As a load of no run, so that readers see a delete."""
    position = load.id if load.changed else dataset.position
    published = dataset.published_position if dataset.changeset else position
    changes = {"position": position, "published_position": published}
    await runs.save(session, dataset.model_copy(update=changes), load)
