"""What is on record about each table or export: its loads, files and physical tables."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from datetime import datetime
from typing import NamedTuple

from rerail.ledger.queries import Queries
from rerail.postgres import Executor, Record, Session
from rerail.schemas.history import Dataset, ExportedFile, Load, RetiredHeap
from rerail.schemas.tables import Layout, LoadedFile

_sql = Queries("datasets")


class Surroundings(NamedTuple):
    is_only: bool  # no other load stands
    has_later: bool  # a later load that changed the table stands
    layout: Layout | None  # to go back to, if it is not the present one
    heap: RetiredHeap | None  # to go back to, if the load replaced it


class Since(NamedTuple):
    """The standing loads that have changed a dataset after some position."""

    has_loads: bool
    is_rebuilt: bool
    is_overwritten: bool
    has_expired: bool  # as a whole, with its cursors
    is_row_by_row: bool
    undo_tables: list[int]


class Owners(NamedTuple):
    """Whose rows a store holds, by their tags."""

    is_shared: bool
    own: list[int]
    orphaned: list[int]


class LastRun(NamedTuple):
    execution_id: int
    ended_at: datetime
    step_id: int
    fingerprint: str | None
    moved_input: str | None
    is_undone: bool | None  # whether that input moved by a rollback


async def by_id(database: Executor, ids: Collection[int]) -> dict[int, Dataset]:
    return {row["id"]: Dataset(**row) for (row,) in await database.fetch(_sql.by_id, list(ids))}


async def built(database: Executor, names: Collection[str]) -> set[str]:
    return {name for (name,) in await database.fetch(_sql.built, list(names))}


async def horizons(
    database: Executor, ids: Collection[int], as_of: datetime, active: Collection[int]
) -> dict[int, int]:
    """For each dataset, the newest load that can no longer be undone."""
    return {r[0]: r[1] for r in await database.fetch(_sql.horizons, list(ids), as_of, active)}


async def next_tick(session: Session) -> int:
    return int(await session.fetchval(_sql.next_tick))


async def surroundings(
    database: Executor, load: Load, also_undone: Collection[int] = ()
) -> Surroundings:
    (row,) = await database.fetch(_sql.surroundings, load.dataset_id, load.id, also_undone)
    return Surroundings(
        row["is_only"],
        row["has_later"],
        row["layout"] and Layout(**row["layout"]),
        row["heap"] and RetiredHeap(**row["heap"]),
    )


async def since(session: Session, dataset: int, position: int) -> Since:
    (row,) = await session.fetch(_sql.since, dataset, position)
    return Since(*row)


async def outlives_rows(
    session: Session, stage: str, outputs: Sequence[int], schemas: Sequence[str]
) -> bool:
    return bool(await session.fetchval(_sql.outlives_rows, stage, outputs, schemas))


async def owners(
    session: Session, store: int, mine: Sequence[str], writers: Sequence[str]
) -> Owners:
    (row,) = await session.fetch(_sql.owners, store, mine, writers)
    return Owners(*row)


async def was_of_another_kind(
    session: Session, dataset: Dataset, after: int, *, is_store: bool
) -> bool:
    """Whether a store has been loaded as a source or a query since a tick, or the reverse."""
    found = await session.fetchval(_sql.of_another_kind, dataset.id, after, dataset.name, is_store)
    return bool(found)


async def writer(session: Session, load: int) -> str | None:
    """None for a load of a virtual table, which is not on record."""
    stage: str | None = await session.fetchval(_sql.writer, load)
    return stage


async def heaps_in_view(session: Session, dataset: int) -> list[RetiredHeap]:
    return [RetiredHeap(**row) for row in await session.fetch(_sql.heaps_in_view, dataset)]


async def retire_heap(session: Session, dataset: int, heap: RetiredHeap, undoes: int | None) -> int:
    """Keep a replaced physical table on record. Its size in bytes."""
    record = (heap.id, dataset, heap.layout, heap.rows, undoes, heap.in_view)
    return int(await session.fetchval(_sql.retire_heap, *record))


async def forget_heap(session: Session, heap: int) -> None:
    await session.fetch(_sql.forget_heap, heap)


async def release_heap(session: Session, heap: int) -> None:
    await session.fetch(_sql.release_heap, heap)


async def hide_heaps(session: Session, dataset: int) -> None:
    await session.fetch(_sql.hide_heaps, dataset)


async def loaded_files(session: Session, dataset: int) -> dict[str, LoadedFile]:
    rows = await session.fetch(_sql.loaded_files, dataset)
    return {row["path"]: LoadedFile(**row) for row in rows}


async def add_files(session: Session, dataset: int, load: int, files: Sequence[LoadedFile]) -> None:
    await session.fetch(_sql.add_files, dataset, load, files)


async def touch_files(session: Session, dataset: int, files: Sequence[LoadedFile]) -> None:
    await session.fetch(_sql.touch_files, dataset, files)


async def exported_files(
    database: Executor, dataset: int, after: int, up_to: int
) -> list[tuple[int, ExportedFile]]:
    """The step and the file of each standing load in this range."""
    rows = await database.fetch(_sql.exported_files, dataset, after, up_to)
    return [(row["step_id"], ExportedFile(**row["file"])) for row in rows]


async def status(
    database: Executor,
    as_of: datetime,
    active: Collection[int],
    name: str | None = None,
    *,
    schemas: Iterable[str] = ("",),
) -> list[Record]:
    """By default, of the projects' own schemas."""
    return await database.fetch(_sql.status, as_of, active, name, list(schemas))


async def last_runs(database: Executor, stages: Collection[str]) -> dict[str, LastRun]:
    rows = await database.fetch(_sql.last_runs, list(stages))
    return {name: LastRun(*rest) for name, *rest in rows}


async def first_move(database: Executor, positions: Mapping[int, int]) -> Record | None:
    """One of these datasets that has moved since, and whether by a rollback."""
    return await database.fetchrow(_sql.first_move, list(positions), list(positions.values()))
