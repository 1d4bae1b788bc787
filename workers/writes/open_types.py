"""A result's text that is all NULLs may come from a column whose own type is still open."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from rerail.postgres import Session, quote
from rerail.schemas.tables import Column
from rerail.storage.arrival import Arrival
from rerail.storage.scratch import Scratch
from rerail.storage.table import Table
from rerail.storage.tags import tagged


async def with_open_types(arrival: Arrival, table: Table) -> Arrival:
    """Before the write, and only where the table has another type, since it takes a copy."""
    typed = {name for name, type_ in table.layout.types if type_ != "text"}
    doubtful = [it for it in arrival.columns if it.type == "text" and it.name in typed]
    if not (doubtful and table.before.built):
        return arrival
    arrival = await arrival.in_scratch(Scratch(table.session, table.serial))
    columns = await _marked(table.session, arrival.relation, "true", arrival.columns, doubtful)
    return replace(arrival, columns=columns)


async def leave_types_open(table: Table) -> None:
    """After the write, where the first value that is found settles it."""
    before = table.before.layout.columns if table.before.built else ()
    settled, columns = {it.name for it in before if not it.provisional}, table.layout.columns
    doubtful = [it for it in columns if it.type == "text" and it.name not in settled]
    columns = await _marked(table.session, table.name, tagged([table.serial]), columns, doubtful)
    table.layout = table.layout.model_copy(update={"columns": columns})


async def _marked(
    session: Session,
    relation: str,
    where: str,
    columns: Sequence[Column],
    doubtful: Collection[Column],
) -> tuple[Column, ...]:
    marked = {}
    for column in doubtful:
        has_value = f"{where} and heap.{quote(column.name)} is not null"
        found = await session.execute(f"select from {relation} heap where {has_value} limit 1")
        marked[column] = column.model_copy(update={"provisional": not found})
    return tuple(marked.get(column, column) for column in columns)
