"""The table strategies: what a run does with the rows that arrive."""

from rerail.postgres import quote
from rerail.schemas.executions import RowCounts
from rerail.schemas.tables import Layout
from rerail.workers.tables import expired_rows
from rerail.workers.tables.arrival import Arrival
from rerail.workers.tables.columns import combined, settled
from rerail.workers.tables.merge import is_flagged, merge, refuse_keys_of_others, unseen
from rerail.workers.tables.naming import PART, tagged
from rerail.workers.tables.scratch import Scratch
from rerail.workers.tables.screening import screened
from rerail.workers.tables.sparing import spare_equal_rows
from rerail.workers.tables.table import SMALL, Table
from rerail.workers.tables.writing import Writing


def scratch_for(table: Table, how: Writing) -> Scratch:
    return Scratch(table.session, table.tick, durable=_replaces_all(table, how))


async def write(table: Table, arrival: Arrival, how: Writing) -> RowCounts:
    kept = table.layout.columns if table.before.built else ()
    arrival = await screened(arrival, kept, how, scratch_for(table, how), table.tick)
    if _replaces_all(table, how):
        if how.settings.deleted_when and arrival.columns:
            await arrival.discard(table.session, is_flagged(arrival.columns, how, "heap"))
        return await _overwrite(table, arrival, how.layout(settled(kept, arrival.columns)))
    await table.reshape(how.layout(combined(kept, arrival.columns, arrival.declared)))
    swept = await sweep(table, how)
    counts = await _add(table, arrival, how)
    return counts.model_copy(update={"deleted": counts.deleted + swept})


async def sweep(table: Table, how: Writing) -> int:
    return await table.take_out(tagged(how.swept)) if how.swept else 0


async def _add(table: Table, arrival: Arrival, how: Writing) -> RowCounts:
    if not arrival.columns:
        return RowCounts()
    if how.key and how.own_loads is not None:
        await refuse_keys_of_others(table, arrival, how)
    if how.write == "merge":
        return await merge(table, arrival, how)
    deleted = await _make_room(table, arrival, how)
    if arrival.reread_by and table.before.expiry:
        await expired_rows.leave_out(table, arrival)
    wanted = unseen(table, arrival) if arrival.reread_by else "true"
    if how.settings.deleted_when:
        wanted = f"not {is_flagged(arrival.columns, how, 'arriving')}"
    inserted = await table.put_in(arrival.relation, arrival.columns, wanted)
    return RowCounts(inserted=inserted, deleted=deleted)


async def _make_room(table: Table, arrival: Arrival, how: Writing) -> int:
    parts = how.slice.conditions(arrival.columns) if how.slice else ["true"]
    if how.spares_equal_rows:
        parts = [
            await spare_equal_rows(table, arrival, f"{how.own_rows} and ({' or '.join(parts)})")
        ]
    if how.write == "append":
        return 0
    return sum([await table.take_out(f"{how.own_rows} and {part}") for part in parts])


def _replaces_all(table: Table, how: Writing) -> bool:
    return not table.before.built or how.replaces_all_rows


async def _overwrite(table: Table, arrival: Arrival, layout: Layout) -> RowCounts:
    deleted, scratch = table.rows, arrival.scratch
    is_small = max(deleted, arrival.rows) <= SMALL and not arrival.is_ordered
    if is_small and table.before.built and layout == table.layout:
        await table.take_out()
        await table.put_in(arrival.relation, arrival.columns)
        if scratch:
            await table.session.execute(f"drop table {scratch.name}")
    elif scratch and scratch.durable:
        for old, new in zip(arrival.columns, layout.columns, strict=True):
            if old.type != new.type:  # it holds only NULLs
                await table.session.execute(
                    f"alter table {scratch.name} alter {quote(new.name)} type {new.type} using null"
                )
        if scratch.has_parts:
            await table.session.execute(f"alter table {scratch.name} drop {PART}")
        table.adopt(table.tick, layout, arrival.rows)
    else:
        await table.refill(arrival.relation, arrival.columns, layout)
    return RowCounts(inserted=table.rows, deleted=deleted)
