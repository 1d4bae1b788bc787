"""Chooses the writer for an export's format."""

from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from pathlib import Path, PurePath

from rerail.postgres import Session
from rerail.schemas.definitions import Export
from rerail.schemas.errors import StepError
from rerail.schemas.tables import Column
from rerail.workers.exports.delimited import write_delimited

Writer = Callable[[Session, str, Sequence[Column], Path, Export], Awaitable[int]]

_WRITERS: dict[str, Writer] = {
    ".csv": partial(write_delimited, delimiter=","),
    ".tsv": partial(write_delimited, delimiter="\t"),
}


async def write_rows(
    session: Session, relation: str, columns: Sequence[Column], path: Path, export: Export
) -> int:
    """Stream `columns` of the SQL `relation` to `path`; how many rows there were.

    `path` may be a temporary name: the ending of `export.file` gives the format.
    """
    writer = _WRITERS.get(PurePath(export.file).suffix.lower())
    if writer is None:
        raise StepError(f"Cannot write {export.file}: end its name in {' or '.join(_WRITERS)}.")
    return await writer(session, relation, columns, path, export)
