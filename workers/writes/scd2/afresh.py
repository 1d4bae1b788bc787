"""Makes a table's versions from nothing: for a first run, a rebuild, or a change of strategy."""

from collections.abc import Sequence
from dataclasses import replace

from rerail.postgres import column_list
from rerail.schemas.executions import RowCounts
from rerail.schemas.tables import VALID_TO, Column, Layout
from rerail.storage.arrival import Arrival, Part
from rerail.storage.scratch import Scratch
from rerail.storage.table import Table
from rerail.storage.tags import FILE, LOAD
from rerail.workers.writes.keys import refuse_ties
from rerail.workers.writes.scd2.applying import apply
from rerail.workers.writes.scd2.versioning import check_arriving
from rerail.workers.writes.writing import Writing


async def as_versions(table: Table, arrival: Arrival, how: Writing, layout: Layout) -> Arrival:
    """In a table of their own, which can become the heap. `discard_versions` drops it if not."""
    scratch = Scratch(table.session, table.serial, durable=True)
    await scratch.create(layout.columns)
    if len(arrival.parts) > 1:  # the later ones look their keys up
        await scratch.index((*how.key, VALID_TO))
    empty = {"kind": "virtual", "heap": table.serial, "layout": layout, "rows": 0, "built": False}
    versions = Table(table.session, table.before.model_copy(update=empty), table.serial)
    sightings = how.sightings(table, layout.columns)
    await apply(versions, arrival, replace(how, shared_rows=None), sightings)
    return Arrival(
        scratch.name, layout.columns, scratch, versions.rows, arrival.declared, tags=(FILE,)
    )


async def discard_versions(table: Table) -> None:
    if table.heap != table.serial:
        await Scratch(table.session, table.serial, durable=True).drop()


async def adopt_rows(table: Table, how: Writing, had: Sequence[Column]) -> RowCounts:
    """The rows that another strategy has left become the first versions, in their order."""
    session, columns = table.session, table.layout.given
    check_arriving(how.settings, had)
    found = await session.select(f"select distinct {LOAD}, {FILE} from {table.name} order by 1, 2")
    parts = tuple(Part(number, file, load) for number, (load, file) in enumerate(found, 1))
    scratch, names = (
        Scratch(session, table.serial, use="adopted"),
        column_list(it.name for it in columns),
    )
    await scratch.create(columns)
    rows = await session.execute(
        f"insert into {scratch.name} ({FILE}, {names})"
        f" select dense_rank() over (order by {LOAD}, {FILE}), {names} from {table.name}"
    )
    arrival = Arrival(
        scratch.name, columns, scratch, rows, precedence=FILE, parts=parts, is_complete=False
    )
    await refuse_ties(session, arrival, how.key, how.settings.latest_by)
    versions = await as_versions(table, arrival, how, how.layout(table.layout.columns))
    deleted = await table.take_out()
    inserted = await table.put_in(versions.relation, versions.columns, carried=versions.tags)
    await discard_versions(table)
    return RowCounts(inserted=inserted, deleted=deleted)
