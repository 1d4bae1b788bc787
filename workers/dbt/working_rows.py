"""Temporary tables in which a step prepares rows, so that PostgreSQL treats them as under dbt."""

from collections.abc import Sequence
from typing import NamedTuple
from uuid import uuid4

from rerail.postgres import Session, column_list, quote
from rerail.schemas.tables import Column
from rerail.storage.arrival import column_types
from rerail.storage.columns import check_names, row_text
from rerail.storage.table import SMALL, Table

PLACE = "_rerail_place"  # where the stored row is, of which this is a copy


class Staged(NamedTuple):
    name: str
    columns: tuple[Column, ...]

    @property
    def names(self) -> list[str]:
        return [column.name for column in self.columns]

    async def drop(self, session: Session) -> None:
        await session.execute(f"drop table {self.name}")


def temporary_name(use: str) -> str:
    return f"pg_temp.{use}_{uuid4().hex[:12]}"


def fields(columns: Sequence[Column]) -> str:
    return ", ".join(f"{quote(column.name)} {column.type}" for column in columns)


async def staged(session: Session, select: str) -> Staged:
    name = temporary_name("arriving")
    if await session.execute(f"create temporary table {name} on commit drop as {select}") > SMALL:
        await session.execute(f"set local default_statistics_target = 10; analyze {name}")
    types = await column_types(session, name)
    check_names([*types])
    return Staged(name, tuple(Column(name=column, type=it) for column, it in types.items()))


async def insert(table: Table, rows: Staged, names: Sequence[str], where: str = "true") -> None:
    """Add these columns of the rows, converted as an INSERT converts them."""
    columns = [it for it in table.layout.columns if it.name in names]
    if {*columns} <= {*rows.columns}:
        await table.put_in(rows.name, columns, where)
        return
    fitted, listed = temporary_name("fitted"), column_list(names)
    await table.session.execute(
        f"create temporary table {fitted} ({fields(columns)}) on commit drop;"
        f"insert into {fitted} ({listed}) select {listed} from {rows.name} arriving where {where}"
    )
    await table.put_in(fitted, columns)
    await table.session.execute(f"drop table {fitted}")


async def copy_rows(table: Table, alias: str, where: str) -> str:
    """A table of the rows that a statement is about to change. `where` calls them `alias`."""
    name = temporary_name("copied")
    copied = await table.session.execute(
        f"create temporary table {name} on commit drop as"
        f" select {column_list(table.layout.names, alias)}, {alias}.ctid as {PLACE}"
        f" from {table.name} {alias} where {where}"
    )
    if copied > SMALL:
        await table.session.execute(f"analyze {name}")
    return name


async def write_back(table: Table, copies: str) -> None:
    """Store the copies that now differ from their originals, and the rows that have none."""
    old, new = (row_text(table.layout.names, it) for it in ("heap", "copy"))
    await table.session.execute(
        f"delete from {copies} copy using {table.name} heap where {at_places(copies)}"
        f' and heap.ctid = copy.{PLACE} and {old} = {new} collate "C"'
    )
    await table.take_out(at_places(copies))
    await table.put_in(copies, table.layout.columns)
    await table.session.execute(f"drop table {copies}")


def at_places(rows: str) -> str:
    """A condition on `heap`, which reads no other row."""
    return f"heap.ctid = any(array(select {PLACE} from {rows} where {PLACE} is not null))"
