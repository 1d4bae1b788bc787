"""The table strategies: what a run does with the rows that arrive."""

from rerail.postgres import quote
from rerail.schemas.definitions import TableSettings
from rerail.schemas.executions import RowCounts
from rerail.schemas.tables import Column, Layout
from rerail.workers.tables.arrival import Arrival
from rerail.workers.tables.columns import combined, converted
from rerail.workers.tables.keys import one_row_per_key, row_text
from rerail.workers.tables.naming import PART
from rerail.workers.tables.scratch import Scratch
from rerail.workers.tables.table import SMALL, Table


def replaces_all(table: Table, settings: TableSettings, rebuild: bool) -> bool:
    return rebuild or not table.before.built or not _accumulates(settings)


def scratch_for(table: Table, settings: TableSettings, rebuild: bool) -> Scratch:
    return Scratch(table.session, table.tick, durable=replaces_all(table, settings, rebuild))


async def write(
    table: Table, arrival: Arrival, settings: TableSettings, *, rebuild: bool
) -> RowCounts:
    strategy = settings.table_strategy
    key = () if strategy in ("append", "layout") else settings.key
    if strategy == "layout" and not arrival.scratch:
        arrival = Arrival(f"(select * from {arrival.relation} q limit 0)", arrival.columns)
    if key:
        scratch = arrival.scratch or scratch_for(table, settings, rebuild)
        arrival = await arrival.in_scratch(scratch)
        await one_row_per_key(scratch, arrival, key, settings.latest_by, table.tick)

    def layout(columns: tuple[Column, ...]) -> Layout:
        return Layout(columns=columns, key=key, accumulates=_accumulates(settings))

    if replaces_all(table, settings, rebuild):
        return await _overwrite(table, arrival, layout(arrival.columns))
    await table.reshape(layout(combined(table.layout.columns, arrival.columns, arrival.declared)))
    if strategy == "merge":
        return await _merge(table, arrival, settings)
    return RowCounts(inserted=await table.put_in(arrival.relation, arrival.columns))


def _accumulates(settings: TableSettings) -> bool:
    return settings.table_strategy in ("append", "merge")


async def _overwrite(table: Table, arrival: Arrival, layout: Layout) -> RowCounts:
    deleted, scratch = table.rows, arrival.scratch
    is_small = max(deleted, arrival.rows) <= SMALL and not arrival.is_ordered
    if is_small and table.before.built and layout == table.layout:
        await table.take_out()
        await table.put_in(arrival.relation, arrival.columns)
        if scratch:
            await table.session.execute(f"drop table {scratch.name}")
    elif scratch:
        if scratch.has_parts:
            await table.session.execute(f"alter table {scratch.name} drop {PART}")
        table.adopt(table.tick, layout, arrival.rows)
    else:
        await table.refill(arrival.relation, arrival.columns, layout)
    return RowCounts(inserted=table.rows, deleted=deleted)


async def _merge(table: Table, arrival: Arrival, settings: TableSettings) -> RowCounts:
    """Take out the rows that differ, then put in those whose key is not there."""
    layout = table.layout
    await table.session.execute(
        f"set local default_statistics_target = 10; analyze {arrival.relation}"
        f" ({', '.join(map(quote, layout.key))})"
    )
    rows = f"(select {converted(layout, arrival.columns, 'given')} from {arrival.relation} given)"
    same_key = " and ".join(f"heap.{quote(name)} = arriving.{quote(name)}" for name in layout.key)
    differs = f"{row_text(layout.names, 'heap')} <> {row_text(layout.names, 'arriving')}"
    if settings.latest_by:
        # A row that arrives late loses, just as it would have in one batch with the newer one.
        kept, new = (f"{side}.{quote(settings.latest_by)}" for side in ("heap", "arriving"))
        differs += f" and ({kept} is null or {kept} <= {new})"
    updated = await table.take_out(f"{same_key} and {differs}", using=f"{rows} arriving")
    written = await table.put_in(
        rows, layout.columns, f"not exists (select from {table.name} heap where {same_key})"
    )
    return RowCounts(inserted=written - updated, updated=updated)
