"""Removes what is no longer needed. It waits for no reader and no step, and tries again later."""

from datetime import datetime

from rerail.ledger import executions
from rerail.postgres import Database, Session
from rerail.schemas.records import Dataset
from rerail.storage import datasets, retention, views
from rerail.storage.locks import politely
from rerail.storage.naming import REMOVED_BY, heap_name, undo_name


async def keep_up(ledger: Database, database: Database, since: datetime | None = None) -> None:
    activity = await executions.active_ids(ledger)
    oldest_snapshot = await retention.oldest_snapshot(database)
    async with database.transaction() as session:

        async def drop_virtual_tables() -> None:
            for heap in await retention.take_ended_virtual(session, activity):
                await session.execute(f"drop table {heap_name(heap)}")

        await politely(session, drop_virtual_tables, tries=1)
    for dataset_id in await retention.due(database, since, activity):
        async with database.transaction() as session:
            if dataset := await retention.lock(session, dataset_id):
                await _prune(session, dataset, activity)
                await _retire(session, dataset, oldest_snapshot)


async def _prune(session: Session, dataset: Dataset, activity: retention.Activity) -> None:
    after, up_to = await retention.move_horizon(session, dataset.id, activity)
    for undo, is_needed in (
        await retention.release_undo(session, dataset.id, after, up_to)
    ).items():
        if is_needed or undo == dataset.undo:
            await session.execute(f"delete from {undo_name(undo)} where {REMOVED_BY} <= {up_to}")
        else:
            await session.execute(f"drop table if exists {undo_name(undo)}")


async def _retire(session: Session, dataset: Dataset, oldest_snapshot: int) -> None:
    """Narrow the view to the heaps that a snapshot may still read, and drop those of no use."""
    unseen = await retention.unseen_heaps(session, dataset.id, oldest_snapshot)

    async def change() -> None:
        if shown := [heap.id for heap in unseen if heap.in_view]:
            await retention.hide(session, shown)
            if dataset.published and dataset.heap:
                rest = await datasets.heaps_in_view(session, dataset.id)
                select = views.definition(dataset.id, dataset.heap, dataset.layout, rest)
                await views.replace(session, dataset.view, dataset.layout, dataset.layout, select)
        for heap in unseen:
            if heap.is_garbage:
                await datasets.forget_heap(session, heap.id)
                await session.execute(f"drop table {heap_name(heap.id)}")

    if unseen:
        await politely(session, change, tries=1)
