"""Keys that arrive in one window while the table has them in another."""

from rerail.postgres import quote
from rerail.schemas.errors import StepError
from rerail.storage.arrival import Arrival
from rerail.storage.columns import converted
from rerail.storage.table import Table
from rerail.workers.writes.keys import key_text, same_key
from rerail.workers.writes.merge import in_layout
from rerail.workers.writes.writing import Writing


async def settle_moved_keys(table: Table, arrival: Arrival, how: Writing) -> int:
    """The window's own rows have gone. Gives the number of others that lose their key."""
    rows, is_same = f"{in_layout(table, arrival)} arriving", same_key(how.key)
    moved = await table.session.select(
        f"select {key_text(how.key, 'heap')} from {rows}"
        f" join {table.name} heap on {is_same} limit 1"
    )
    if not moved:
        return 0
    columns = {it.column for it in how.contract.shape.inputs.values()}
    column = next(it.name for it in arrival.columns if it.name in columns)
    if not (how.contract.history and how.settings.table_strategy == "merge"):
        fix = "`table_strategy: merge`" if how.contract.history else f"`latest_by: {column}`"
        raise StepError(
            f"Rows of two windows have the same key ({', '.join(how.key)}). Add {column} to the "
            f"key, or keep the later row with {fix}.",
            rows=[f"({moved[0][0]})"],
        )
    window = quote(column)
    latest_by = quote(how.settings.latest_by or column)
    is_later = (
        f"case when arriving.{latest_by} is not distinct from heap.{latest_by}"
        f" then arriving.{window} > heap.{window}"
        f" else arriving.{latest_by} > heap.{latest_by} or heap.{latest_by} is null end"
    )
    deleted = await table.take_out(f"{is_same} and {is_later}", using=rows)
    arrival.rows -= await table.session.execute(
        f"delete from {arrival.relation} given where exists (select from {table.name} heap,"
        f" (select {converted(table.layout, arrival.columns, 'given')}) arriving where {is_same})"
    )
    return deleted
