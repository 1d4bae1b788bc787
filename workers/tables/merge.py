"""Matching arriving rows with a table's, by key."""

from rerail.ledger import datasets
from rerail.postgres import quote
from rerail.schemas.definitions import TableSettings
from rerail.schemas.errors import StepError
from rerail.schemas.executions import RowCounts
from rerail.workers.tables.arrival import Arrival
from rerail.workers.tables.columns import converted
from rerail.workers.tables.keys import key_text, row_text
from rerail.workers.tables.naming import LOAD
from rerail.workers.tables.table import Table
from rerail.workers.tables.writing import Writing


async def merge(table: Table, arrival: Arrival, settings: TableSettings) -> RowCounts:
    """Take out the rows that differ, then put in those whose key is not there."""
    layout = table.layout
    await table.session.execute(
        f"set local default_statistics_target = 10; analyze {arrival.relation}"
        f" ({', '.join(map(quote, layout.key))})"
    )
    rows, same_key = _in_layout(table, arrival), _same_key(table)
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


async def refuse_keys_of_others(table: Table, arrival: Arrival, how: Writing) -> None:
    """In a store, a key belongs to the analysis that wrote it."""
    key = table.layout.key
    for value, load in await table.session.select(
        f"select {key_text(key, 'heap')}, heap.{LOAD}"
        f" from {_in_layout(table, arrival)} arriving join {table.name} heap on {_same_key(table)}"
        f" where not ({how.own_rows}) limit 1"
    ):
        raise StepError(
            f"The key ({', '.join(key)}) = ({value}) of {table.before.name} belongs to "
            f"{await datasets.writer(table.session, load)}, so {how.writer} cannot write it. "
            "Add a column to the key that tells them apart."
        )


def _in_layout(table: Table, arrival: Arrival) -> str:
    values = converted(table.layout, arrival.columns, "given")
    return f"(select {values} from {arrival.relation} given)"


def _same_key(table: Table) -> str:
    return " and ".join(f"heap.{name} = arriving.{name}" for name in map(quote, table.layout.key))
