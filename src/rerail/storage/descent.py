"""Follows rows from table to table by what runs have read, whatever the definitions say today."""

from collections.abc import Collection
from typing import NamedTuple

from rerail.postgres import Executor
from rerail.queries import Queries
from rerail.schemas.records import Dataset, DatasetKey, ExportedFile

_sql = Queries("storage", "descent")


class Descendant(NamedTuple):
    key: DatasetKey
    stage_id: str  # its writer
    has_rows: bool  # it has not been started afresh from other rows since
    paths: list[str]  # that an export has written since it first read them


class Trace(NamedTuple):
    """A span of positions in which a table or an export had some rows, or what was made of them."""

    dataset: Dataset
    stage_id: str | None  # its writer; None for the table that the rows come from
    since: int
    until: int | None  # the load that started it afresh from other rows
    is_end: bool  # a history, whose readers were not followed
    is_original: bool  # a history or a source has written it, so its rows exist nowhere else

    @property
    def is_kept(self) -> bool:
        """Among its present rows, or in its undo data."""
        is_stored = self.dataset.kind == "file" or self.dataset.heap is not None
        return is_stored and (self.until is None or self.until > self.dataset.pruned_to)


async def traces(
    database: Executor, tables: Collection[str], ends: Collection[str], at_home: Collection[Trace]
) -> list[Trace]:
    """Of these tables, outside branches. It goes no further than a history among `ends`.

    Both are ids. `at_home` are the traces in Rerail's own database, if this is another.
    """
    copied = [(it.dataset.id, it.since, it.until) for it in at_home if not it.is_end]
    rows = await database.fetch(_sql.traces, [*tables], [*ends], copied)
    return [Trace(Dataset(**dataset), *rest) for dataset, *rest in rows]


async def last_files(
    database: Executor, export: int, here: Collection[Trace], at_home: Collection[Trace]
) -> dict[int, ExportedFile]:
    """By step, the last file at each of an export's paths, if it was made from traced rows."""
    spans = [
        (it.dataset.id, is_copied, it.since, it.until)
        for is_copied, found in ((False, here), (True, at_home))
        for it in found
        if not it.is_end
    ]
    rows = await database.fetch(_sql.last_files, export, spans)
    return {step: ExportedFile(**file) for step, file in rows}


async def descendants(database: Executor, loads: Collection[int]) -> list[Descendant]:
    """What was made from the rows of these loads, in their database and outside branches."""
    rows = await database.fetch(_sql.descendants, [*loads])
    return [Descendant(DatasetKey(*row[:3]), *row[3:]) for row in map(tuple, rows)]


async def ancestors(
    records: Executor, home: Executor, reads: Collection[tuple[int, int, bool]]
) -> set[tuple[str, int]]:
    """The ids of the tables behind what was read, with their positions.

    Each read is of a dataset at a position, and says whether that was a copy from `home`.
    """
    found, copied = set(), [it[:2] for it in reads if it[2]]
    for database, starts in ((records, [it[:2] for it in reads if not it[2]]), (home, copied)):
        rows = await database.fetch(_sql.ancestors, *zip(*starts, strict=True)) if starts else []
        for dataset, position, is_copied, table in rows:
            if is_copied:
                copied.append((dataset, position))
            else:
                found.add((table, position))
    return found
