"""Finds again the rows that an undo has put back.

They are copies of those that its load had taken out. Later undos may have copied them once more, so
no tag singles them out. They are told by their key, or else counted among their equals.
"""

from itertools import chain

from rerail.postgres import column_list, quote
from rerail.schemas.errors import StepError
from rerail.schemas.records import Load
from rerail.storage import heaps
from rerail.storage.columns import converted, row_text
from rerail.storage.table import Table
from rerail.storage.tags import LOAD, ORIGIN, REMOVED_BY, SINCE, UNSET

_WANTED = "pg_temp.restored_rows"


async def take_out_restored(table: Table, load: Load, undo: Load) -> None:
    session, layout = table.session, table.layout
    if not (originals := await _originals(table, load)):
        return
    indexed = [*dict.fromkeys(chain(layout.key, *layout.indexes))]
    counts = ", ".join(f"count({it})" for it in ("*", *map(quote, indexed)))
    ((total, *filled),) = await session.select(f"select {counts} from ({originals}) it")
    if not total:
        return
    # Only `=` can use an index, and it finds no NULL.
    by = [LOAD, *(name for name, count in zip(indexed, filled, strict=True) if count == total)]
    is_exact = table.before.position == undo.id or bool(layout.key and {*layout.key} <= {*by})
    content = "''" if is_exact else row_text([*layout.names, *ORIGIN], "heap")
    await session.execute(
        f"drop table if exists {_WANTED}; create temporary table {_WANTED} on commit drop as"
        f" select {column_list(by)}, {content}::text as _rerail_content from ({originals}) heap;"
        f"analyze {_WANTED} ({column_list(by)})"
    )
    # The planner would take `>=` a recent serial for a single row.
    where = (
        f"btint8cmp(heap.{SINCE}, {undo.id}) <> -1"
        f" and ({column_list(by, 'heap')}) in (select {column_list(by)} from {_WANTED})"
    )
    if not is_exact:
        where = f"""heap.ctid = any(array(
            select place from (
                select ctid as place, {content} as _rerail_content,
                       row_number() over (partition by {content}) as copy
                from {table.name} heap where {where}
            ) found join (
                select _rerail_content, count(*) as copies from {_WANTED} group by 1
            ) wanted using (_rerail_content) where copy <= copies
        ))"""
    if await table.take_out(where) != total:
        raise StepError(f"{table.before.name} lacks rows that the rollback put back.")


async def _originals(table: Table, load: Load) -> str:
    """A SELECT of the rows that the load took out. Those of format 1 lack some tags."""
    selects = []
    for kept in await heaps.removed_rows(table.session, [load.undo] if load.undo else []):
        names = {column.name for column in kept.columns}
        tags = (tag if tag in names else f"{UNSET[tag]} as {tag}" for tag in ORIGIN)
        selects.append(
            f"select {converted(table.layout, kept.columns, 'kept', *tags)}"
            f" from only {kept.name} kept where {REMOVED_BY} = {load.id}"
        )
    return " union all ".join(selects)
