"""The files that a source has loaded. A row knows its load, and its file's number within that."""

from collections.abc import Sequence

from rerail.postgres import Executor, Session
from rerail.queries import Queries
from rerail.schemas.records import Load
from rerail.schemas.tables import LoadedFile

_sql = Queries("storage", "files")


async def loaded(database: Executor, dataset: int) -> dict[str, LoadedFile]:
    """The present record of each path, in the order of loading."""
    return {row["path"]: LoadedFile(**row) for row in await database.fetch(_sql.loaded, dataset)}


async def add(session: Session, load: Load, files: Sequence[LoadedFile]) -> None:
    """A load that owes nothing to earlier ones replaces the records of all their files."""
    await session.fetch(_sql.add, load.dataset_id, load.id, files, load.rebuild or load.is_whole)


async def touch(session: Session, dataset: int, files: Sequence[LoadedFile]) -> None:
    await session.fetch(_sql.touch, dataset, files)


async def take_back(session: Session, load: Load, serial: int) -> None:
    if load.contract is None or load.contract.shape.origin or load.rebuild or load.is_whole:
        await session.fetch(_sql.take_back, load.dataset_id, load.id, serial)
