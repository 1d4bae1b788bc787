"""Gives production's table the rows of a branch's, under the serial of a load of its own."""

from collections.abc import Collection
from functools import partial
from typing import NamedTuple

from rerail.postgres import Executor, Session
from rerail.queries import Queries
from rerail.schemas.records import Dataset
from rerail.schemas.tables import Layout
from rerail.storage import datasets, dropping, heaps, indexes
from rerail.storage.columns import converted, row_text
from rerail.storage.heaps import archive_name, heap_name, undo_name
from rerail.storage.locks import unless_in_use
from rerail.storage.purge import purge_table
from rerail.storage.rows import relation
from rerail.storage.table import Table
from rerail.storage.tags import LOAD, RANK
from rerail.storage.views import view_name

_sql = Queries("storage", "branches")


class SinceFork(NamedTuple):
    """What one writer has done in a branch's table."""

    fork: int  # rows with a tag up to this one are production's; 0 if it was not forked
    runs: int
    is_rebuilt: bool
    is_asked: bool  # such a rebuild
    ends_in_rebuild: bool  # its last run was one
    restates: bool


async def since_fork(database: Executor, own: Dataset, writer: str) -> SinceFork:
    (row,) = await database.fetch(_sql.since_fork, own.id, writer)
    return SinceFork(*row)


async def is_written_since_fork(database: Executor, production: Dataset, own: Dataset) -> bool:
    since = own.forked_at if own.forked_from == production.id else 0
    return bool(await database.fetchval(_sql.is_written_since, production.id, since))


async def is_taken_from(
    database: Executor, production: Dataset, writers: Collection[str], position: int
) -> bool:
    """Whether it has just the rows that the branch's table had at that position."""
    return bool(await database.fetchval(_sql.is_taken_from, production.id, [*writers], position))


async def move_heap(table: Table, own: Dataset, layout: Layout) -> bool:
    """No row is touched, and the branch's table goes. False if someone is using that."""
    session = table.session
    own, serial = await datasets.lock(session, own.key)
    if not await unless_in_use(session, partial(_rename, session, own, table.serial, layout)):
        return False
    await heaps.forget(session, own.heap or 0)
    await purge_table(session, own.model_copy(update={"has_view": False}), serial)
    table.adopt(layout, own.rows)
    return True


async def _rename(session: Session, own: Dataset, serial: int, layout: Layout) -> None:
    old = own.heap or 0
    await session.execute(
        f"lock {heap_name(old)} nowait;"
        + (f"drop view {view_name(own.view)};" if own.has_view else "")
        + f"drop table if exists {undo_name(old)}, {archive_name(old)};"
        # A column's default is kept once for all the rows that were there before it.
        f"alter table {heap_name(old)} drop {LOAD}, add {LOAD} bigint default {serial};"
        + indexes.renaming(old, own.layout, serial, layout)
        + heaps.renaming(old, serial)
    )
    await dropping.give_way_to_dumps(session)


async def has_rows(session: Session, own: Dataset, where: str) -> bool:
    return bool(await session.execute(f"select from {relation(own)} heap where {where} limit 1"))


def rows_of(own: Dataset, where: str) -> str:
    """What follows FROM: those that meet a condition on `heap`, with their order."""
    columns = converted(own.layout, own.layout.columns, "heap", RANK)
    return f"(select {columns} from {relation(own)} heap where {where})"


async def take_out_missing(table: Table, replaced: str, own: Dataset, kept: str) -> int:
    """Of the rows that are `replaced`, those that the branch no longer has among the `kept`.

    Both are conditions on `heap`. The kept rows are copies of production's, so equal counts are
    equal rows.
    """
    ours, theirs = f"{table.name} heap where {replaced}", f"{relation(own)} heap where {kept}"
    counts = f"select where (select count(*) from {ours}) = (select count(*) from {theirs})"
    if await table.session.execute(counts):
        return 0
    text = f'{row_text([*table.layout.names, LOAD], "heap")} collate "C"'
    return await table.take_out(f"""heap.ctid = any(array(
        select place from (
            select ctid as place, {text} as text, row_number() over (partition by {text}) as copy
            from {ours}
        ) ours
        left join (select {text} as text, count(*) from {theirs} group by 1) theirs using (text)
        where copy > coalesce(count, 0)
    ))""")


async def take_records(table: Table, own: Dataset, writer: str, after: int) -> None:
    """The tombstones that the writer has made there since a load, and the bounds of windows."""
    session, to = table.session, table.before.id
    if await session.fetch(_sql.take_tombstones, own.id, writer, to, table.serial, after):
        table.has_new_tombstones = True
    await session.fetch(_sql.copy_window_bounds, own.id, to)
