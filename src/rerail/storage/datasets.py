"""What is on record about each table or export: its loads, files and physical tables."""

from collections.abc import Collection, Mapping, Sequence
from datetime import datetime
from typing import NamedTuple

from rerail.postgres import Executor, Query, Record, Session
from rerail.queries import Queries
from rerail.schemas.catalog import Catalog
from rerail.schemas.records import Dataset, DatasetKey, ExportedFile, Load
from rerail.schemas.tables import Layout
from rerail.storage import rows

_sql = Queries("storage", "datasets")

AS_PUBLISHED = _sql.as_published  # for a connection that is no `Session`


class Surroundings(NamedTuple):
    is_only: bool  # no other load stands
    has_later: bool  # a later load that changed the table stands
    layout: Layout | None  # to go back to, if it is not the present one
    switch: Load | None  # the load or its last redo, if that left the earlier rows as they were


class Mark(NamedTuple):
    """What can be told of a dataset without a survey."""

    definition_id: str
    kind: str
    revision: int  # it differs after any change to the dataset
    rows: int | None
    held_by: int | None
    may_warn: bool  # one of its checks has found a problem, in these rows or in others


async def by_id(database: Executor, ids: Collection[int]) -> dict[int, Dataset]:
    return {row["id"]: Dataset(**row) for (row,) in await database.fetch(_sql.by_id, list(ids))}


async def built(database: Executor, catalog: Catalog, names: Collection[str]) -> set[str]:
    """Those that have a published table in their project's own schema."""
    by_id = {catalog.id_of(name): name for name in names}
    return {by_id[id_] for (id_,) in await database.fetch(_sql.built, list(by_id))}


async def with_tables(database: Executor) -> set[str]:
    """The ids of the definitions that have one there, even if it is empty or they are gone."""
    return {id_ for (id_,) in await database.fetch(_sql.with_tables)}


async def by_key(database: Executor, key: DatasetKey) -> Dataset | None:
    found = await database.fetchval(_sql.by_key, *key)
    return Dataset(**found) if found else None


async def lock(session: Session, key: DatasetKey) -> tuple[Dataset, int]:
    """One that exists, with the serial that its next load takes."""
    ((found, serial),) = await session.fetch(_sql.lock, *key)
    return Dataset(**found), serial


async def misnamed(database: Executor, names: Mapping[str, Sequence[str]]) -> list[DatasetKey]:
    """`names` has the name and the published name of each id."""
    return [DatasetKey(*row) for row in await database.fetch(_sql.misnamed, names)]


async def rename(session: Session, dataset: Dataset) -> None:
    await session.fetch(_sql.rename, dataset.id, dataset.name, dataset.view)


async def rows_of(database: Executor, dataset: Dataset, stage_id: str) -> int:
    # It names no column of a user's, so it is safe to keep prepared.
    bare = dataset.model_copy(update={"layout": Layout()})
    own = rows.written_by(dataset, [stage_id])
    count = Query(f"select count(*) from {rows.relation(bare)} heap where {own}")
    return int(await database.fetchval(count))


async def horizons(
    database: Executor, ids: Collection[int], as_of: datetime, active: Collection[int]
) -> dict[int, int]:
    """For each dataset, the newest load that can no longer be undone."""
    return {r[0]: r[1] for r in await database.fetch(_sql.horizons, list(ids), as_of, active)}


async def next_serial(session: Session) -> int:
    return int(await session.fetchval(_sql.next_serial))


async def surroundings(
    database: Executor, load: Load, also_undone: Collection[int] = ()
) -> Surroundings:
    (row,) = await database.fetch(_sql.surroundings, load.dataset_id, load.id, also_undone)
    return Surroundings(
        row["is_only"],
        row["has_later"],
        row["layout"] and Layout(**row["layout"]),
        row["switch"] and Load(**row["switch"]),
    )


async def load_by_id(database: Executor, load: int) -> Load:
    return Load(**await database.fetchval(_sql.load, load))


async def layout_before(database: Executor, dataset: int, serial: int) -> Layout | None:
    """None if it has not changed since."""
    found = await database.fetchval(_sql.layout_before, dataset, serial)
    return Layout(**found) if found else None


async def writer(session: Session, load: int) -> str | None:
    """Its id. None for a load of a virtual table, which is not on record."""
    stage: str | None = await session.fetchval(_sql.writer, load)
    return stage


async def exported_files(
    database: Executor, dataset: int, after: int, up_to: int, undone: Collection[int] = ()
) -> list[tuple[int, ExportedFile]]:
    """The step and the file of each standing load in this range, and of the `undone` ones."""
    found = await database.fetch(_sql.exported_files, dataset, after, up_to, undone)
    return [(row["step_id"], ExportedFile(**row["file"])) for row in found]


async def last_export(database: Executor, dataset: int, path: str) -> int | None:
    """The step of the newest standing load that wrote this path."""
    found = await database.fetch(_sql.last_export, dataset, path)
    return found[0]["step_id"] if found else None


async def steps_that_gave(database: Executor, dataset: Dataset, stage_id: str) -> list[int]:
    """Of one writer, those whose result is the rows at the dataset's position."""
    found = await database.fetch(_sql.steps_that_gave, dataset.id, stage_id, dataset.position)
    return [step for (step,) in found]


async def note_earlier_file(database: Executor, step: int, digest: str | None) -> None:
    await database.fetch(_sql.note_earlier_file, step, digest)


async def status(
    database: Executor,
    as_of: datetime,
    active: Collection[int],
    definition_id: str | None = None,
    *,
    schemas: Sequence[str] | None = None,
) -> list[Record]:
    """By default, of the projects' own schemas."""
    return await database.fetch(_sql.status, as_of, active, definition_id, schemas)


async def row_counts(database: Executor) -> list[Record]:
    return await database.fetch(_sql.row_counts)


async def marks(database: Executor, active: Collection[int]) -> list[Mark]:
    """Of those in the projects' own schemas."""
    return [Mark(*row) for row in await database.fetch(_sql.marks, "", active)]


async def last_undo(database: Executor) -> int:
    """Its serial."""
    return int(await database.fetchval(_sql.last_undo))


async def undo_bytes(database: Executor) -> int:
    return int(await database.fetchval(_sql.undo_bytes))


def time_of_load(load: int | None) -> str:
    """An expression: when its transaction began. None stands for the present one."""
    began = f"(select began_at from rerail_data.loads where id = {load})"
    return "now()" if load is None else f"coalesce({began}, now())"


async def visible(database: Executor, changeset: str | None, branch: str | None) -> list[Dataset]:
    """Production's published tables, and after those what a branch and a changeset have built."""
    return [Dataset(**row) for (row,) in await database.fetch(_sql.visible, changeset, branch)]
