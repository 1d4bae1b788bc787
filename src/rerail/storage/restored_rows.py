"""Finds again the rows that an undo has put back.

They are copies of those that its load had taken out. Later undos may have copied them once more, so
no tag singles them out. They are told by their key, or else counted among their equals.
"""

from collections.abc import Sequence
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
    if not (originals := await _originals(table, load)):
        return
    layout = table.layout
    indexed = [*dict.fromkeys(chain(layout.key, *layout.indexes))]
    counts = ", ".join(f"count({it})" for it in ("*", *map(quote, indexed)))
    ((total, *filled),) = await table.session.select(f"select {counts} from ({originals}) it")
    if not total:
        return
    # Only `=` can use an index, and it finds no NULL.
    by = [LOAD, *(name for name, count in zip(indexed, filled, strict=True) if count == total)]
    if layout.key and {*layout.key} <= {*by} and not table.has_new_heap:  # which has no index yet
        places = _by_key(table, originals)
    else:
        places = await _by_content(table, originals, by, undo)
    if await table.take_out(f"heap.ctid = any(array({places}))") != total:
        raise StepError(f"{table.before.name} lacks rows that the rollback put back.")


def _by_key(table: Table, originals: str) -> str:
    """One look-up for each, since undo tables have no statistics to plan a join by."""
    key = [*table.layout.key, LOAD]
    is_same = f"({column_list(key, 'heap')}) = ({column_list(key, 'original')})"
    return (
        f"select (select ctid from {table.name} heap where {is_same}) from ({originals}) original"
    )


async def _by_content(table: Table, originals: str, by: Sequence[str], undo: Load) -> str:
    is_last = table.before.position == undo.id  # so it has put in all that came since
    content = "''::text" if is_last else row_text([*table.layout.names, *ORIGIN], "heap")
    await table.session.execute(
        f"drop table if exists {_WANTED}; create temporary table {_WANTED} on commit drop as"
        f" select {column_list(by)}, {content} as _rerail_content from ({originals}) heap;"
        f"analyze {_WANTED} ({column_list(by)})"
    )
    # The planner would take `>=` a recent serial for a single row.
    candidates = (
        f"{table.name} heap where btint8cmp({SINCE}, {undo.id}) <> -1"
        f" and ({column_list(by, 'heap')}) in (select {column_list(by)} from {_WANTED})"
    )
    if is_last:
        return f"select ctid from {candidates}"
    return f"""
        select place from (
            select ctid as place, {content} as _rerail_content,
                   row_number() over (partition by {content}) as copy
            from {candidates}
        ) found join (
            select _rerail_content, count(*) as copies from {_WANTED} group by 1
        ) wanted using (_rerail_content) where copy <= copies"""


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
