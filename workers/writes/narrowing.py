"""A row that only loses a column, or gets a narrower type, stays the one that a history took."""

from rerail.postgres import quote
from rerail.schemas.executions import RowCounts
from rerail.schemas.tables import Layout
from rerail.storage.arrival import Arrival
from rerail.storage.columns import can_become
from rerail.storage.table import Table
from rerail.storage.views import retyped
from rerail.workers.writes.writing import Writing


def keeps_rows_in_narrowing(was: Layout, layout: Layout, how: Writing) -> bool:
    """Of a run that replaces all rows.

    A value that the new type spells otherwise is written anew. Only an append then tells its
    readers that they may have had the row.
    """
    if not (how.feeds_history and how.keeps_equal_rows) or how.is_asked or how.is_versioned:
        return False
    staying = [name for name in was.names if name in layout.names]
    if not staying or staying != [*layout.names] or can_become(was.columns, layout.columns):
        return False
    return how.contract.only_appends or not retyped(was.columns, layout.columns)


async def narrow(table: Table, arrival: Arrival, layout: Layout) -> RowCounts:
    """Give the table that layout. The rows go whose value in a retyped column does not arrive."""
    await table.drop_columns({*table.layout.names} - {*layout.names})
    deleted = 0
    for name in map(quote, retyped(table.layout.columns, layout.columns)):
        arrives = f"select from {arrival.relation} it where it.{name}::text = heap.{name}::text"
        deleted += await table.take_out(f"heap.{name} is not null and not exists ({arrives})")
    await table.reshape(layout)
    return RowCounts(deleted=deleted)
