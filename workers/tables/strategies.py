"""The table strategies: what a run does with the rows that arrive."""

from rerail.postgres import quote
from rerail.schemas.executions import RowCounts
from rerail.schemas.tables import Column, Layout
from rerail.workers.tables.arrival import Arrival
from rerail.workers.tables.columns import combined, converted, settled
from rerail.workers.tables.keys import one_row_per_key
from rerail.workers.tables.merge import merge, refuse_keys_of_others
from rerail.workers.tables.naming import PART
from rerail.workers.tables.scratch import Scratch
from rerail.workers.tables.table import SMALL, Table
from rerail.workers.tables.writing import Writing


def scratch_for(table: Table, how: Writing) -> Scratch:
    return Scratch(table.session, table.tick, durable=_replaces_all(table, how))


async def write(table: Table, arrival: Arrival, how: Writing) -> RowCounts:
    strategy = how.settings.table_strategy
    key = () if strategy in ("append", "layout") else how.settings.key
    if not arrival.columns:  # a hook gave no rows, and so no columns either
        columns = table.layout.columns if table.before.built else ()
        arrival = Arrival(f"(select {converted(Layout(columns=columns), (), '')} limit 0)", columns)
        key = key if columns else ()
    elif strategy == "layout" and arrival.scratch:
        arrival.rows -= await table.session.execute(f"delete from {arrival.relation}")
    elif strategy == "layout":
        arrival = Arrival(f"(select * from {arrival.relation} q limit 0)", arrival.columns)
    if key:
        scratch = arrival.scratch or scratch_for(table, how)
        arrival = await arrival.in_scratch(scratch)
        await one_row_per_key(scratch, arrival, key, how.settings.latest_by, table.tick)

    def layout(columns: tuple[Column, ...]) -> Layout:
        return Layout(columns=columns, key=key, accumulates=how.accumulates or bool(how.writer))

    kept = table.layout.columns if table.before.built else ()
    if _replaces_all(table, how):
        return await _overwrite(table, arrival, layout(settled(kept, arrival.columns)))
    await table.reshape(layout(combined(kept, arrival.columns, arrival.declared)))
    if key and how.own_loads is not None:
        await refuse_keys_of_others(table, arrival, how)
    if key and not how.replaces_own_rows:
        return await merge(table, arrival, how.settings)
    deleted = await table.take_out(how.own_rows) if how.replaces_own_rows else 0
    return RowCounts(
        inserted=await table.put_in(arrival.relation, arrival.columns), deleted=deleted
    )


def _replaces_all(table: Table, how: Writing) -> bool:
    return not table.before.built or (how.replaces_own_rows and how.own_loads is None)


async def _overwrite(table: Table, arrival: Arrival, layout: Layout) -> RowCounts:
    deleted, scratch = table.rows, arrival.scratch
    is_small = max(deleted, arrival.rows) <= SMALL and not arrival.is_ordered
    if is_small and table.before.built and layout == table.layout:
        await table.take_out()
        await table.put_in(arrival.relation, arrival.columns)
        if scratch:
            await table.session.execute(f"drop table {scratch.name}")
    elif scratch:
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
