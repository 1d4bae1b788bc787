"""Each version of a table's rows that readers have seen, as far back as undo data is kept."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import AsyncIterator, Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from typing import NamedTuple

from rerail.postgres import Session, quote
from rerail.queries import Queries
from rerail.schemas.blame import RowVersion
from rerail.schemas.errors import UsageError
from rerail.schemas.records import Dataset
from rerail.storage import heaps, past
from rerail.storage.columns import converted, json_cells, row_text
from rerail.storage.heaps import heap_name
from rerail.storage.tags import FILE, LOAD, REMOVED_BY, SINCE

_sql = Queries("storage", "past")

MOST_VERSIONS = 10_000


class _Era(NamedTuple):
    """The positions through which a table had one heap."""

    first: int
    table: Dataset  # at the last of them
    is_continued: bool  # its rows may be older than it


class _Origin(NamedTuple):
    execution: int
    at: datetime
    file: str | None


@dataclass(frozen=True)
class _Stay:
    """A stored row, and the publications in which it showed, by their places in the log."""

    start: int
    end: int
    content: str
    tags: tuple[int, int]  # its load and its file
    columns: Sequence[str]
    cells: Sequence[str]


async def versions(session: Session, table: Dataset, where: str) -> list[RowVersion]:
    """Oldest first. `table` is as published, and `where` is a user's condition on its columns."""
    ((positions, commit_ids),) = await session.fetch(_sql.published_positions, table.id)
    floor = min(max(table.pruned_to, table.undos_pruned_to), table.position)
    stays: list[_Stay] = []
    async for era in _eras(session, table, floor):
        stays += await _stays(session, era, table, where, floor, positions)
        if len(stays) > MOST_VERSIONS:
            raise UsageError(f"More than {MOST_VERSIONS:,} versions match. Narrow the condition.")
    origins = await _origins(session, table, {stay.tags for stay in stays})
    stays = _joined(stays, origins)
    wanted = {commit_ids[it] for s in stays for it in (s.start, s.end) if it < len(commit_ids)}
    commits = {id_: (by, at) for id_, by, at in await session.fetch(_sql.commits, [*wanted])}

    def version(stay: _Stay) -> RowVersion:
        origin = origins[stay.tags]
        execution, at = commits.get(commit_ids[stay.start], origin[:2])  # format 1 logged none
        removed = commits[commit_ids[stay.end]] if stay.end < len(commit_ids) else (None, None)
        return RowVersion(
            cells=dict(zip(stay.columns, stay.cells, strict=True)),
            execution=execution,
            at=at,
            file=origin.file,
            removed_by=removed[0],
            removed_at=removed[1],
        )

    return [*map(version, stays)]


async def _eras(session: Session, table: Dataset, floor: int) -> AsyncIterator[_Era]:
    first, is_continued = 0, True
    for switch, before, is_undo in await session.fetch(
        _sql.heap_switches, table.id, floor, table.position
    ):
        if switch > floor and before:
            yield _Era(first, await past.at_position(session, table.id, before), is_continued)
        first, is_continued = switch, switch <= floor and not is_undo
    yield _Era(first, table, is_continued)


async def _stays(
    session: Session, era: _Era, present: Dataset, where: str, floor: int, positions: Sequence[int]
) -> list[_Stay]:
    heap, last, layout = era.table.heap or 0, era.table.position, era.table.layout
    start = 0 if era.is_continued else era.first
    end = bisect_left(positions, last + 1)
    stays = []
    for place in [
        *await heaps.described(session, [heap_name(heap)]),
        *await heaps.removed_rows(session, [heap]),
    ]:
        names = {column.name for column in place.columns}
        if SINCE not in names:  # it is from format 1, and so from before the floor
            continue
        own = [it for it in place.columns if it.name in layout.names]
        seen = f"select {converted(present.layout, own, 'stored')}"
        content = row_text([*present.layout.names], quote(present.view.partition(".")[2]))
        for since, removed_by, load, file, cells, text in await session.select(
            f"select stored.{SINCE}, stored.{REMOVED_BY}, stored.{LOAD}, stored.{FILE},"
            f" {json_cells(layout, 'stored')}, matching.content"
            f" from only {place.name} stored, lateral ("
            f"  select {content} as content from ({seen}) {quote(present.view.partition('.')[2])}"
            f"  where (\n{where}\n)"
            f" ) matching where stored.{SINCE} <= {last}"
            f" and stored.{REMOVED_BY} > {max(floor, era.first)} limit {MOST_VERSIONS + 1}"
        ):
            shown = bisect_left(positions, max(since, start))
            hidden = min(bisect_left(positions, removed_by), end)
            if shown < hidden:
                stays.append(_Stay(shown, hidden, text, (load, file), layout.names, cells))
    return stays


async def _origins(
    session: Session, table: Dataset, tags: Iterable[tuple[int, int]]
) -> dict[tuple[int, int], _Origin]:
    loads, files = [*zip(*tags, strict=True)] or ((), ())
    rows = await session.fetch(_sql.origins, table.id, loads, files)
    return {(load, file): _Origin(*origin) for load, file, *origin in rows}


def _joined(stays: Iterable[_Stay], origins: dict[tuple[int, int], _Origin]) -> list[_Stay]:
    """A row that a commit wrote again, the same and from the same file, has no new version."""
    joined: list[_Stay] = []
    by_end: dict[tuple[int, str, str | None], list[int]] = defaultdict(list)
    for stay in sorted(stays, key=lambda it: (it.start, it.cells, it.end)):
        identity = stay.content, origins[stay.tags].file
        if earlier := by_end[stay.start, *identity]:
            index = earlier.pop()
            joined[index] = replace(stay, start=joined[index].start, tags=joined[index].tags)
        else:
            index = len(joined)
            joined.append(stay)
        by_end[stay.end, *identity].append(index)
    return joined
