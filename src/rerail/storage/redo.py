"""Makes an undone load stand again, by a load that reverses its undo.

Its rows come back under its own number, so whoever read them before the undo finds no change.
Whoever has read the table since is told by the load's *lapses* that they are new.
"""

from collections.abc import Collection, Sequence
from datetime import datetime
from typing import NamedTuple

from rerail.postgres import Database, Executor, Session
from rerail.queries import Queries
from rerail.schemas.executions import RowCounts
from rerail.schemas.records import Dataset, Load
from rerail.schemas.surveys import Read
from rerail.schemas.tables import Layout
from rerail.storage import datasets, files, tombstones, upkeep
from rerail.storage.comments import comment
from rerail.storage.grants import existing_roles, regrant
from rerail.storage.preparing import prepare_view
from rerail.storage.restored_rows import take_out_restored
from rerail.storage.rows import written_by
from rerail.storage.table import Table
from rerail.storage.tags import LOAD
from rerail.storage.undo import put_back_removed, restore_whole

_sql = Queries("storage", "redo")


class Obstacle(NamedTuple):
    execution: int
    definition_id: str
    is_rollback: bool  # it has undone what a load was built on. Otherwise it has built on the undo.
    is_adopted: bool  # only its destination has it on record


async def redo_load(
    session: Session,
    database: Database,
    dataset: Dataset,
    serial: int,
    load: Load,
    *,
    was_recomputed: bool,
) -> tuple[Dataset, Load | None]:
    """The table as it then stands, and the redo, if there were rows or columns to change."""
    await files.bring_back(session, load)
    if load.contract and load.contract.history:
        await tombstones.bring_back(session, load.dataset_id, load.id)
    standing_bytes = dataset.standing_bytes + load.undo_bytes
    dataset = dataset.model_copy(update={"standing_bytes": standing_bytes})
    if not load.changed:
        return dataset, None
    undo = await datasets.load_by_id(session, load.undo_serial or 0)
    layout = await datasets.layout_before(session, dataset.id, undo.id)
    if was_recomputed:  # one undo took back several loads, so none can be undone by itself again
        dataset = await upkeep.prune_up_to(session, dataset, load.id)
    table = Table(session, dataset, serial, database)
    has_rows = undo.undoes == load.id  # otherwise they have come back with an earlier load's
    if not has_rows:
        counts = RowCounts()
    elif was_recomputed:
        counts = await _all_at_once(table, undo, layout)
    else:
        counts = await _of_one_load(table, load, undo, layout)
    await table.index()
    await prepare_view(table)
    changes: dict[str, object] = {"position": serial, "built": True}
    if not dataset.has_view:
        roles = await existing_roles(session, dataset.grants)
        await regrant(session, dataset.view, (), roles)
        await comment(session, dataset.view, {}, dataset.comments)
        changes |= {"grants": roles, "granted": roles, "commented": dataset.comments}
    return table.after.model_copy(update=changes), Load(
        id=serial,
        dataset_id=dataset.id,
        write="redo",
        undoes=load.id,
        is_whole=undo.is_whole and has_rows,
        counts=counts,
        changed=True,
        layout_before=dataset.layout if table.layout != dataset.layout else None,
        undo=table.undo,
        undo_bytes=table.undo_bytes,
        heap_before=table.heap_before,
    )


async def _of_one_load(table: Table, load: Load, undo: Load, layout: Layout | None) -> RowCounts:
    if undo.is_whole:
        await restore_whole(table, undo, layout)
        written = table.rows if load.is_whole else await _rows_of(table, load)
    else:
        written = await _row_by_row(table, load, undo, layout or table.layout)
    removed = table.before.rows + written - table.rows
    updated = min(load.counts.updated, written, removed)
    return RowCounts(inserted=written - updated, updated=updated, deleted=removed - updated)


async def _all_at_once(table: Table, undo: Load, layout: Layout | None) -> RowCounts:
    """The undo has replaced all rows, or all those of the writers that it `swept`."""
    if undo.swept:
        deleted = await table.take_out(written_by(table.before, undo.swept))
        await table.reshape(layout or table.layout)
        await put_back_removed(table, undo)
    else:
        deleted = table.rows
        await restore_whole(table, undo, layout)
    return RowCounts(inserted=table.rows + deleted - table.before.rows, deleted=deleted)


async def _row_by_row(table: Table, load: Load, undo: Load, layout: Layout) -> int:
    """How many rows it has put back."""
    is_rekeyed = layout.key != table.layout.key  # the rows that go need not fit the key
    await table.reshape(layout.model_copy(update={"key": ()}) if is_rekeyed else layout)
    await take_out_restored(table, load, undo)
    left = table.rows
    await put_back_removed(table, undo)
    await table.reshape(layout)
    return table.rows - left


async def _rows_of(table: Table, load: Load) -> int:
    count = f"select count(*) from {table.name} where {LOAD} = {load.id}"
    return int((await table.session.select(count))[0][0])


async def obstacles(database: Executor, loads: Collection[int]) -> list[Obstacle]:
    """The executions that have changed what else stands in the tables or files of undone loads."""
    return [Obstacle(*row) for row in await database.fetch(_sql.obstacles, [*loads])]


async def reads(database: Executor, steps: Collection[int]) -> list[tuple[int, int, int, bool]]:
    """Of undone runs: each dataset and position, the undoing step, and whether it was a copy."""
    return [tuple(row) for row in await database.fetch(_sql.reads, [*steps])]


async def undone_inputs(
    database: Executor, read: Sequence[tuple[int, int, int]], own_steps: Collection[int]
) -> list[Obstacle]:
    """The rollbacks that have taken back rows which undone runs read, after those were undone."""
    if not read:
        return []
    rows = await database.fetch(_sql.undone_inputs, *zip(*read, strict=True), [*own_steps])
    return [Obstacle(*row) for row in rows]


async def expired(
    database: Executor, loads: Collection[int], recomputed: Collection[int], as_of: datetime
) -> list[str]:
    """The ids of the definitions whose tables no longer keep what a redo of these loads needs."""
    return [id_ for (id_,) in await database.fetch(_sql.expired, [*loads], as_of, [*recomputed])]


async def taken_before(database: Executor, last_load: int, read: Read) -> list[int]:
    """Those of an input's redone loads that a writer has read since it last started afresh."""
    redone = list(read.redone), list(read.redone.values())
    rows = await database.fetch(
        _sql.taken_before, last_load, read.dataset_id, read.is_copied, *redone
    )
    return [load for (load,) in rows]
