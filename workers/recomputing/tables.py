"""Takes back all of a table's undone loads by one load, which keeps what it takes out."""

from collections.abc import Sequence

from rerail.postgres import Session
from rerail.schemas.executions import RowCounts
from rerail.schemas.records import Dataset, Load
from rerail.storage import recipes, undo, upkeep
from rerail.storage.recipes import Restoration
from rerail.storage.rows import written_by
from rerail.storage.table import SMALL, Table
from rerail.storage.undo import Undo
from rerail.workers.recomputing.replay import TAGS


async def restore(
    session: Session,
    dataset: Dataset,
    serial: int,
    newest_first: Sequence[Load],
    restoration: Restoration,
    rows: str,
) -> Undo:
    """`rows` are those of its recipe."""
    for load in newest_first:
        dataset = await undo.take_back_records(session, dataset, serial, load)
    if not (changed := [load for load in newest_first if load.changed]):
        return Undo(dataset, None)
    # The rows get new tags, so no earlier load can be undone by what may be left of its undo data.
    dataset = await upkeep.prune_up_to(session, dataset, changed[-1].id)
    table = Table(session, dataset, serial)
    if restoration.is_built:
        counts = await _replace(table, restoration, rows)
    else:
        counts = RowCounts(deleted=table.rows)
        await undo.empty(table)
    await recipes.note_restated(session, restoration.recipe)
    restored, load = await undo.finish(table, changed[-1], is_only=not restoration.is_built)
    # A redo has to know whose rows were replaced, unless all were.
    swept = tuple(restoration.leaving or ()) if restoration.is_built else ()
    changes = {"counts": counts, "is_whole": True, "swept": swept}
    return Undo(restored, load.model_copy(update=changes))


async def _replace(table: Table, restoration: Restoration, rows: str) -> RowCounts:
    layout, leaving = restoration.recipe.layout or table.layout, restoration.leaving
    is_worth_a_heap = table.rows > SMALL and await table.has_room_for_a_heap()
    if leaving is None and (layout != table.layout or is_worth_a_heap):
        deleted = table.rows
        await table.refill(rows, layout.columns, layout, TAGS)
        return RowCounts(inserted=table.rows, deleted=deleted)
    deleted = await table.take_out(written_by(table.before, leaving) if leaving else "true")
    await table.reshape(layout)
    inserted = await table.put_in(rows, layout.columns, carried=TAGS)
    return RowCounts(inserted=inserted, deleted=deleted)
