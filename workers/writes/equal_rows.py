"""Leaves alone the rows that a run would replace by equal ones. No reader then finds them new."""

from rerail.storage import files
from rerail.storage.arrival import Arrival
from rerail.storage.columns import row_text
from rerail.storage.table import Table
from rerail.storage.tags import FILE
from rerail.workers.writes.keys import text_in_layout


async def keep_equal_rows(table: Table, arrival: Arrival, replaced: str) -> str:
    """Take them from the arrival's scratch table. Gives the condition on the rows that still go."""
    pairs = f"pg_temp.equal_{table.serial}"
    old, new = row_text(table.layout.names, "heap"), text_in_layout(table.layout, arrival, "heap")
    if FILE in arrival.tags and not table.layout.key:  # an appended row stays with its file
        old = f"({files.number_of_row(await files.unnumbered_loads(table))} || {old})"
        new = f"(heap.{FILE} || {new})"
    kept, arriving = _numbered(table.name, old, replaced), _numbered(arrival.relation, new, "true")
    await table.session.execute(
        f"create temporary table {pairs} on commit drop as"
        " select kept.place as kept, arriving.place as arriving"
        f" from ({kept}) kept join ({arriving}) arriving using (text, copy); analyze {pairs}"
    )
    await arrival.discard(table.session, f"heap.ctid in (select arriving from {pairs})")
    return f"{replaced} and not exists (select from {pairs} pair where pair.kept = heap.ctid)"


def _numbered(relation: str, text: str, where: str) -> str:
    """Of several equal rows, the nth is matched with the nth."""
    rows = f'select ctid as place, {text} collate "C" as text from {relation} heap where {where}'
    return f"select *, row_number() over (partition by text) as copy from ({rows}) it"
