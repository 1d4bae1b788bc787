"""Removes what is no longer needed. It waits for no reader and no step, and tries again later."""

from contextlib import suppress
from datetime import datetime
from functools import partial

import asyncpg

from rerail.ledger import executions
from rerail.postgres import Database, Session
from rerail.schemas.records import Dataset
from rerail.storage import dropping, heaps, retention, tombstones, views
from rerail.storage.heaps import archive_name, undo_name
from rerail.storage.locks import unless_in_use
from rerail.storage.retention import Activity, Snapshots, Spent
from rerail.storage.tags import REMOVED_BY


async def keep_up(
    ledger: Database,
    database: Database,
    since: datetime | None = None,
    as_of: datetime | None = None,
) -> None:
    """Of the tables that were written since then, or of all. Ages are counted up to `as_of`."""
    present = now, active = await executions.active_ids(ledger)
    await retention.unpin_ended(database, present)
    while await _drop_leftovers(database, present):
        pass
    for dataset_id in await retention.due(database, since, (as_of or now, active)):
        await drop_withdrawn_view(database, dataset_id)
        snapshots = await retention.open_snapshots(database)
        async with database.transaction() as session:
            if (dataset := await retention.lock(session, dataset_id)) is None:
                continue
            # The time no longer tells which executions have begun since.
            then = await activity(ledger, as_of) if as_of else present
            await _delete(
                session, dataset, await retention.move_horizons(session, dataset.id, then)
            )
            is_archived = await _archive(session, dataset)
            await _retire(session, dataset, snapshots)
        if is_archived:  # readers scan the undo table, so it has to shrink
            async with database.session() as session:
                with suppress(asyncpg.UndefinedTableError):
                    await session.execute(f"vacuum (skip_locked) {undo_name(dataset.heap or 0)}")


async def activity(ledger: Database, as_of: datetime | None) -> Activity:
    now, active = await executions.active_ids(ledger)
    return as_of or now, active


async def drop_withdrawn_view(database: Database, dataset_id: int) -> None:
    """That of a table whose first run has been undone. Until then, nobody can read it."""
    async with database.transaction("begin; set local synchronous_commit = off") as session:
        if view := await retention.lock_withdrawn(session, dataset_id):

            async def drop() -> None:
                await session.execute(f"drop view {views.view_name(view)}")
                await dropping.give_way_to_dumps(session)

            with suppress(asyncpg.DependentObjectsStillExistError):
                if await unless_in_use(session, drop):
                    await retention.note_view_dropped(session, dataset_id)


async def _drop_leftovers(database: Database, activity: Activity) -> bool:
    """Some virtual tables and abandoned heaps. Whether there may be more."""
    with suppress(asyncpg.LockNotAvailableError):
        async with database.transaction() as session:
            ended = await retention.take_ended_virtual(session, activity)
            if unused := [*filter(None, ended), *await dropping.abandoned(session)]:
                await dropping.drop(session, unused)
            return bool(ended or unused)
    return False


async def prune_up_to(session: Session, dataset: Dataset, load: int) -> Dataset:
    """One that is due, ahead of upkeep. The caller saves the dataset."""
    if load <= dataset.pruned_to:
        return dataset
    known = await heaps.of_dataset(session, dataset.id)
    await _delete(session, dataset, Spent(dataset.pruned_to, load, [], [*known]))
    return dataset.model_copy(update={"pruned_to": load})


async def _delete(session: Session, dataset: Dataset, spent: Spent) -> None:
    if spent.up_to > spent.after:
        await tombstones.prune(session, dataset.id, spent.up_to)
    for kept in await heaps.removed_rows(session, spent.heaps):
        await session.execute(
            f"delete from {kept.name} where {REMOVED_BY} <= {spent.up_to}"
            f" or {REMOVED_BY} = any(array{spent.undone}::bigint[])"
        )


async def _archive(session: Session, dataset: Dataset) -> bool:
    if (up_to := await retention.start_archiving(session, dataset.id)) is None:
        return False
    undo, archive = undo_name(dataset.heap or 0), archive_name(dataset.heap or 0)
    if not await heaps.described(session, [archive]):
        await session.execute(
            heaps.creating(archive, f"(like {undo})") + f"create index on {archive} ({REMOVED_BY})"
        )
    await session.execute(
        f"with moved as (delete from {undo} where {REMOVED_BY} <= {up_to} returning *)"
        f" insert into {archive} table moved"
    )
    return True


async def _retire(session: Session, dataset: Dataset, snapshots: Snapshots) -> None:
    """Narrow the view to the heaps that a snapshot may still read, and drop those of no use."""
    unseen = await retention.unseen_heaps(session, dataset.id, snapshots)
    known = await heaps.of_dataset(session, dataset.id) if unseen else {}
    shown = {heap for heap, in_view in known.items() if in_view and dataset.has_view}
    if shown & unseen.keys() and (rest := shown - unseen.keys()):
        narrow = partial(views.point_at, session, dataset, rest)
        shown = rest if await unless_in_use(session, narrow) else shown
    if garbage := [heap for heap, is_spent in unseen.items() if is_spent and heap not in shown]:
        await dropping.drop_unless_in_use(session, garbage)
