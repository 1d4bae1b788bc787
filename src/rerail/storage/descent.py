"""Follows rows from table to table by what runs have read, whatever the definitions say today."""

from collections.abc import Collection
from typing import NamedTuple

from rerail.postgres import Executor
from rerail.queries import Queries
from rerail.schemas.records import DatasetKey

_sql = Queries("storage", "descent")


class Descendant(NamedTuple):
    key: DatasetKey
    stage_id: str  # its writer
    has_rows: bool  # it has not been started afresh from other rows since
    paths: list[str]  # that an export has written since it first read them


async def descendants(database: Executor, loads: Collection[int]) -> list[Descendant]:
    """The tables and exports that were made from the rows of these loads, in their database."""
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
