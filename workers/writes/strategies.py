"""The table strategies: what a run does with the rows that arrive."""

from rerail.postgres import quote
from rerail.schemas.errors import StepError
from rerail.schemas.executions import RowCounts
from rerail.schemas.tables import VALID_TO, Layout
from rerail.storage import expired_rows, tombstones
from rerail.storage.arrival import Arrival
from rerail.storage.columns import can_become, combined, in_kept_order, settled
from rerail.storage.scratch import Scratch
from rerail.storage.table import SMALL, Table
from rerail.workers.writes.equal_rows import keep_equal_rows
from rerail.workers.writes.flags import is_flagged
from rerail.workers.writes.gained_columns import fill_gained_columns
from rerail.workers.writes.keys import superseded
from rerail.workers.writes.merge import (
    in_layout,
    merge,
    note_repeats,
    refuse_keys_of_others,
    unseen,
)
from rerail.workers.writes.moved_keys import settle_moved_keys
from rerail.workers.writes.narrowing import keeps_rows_in_narrowing, narrow
from rerail.workers.writes.scd2.afresh import adopt_rows, as_versions, discard_versions
from rerail.workers.writes.scd2.applying import apply
from rerail.workers.writes.screening import screened
from rerail.workers.writes.writing import Writing


def scratch_for(table: Table, how: Writing) -> Scratch:
    is_durable = not table.before.built or (how.replaces_all_rows and not how.keeps_heap)
    return Scratch(table.session, table.serial, durable=is_durable and not how.is_versioned)


async def write(table: Table, arrival: Arrival, how: Writing) -> RowCounts:
    kept = table.layout.columns if table.before.built else ()
    given = table.layout.given if kept and how.is_versioned else kept
    arrival = await screened(arrival, given, how, scratch_for(table, how))
    if how.rebuild and how.contract.history:
        await tombstones.clear(table, how.catalog.id_of(how.stage))
    if how.is_versioned and arrival.columns and (how.replaces_own_rows or not table.before.built):
        layout = how.layout(settled(given, arrival.columns))
        if how.keeps_heap:
            layout = how.layout(in_kept_order(kept, layout.columns))
        counts = await _write(table, await as_versions(table, arrival, how, layout), how)
        await discard_versions(table)
        return counts
    finds_rows = how.write == "merge" and kept and not how.rebuild
    if how.settings.deleted_when and not (finds_rows or how.is_versioned):
        await _without_flagged(table, arrival, how)
    return await _write(table, arrival, how)


async def _write(table: Table, arrival: Arrival, how: Writing) -> RowCounts:
    kept = table.layout.columns if table.before.built else ()
    if not table.before.built or how.replaces_all_rows:
        layout = how.layout(settled(kept, arrival.columns))
        is_in_place = table.before.built and how.keeps_heap and layout.key == table.layout.key
        if is_in_place and keeps_rows_in_narrowing(table.layout, layout, how):
            return await narrow(table, arrival, layout) + await _add(table, arrival, how)
        if not (is_in_place and can_become(kept, layout.columns)):
            return await overwrite(table, arrival, layout)
    layout = how.layout(combined(kept, arrival.columns, arrival.declared))
    return await prepare(table, layout, how) + await _add(table, arrival, how)


async def _without_flagged(table: Table, arrival: Arrival, how: Writing) -> None:
    """Where they find no row to delete."""
    if not arrival.columns:
        return
    if deleted_keys := how.tombstones(table, arrival.columns):
        await deleted_keys.add(
            arrival.relation, is_flagged(arrival.columns, how.settings, "arriving")
        )
    await arrival.discard(table.session, is_flagged(arrival.columns, how.settings, "heap"))


async def prepare(table: Table, layout: Layout, how: Writing) -> RowCounts:
    """Give the table its layout, and remove the rows that have no place in it any more."""
    was = table.layout
    has_new_key = layout.key != was.key
    if has_new_key and layout.is_versioned and how.shared_rows and table.rows:
        raise StepError(
            f"{how.table} has rows of other analyses, which are no versions by its present key. "
            f"To start it afresh: rerail drop {how.as_typed}"
        )
    await table.reshape(layout.without_key if has_new_key else layout)
    removed = await table.take_out(how.swept_rows) if how.swept_rows else 0
    if has_new_key and how.rebuild:
        removed += await table.take_out(how.own_rows)
    counts = RowCounts(deleted=removed)
    if layout.is_versioned and not was.is_versioned and table.rows:
        counts += await adopt_rows(table, how, was.columns)
    elif how.is_reshaped and not layout.is_versioned:
        counts += RowCounts(deleted=await _remove_outdated(table, was, how))
    if has_new_key:
        await table.reshape(layout)
    return counts


async def _remove_outdated(table: Table, was: Layout, how: Writing) -> int:
    """The rows that its new settings would not have kept."""
    removed = 0
    if how.key and was.is_versioned:
        removed += await table.take_out(f"heap.{VALID_TO} is not null")
    if how.key and how.key != was.key:
        removed += await table.take_out(await superseded(table, how.key, how.settings.latest_by))
    if how.settings.deleted_when in table.layout.names:
        flagged = is_flagged(table.layout.columns, how.settings, "heap")
        removed += await table.take_out(f"{how.own_rows} and {flagged}")
    return removed


async def _add(table: Table, arrival: Arrival, how: Writing) -> RowCounts:
    if not arrival.columns:
        return RowCounts()
    if how.key and how.shared_rows:
        await refuse_keys_of_others(table, arrival, how)
    if how.write == "merge":
        counts = await merge(table, arrival, how)
        filled = await fill_gained_columns(table, arrival)
        return counts + RowCounts(updated=filled)
    if how.write == "scd2":
        filled = await fill_gained_columns(table, arrival)  # first, so that no version comes of it
        sightings = how.sightings(table, table.layout.columns)
        return await apply(table, arrival, how, sightings) + RowCounts(updated=filled)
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


async def overwrite(table: Table, arrival: Arrival, layout: Layout) -> RowCounts:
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
