"""The physical tables behind a dataset. They go by id, so users' names cannot collide.

A heap holds the present rows. Those that a load takes out go to its undo table, which inherits from
it, so that a view over the heap can still show them. Upkeep moves them on to its archive once no
reader needs them, which keeps the undo table small.
"""

from collections.abc import Collection
from typing import NamedTuple

from rerail.postgres import Executor, Session
from rerail.queries import Queries
from rerail.schemas.records import Dataset, Load, RetiredHeap
from rerail.schemas.tables import Column

DATA_SCHEMA = "rerail_data"

_sql = Queries("storage", "heaps")


class Relation(NamedTuple):
    name: str
    columns: tuple[Column, ...]


def heap_name(heap: int) -> str:
    return f"{DATA_SCHEMA}.heap_{heap}"


def undo_name(heap: int) -> str:
    return f"{DATA_SCHEMA}.removed_{heap}"


def archive_name(heap: int) -> str:
    return f"{DATA_SCHEMA}.undo_{heap}"


def identifying(table: str) -> str:
    """For every new table. In a publication, one with no replica identity refuses a DELETE."""
    return f"alter table {table} replica identity full;"


def creating(table: str, definition: str) -> str:
    return f"create table {table} {definition};{identifying(table)}"


def creating_undo_table(heap: int) -> str:
    """Before any view reads the heap: a reader's plan would not notice a later one."""
    return creating(undo_name(heap), f"() inherits ({heap_name(heap)})")


def renaming(heap: int, to: int) -> str:
    return f"alter table {heap_name(heap)} rename to heap_{to};"


def dropping(heap: int) -> str:
    return f"drop table if exists {undo_name(heap)}, {archive_name(heap)}, {heap_name(heap)};"


async def described(session: Session, names: Collection[str]) -> list[Relation]:
    """Those of these tables that exist."""
    return [
        Relation(name, tuple(Column(name=column, type=type_) for column, type_ in columns))
        for name, columns in await session.fetch(_sql.described, list(names))
    ]


async def removed_rows(session: Session, heaps: Collection[int]) -> list[Relation]:
    """The tables that hold what has been taken out of these heaps."""
    names = [name(heap) for heap in heaps for name in (undo_name, archive_name)]
    return await described(session, names) if names else []


async def with_removed_rows(session: Session, heaps: Collection[int]) -> list[Relation]:
    """The heaps themselves, and then those tables."""
    present = await described(session, [*map(heap_name, heaps)]) if heaps else []
    return [*present, *await removed_rows(session, heaps)]


async def of_dataset(database: Executor, dataset: int) -> dict[int, bool]:
    """Each, with whether the dataset's view reads it."""
    return {row["id"]: row["in_view"] for row in await database.fetch(_sql.of_dataset, dataset)}


async def switch(
    session: Session, before: Dataset, heap: int, serial: int, *, in_view: bool
) -> int:
    """Record that a load has made this the dataset's heap. The size of the one that it retires."""
    retired = (before.heap, before.layout, before.rows)
    return int(await session.fetchval(_sql.switch, before.id, heap, in_view, serial, *retired))


async def retired_by(session: Session, load: Load) -> RetiredHeap | None:
    """None if it has been dropped, or has been in use since."""
    rows = await session.fetch(_sql.retired_by, load.heap_before, load.id)
    return RetiredHeap(**rows[0]) if rows else None


async def note_in_view(session: Session, dataset: int, heaps: Collection[int]) -> None:
    """Its view now reads these, and no others."""
    await session.fetch(_sql.note_in_view, dataset, list(heaps))


async def forget(session: Session, heap: int) -> None:
    """It has been renamed."""
    await session.fetch(_sql.forget, heap)


async def shrink(session: Session, heap: int, rows: int) -> None:
    await session.fetch(_sql.shrink, heap, rows)
