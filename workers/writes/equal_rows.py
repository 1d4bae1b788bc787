"""Leaves alone the rows that a run would replace by equal ones. No reader then finds them new."""

from rerail.storage import files
from rerail.storage.arrival import Arrival
from rerail.storage.columns import row_text
from rerail.storage.table import Table
from rerail.storage.tags import FILE, LOAD
from rerail.workers.writes.keys import text_in_layout


async def keep_equal_rows(table: Table, arrival: Arrival, replaced: str) -> str:
    """Take them from the arrival's scratch table. Gives the condition on the rows that still go."""
    pairs = f"pg_temp.equal_{table.serial}"
    old, new = row_text(table.layout.names, "heap"), text_in_layout(table.layout, arrival, "heap")
    if FILE in arrival.tags and not table.layout.key:  # an appended row stays with its file
        old = f"({files.number_of_row(await files.unnumbered_loads(table))} || {old})"
        new = f"(heap.{FILE} || {new})"
    # The oldest copies stay, since those are the ones that readers have taken.
    kept = _numbered(table.name, old, replaced, age=f"heap.{LOAD}")
    arriving = _numbered(arrival.relation, new, "true")
    await table.session.execute(
        f"create temporary table {pairs} on commit drop as"
        " select kept.place as kept, arriving.place as arriving"
        f" from ({kept}) kept join ({arriving}) arriving using (text, copy); analyze {pairs}"
    )
    await arrival.discard(table.session, f"heap.ctid in (select arriving from {pairs})")
    return f"{replaced} and not exists (select from {pairs} pair where pair.kept = heap.ctid)"


def _numbered(relation: str, text: str, where: str, age: str = "0") -> str:
    """Of several equal rows, the nth is matched with the nth."""
    values = f'ctid as place, {text} collate "C" as text, {age} as age'
    rows = f"select {values} from {relation} heap where {where}"
    return f"select *, row_number() over (partition by text order by age) as copy from ({rows}) it"
