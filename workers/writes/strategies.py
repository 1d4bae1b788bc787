"""The table strategies: what a run does with the rows that arrive."""

from rerail.postgres import quote
from rerail.schemas.executions import RowCounts
from rerail.schemas.tables import Layout
from rerail.storage import expired_rows, tombstones
from rerail.storage.arrival import Arrival
from rerail.storage.columns import can_become, combined, settled
from rerail.storage.scratch import Scratch
from rerail.storage.table import SMALL, Table
from rerail.workers.writes.equal_rows import keep_equal_rows
from rerail.workers.writes.gained_columns import fill_gained_columns
from rerail.workers.writes.keys import superseded
from rerail.workers.writes.merge import (
    in_layout,
    is_flagged,
    merge,
    note_repeats,
    refuse_keys_of_others,
    unseen,
)
from rerail.workers.writes.moved_keys import settle_moved_keys
from rerail.workers.writes.screening import screened
from rerail.workers.writes.writing import Writing


def scratch_for(table: Table, how: Writing) -> Scratch:
    is_durable = not table.before.built or (how.replaces_all_rows and not how.keeps_heap)
    return Scratch(table.session, table.serial, durable=is_durable)


async def write(table: Table, arrival: Arrival, how: Writing) -> RowCounts:
    kept = table.layout.columns if table.before.built else ()
    arrival = await screened(arrival, kept, how, scratch_for(table, how))
    if how.rebuild and how.contract.history:
        await tombstones.clear(table, how.catalog.id_of(how.stage))
    if how.settings.deleted_when and (how.write != "merge" or how.rebuild or not kept):
        await _without_flagged(table, arrival, how)
    if not table.before.built or how.replaces_all_rows:
        layout = how.layout(settled(kept, arrival.columns))
        is_in_place = table.before.built and how.keeps_heap and layout.key == table.layout.key
        if not (is_in_place and can_become(kept, layout.columns)):
            return await _overwrite(table, arrival, layout)
    removed = await prepare(
        table, how.layout(combined(kept, arrival.columns, arrival.declared)), how
    )
    counts = await _add(table, arrival, how)
    return counts.model_copy(update={"deleted": counts.deleted + removed})


async def _without_flagged(table: Table, arrival: Arrival, how: Writing) -> None:
    """Where they find no row to delete."""
    if not arrival.columns:
        return
    if deleted_keys := how.tombstones(table, arrival.columns):
        await deleted_keys.add(
            arrival.relation, is_flagged(arrival.columns, how.settings, "arriving")
        )
    await arrival.discard(table.session, is_flagged(arrival.columns, how.settings, "heap"))


async def prepare(table: Table, layout: Layout, how: Writing) -> int:
    """Give the table its layout, and remove the rows that have no place in it any more."""
    has_new_key = layout.key != table.layout.key
    await table.reshape(layout.model_copy(update={"key": ()}) if has_new_key else layout)
    removed = await table.take_out(how.swept_rows) if how.swept_rows else 0
    if has_new_key and how.rebuild:
        removed += await table.take_out(how.own_rows)
    if has_new_key and how.is_reshaped and how.key:
        removed += await table.take_out(await superseded(table, how.key, how.settings.latest_by))
    if how.is_reshaped and how.settings.deleted_when in layout.names:
        flagged = is_flagged(layout.columns, how.settings, "heap")
        removed += await table.take_out(f"{how.own_rows} and {flagged}")
    if has_new_key:
        await table.reshape(layout)
    return removed


async def _add(table: Table, arrival: Arrival, how: Writing) -> RowCounts:
    if not arrival.columns:
        return RowCounts()
    if how.key and how.shared_rows:
        await refuse_keys_of_others(table, arrival, how)
    if how.write == "merge":
        counts = await merge(table, arrival, how)
        filled = await fill_gained_columns(table, arrival)
        return counts.model_copy(update={"updated": counts.updated + filled})
    deleted = await _make_room(table, arrival, how)
    if how.key and how.slice and how.contract.shape.load == "window":
        deleted += await settle_moved_keys(table, arrival, how)
    filled = await fill_gained_columns(table, arrival)  # first, so that they equal what arrives
    if arrival.overlap and table.before.expiry:
        await expired_rows.leave_out(table, arrival)
    is_unseen = unseen(table, arrival)
    inserted = await table.put_in(arrival.relation, arrival.columns, is_unseen, arrival.tags)
    return RowCounts(inserted=inserted, updated=filled, deleted=deleted)


async def _make_room(table: Table, arrival: Arrival, how: Writing) -> int:
    if arrival.withdrawn:
        return await table.take_out(await keep_equal_rows(table, arrival, arrival.withdrawn))
    parts = how.slice.conditions(arrival.columns) if how.slice else ["true"]
    if how.keeps_equal_rows:
        if how.notes_repeats:
            await note_repeats(table, in_layout(table, arrival), how)
        parts = [
            await keep_equal_rows(table, arrival, f"{how.own_rows} and ({' or '.join(parts)})")
        ]
    if how.write == "append":
        return 0
    return sum([await table.take_out(f"{how.own_rows} and {part}") for part in parts])


async def _overwrite(table: Table, arrival: Arrival, layout: Layout) -> RowCounts:
    deleted, scratch = table.rows, arrival.scratch
    is_small = max(deleted, arrival.rows) <= SMALL and table.before.built
    fits = table.before.heap and layout == table.layout
    if fits and (is_small or not await table.has_room_for_a_heap()):
        await table.take_out()
        await table.put_in(arrival.relation, arrival.columns, carried=arrival.tags)
        if scratch:
            await table.session.execute(f"drop table {scratch.name}")
    elif scratch and scratch.durable:
        for old, new in zip(arrival.columns, layout.columns, strict=True):
            if old.type != new.type:  # it holds only NULLs
                await table.session.execute(
                    f"alter table {scratch.name} alter {quote(new.name)} type {new.type} using null"
                )
        table.adopt(layout, arrival.rows)
    else:
        await table.refill(arrival.relation, arrival.columns, layout, arrival.tags)
    return RowCounts(inserted=table.rows, deleted=deleted)
