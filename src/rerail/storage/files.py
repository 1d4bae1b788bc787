"""The files that a source has loaded. Each has a number for life, which its rows carry.

A record is *replaced* when its file grows, or its rows go. It is *superseded* when another file
takes its name and its rows stay.
"""

from collections.abc import Collection, Mapping, Sequence

from pydantic_core import to_json

from rerail.postgres import Executor, Query, Session, literal
from rerail.queries import Queries
from rerail.schemas.records import Dataset, Load
from rerail.schemas.tables import LoadedFile
from rerail.storage.heaps import DATA_SCHEMA, heap_name
from rerail.storage.table import Table
from rerail.storage.tags import FILE, LOAD

_sql = Queries("storage", "files")


async def loaded(database: Executor, dataset: int) -> dict[str, LoadedFile]:
    """The present record of each path, in the order of loading."""
    return {row["path"]: LoadedFile(**row) for row in await database.fetch(_sql.loaded, dataset)}


async def were_dropped_since(database: Executor, load: int) -> bool:
    """Whether the table that it wrote has been emptied since, other than by an expiry."""
    return bool(await database.fetchval(_sql.were_dropped_since, load))


async def standing(database: Executor, dataset: int) -> list[LoadedFile]:
    """Those, and the superseded ones."""
    return [LoadedFile(**row) for row in await database.fetch(_sql.standing, dataset)]


async def superseded(database: Executor, dataset: int, most: int | None) -> list[LoadedFile]:
    return [LoadedFile(**row) for row in await database.fetch(_sql.superseded, dataset, most)]


async def growth(
    database: Executor, dataset: int, numbers: Collection[int]
) -> dict[int, list[list[int]]]:
    """For each time that a file was loaded, the first row that was new, and when that arrived."""
    return dict(map(tuple, await database.fetch(_sql.growth, dataset, [*numbers])))


async def last_number(database: Executor, dataset: int) -> int:
    return int(await database.fetchval(_sql.last_number, dataset))


async def add(session: Session, load: Load, files: Sequence[LoadedFile]) -> None:
    """A load that owes nothing to earlier ones replaces the records of all their files."""
    await session.fetch(_sql.add, load.dataset_id, load.id, files, load.rebuild or load.is_whole)


async def withdraw(table: Table, numbers: Collection[int]) -> None:
    await table.session.fetch(_sql.withdraw, table.before.id, table.serial, [*numbers])


async def touch(session: Session, dataset: int, files: Sequence[LoadedFile]) -> None:
    """Note their new names and times, or that they are away."""
    await session.fetch(_sql.touch, dataset, files)


async def take_back(session: Session, load: Load, serial: int) -> None:
    if load.contract is None or load.contract.shape.origin or load.rebuild or load.is_whole:
        await session.fetch(_sql.take_back, load.dataset_id, load.id, serial)


async def bring_back(session: Session, load: Load) -> None:
    await session.fetch(_sql.bring_back, load.dataset_id, load.id)


async def unnumbered_loads(table: Table) -> dict[int, list[int]]:
    """The files of each load from format 1, whose rows carry the number 0."""
    return dict(map(tuple, await table.session.fetch(_sql.unnumbered_loads, table.before.id)))


def number_of_row(unnumbered: Mapping[int, Sequence[int]]) -> str:
    """An expression on `heap`. It is 0 where neither the row nor its load tells its file."""
    only_files = {load: numbers[0] for load, numbers in unnumbered.items() if len(numbers) == 1}
    if not only_files:
        return f"heap.{FILE}"
    return f"coalesce(nullif(heap.{FILE}, 0), {looked_up(only_files, f'heap.{LOAD}')})"


def looked_up(values: Mapping[int, int], key: str) -> str:
    """An expression for one of these values, or else 0."""
    return f"coalesce(({literal(to_json(values).decode())}::jsonb -> ({key})::text)::integer, 0)"


async def rows_of(table: Table, numbers: Collection[int]) -> str:
    """A condition on `heap`. The load narrows the search where the files have no index."""
    first = await table.session.fetchval(_sql.first_load, table.before.id, [*numbers])
    return f"(heap.{FILE} = any(array{[*numbers]}::integer[]) and heap.{LOAD} >= {first or 0})"


async def are_all_rows_numbered(database: Executor, dataset: Dataset) -> bool:
    # It names no column of a user's, so it is safe to keep prepared.
    heap = heap_name(dataset.heap or 0)
    return not await database.fetch(Query(f"select from only {heap} where {FILE} = 0 limit 1"))


async def have_rows_expired(database: Executor, dataset: int) -> bool:
    """Since the first of the files that count as loaded."""
    return bool(await database.fetch(_sql.expiries, dataset))


async def note_repeats(table: Table, pairs: str) -> None:
    """A merge leaves an equal row alone, so the row does not tell that another file has it too.

    `pairs` selects the number of a file, and that of one whose row it has repeated.
    """
    await table.session.execute(
        f"insert into {DATA_SCHEMA}.repeats"
        f" select {table.before.id}, number, array_agg(other)"
        f" from (select distinct * from ({pairs}) pairs (number, other)) it group by number"
    )


async def repeats(table: Table, numbers: Collection[int]) -> dict[int, list[int]]:
    """For those of these files that have repeated rows, whose these were."""
    return dict(map(tuple, await table.session.fetch(_sql.repeats, table.before.id, [*numbers])))
