"""Each version of a table's rows that readers have seen, as far back as undo data is kept."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import AsyncIterator, Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from functools import partial
from typing import NamedTuple

import asyncpg

from rerail.postgres import Session, literal, quote
from rerail.queries import Queries
from rerail.schemas.blame import RowVersion
from rerail.schemas.errors import UsageError
from rerail.schemas.records import Dataset
from rerail.schemas.tables import Column, Layout
from rerail.storage import heaps, past
from rerail.storage.columns import converted, json_cells
from rerail.storage.heaps import heap_name
from rerail.storage.tags import FILE, LOAD, REMOVED_BY, SINCE

_sql = Queries("storage", "past")

MOST_VERSIONS = 10_000

_Content = frozenset[tuple[str, str]]  # the values that are not NULL, each with its column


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
    content: _Content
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
        stored = {column.name: column for column in place.columns}
        if SINCE not in stored:  # it is from format 1, and so from before the floor
            continue
        own = Layout(columns=[stored[name] for name in layout.names if name in stored])
        among = f"stored.{SINCE} <= {last} and stored.{REMOVED_BY} > {max(floor, era.first)}"
        select = partial(_matching, place.name, own, present, where, among)
        try:
            async with session.savepoint():
                rows = await session.select(select(are_all_castable=True))
        except asyncpg.DataError:  # as after the rollback of a load that had widened a type
            rows = await session.select(select(are_all_castable=False))
        for since, removed_by, load, file, cells, texts in rows:
            shown = bisect_left(positions, max(since, start))
            hidden = min(bisect_left(positions, removed_by), end)
            if shown < hidden:
                content = _content(zip(own.names, cells, strict=True), present, texts)
                stays.append(_Stay(shown, hidden, content, (load, file), own.names, cells))
    return stays


def _matching(
    place: str,
    own: Layout,
    present: Dataset,
    where: str,
    among: str,
    *,
    are_all_castable: bool,
) -> str:
    """Each row's tags, its cells, and its values as the present columns hold them, as text."""
    types = {} if are_all_castable else {it.name: it.type for it in present.layout.columns}
    values = ", ".join(_if_castable(it, types.get(it.name, it.type)) for it in own.columns)
    seen = f"select {converted(present.layout, own.columns, 'it')} from (select {values}) it"
    name = quote(present.view.partition(".")[2])
    texts = ", ".join(f"{name}.{quote(it)}::text" for it in present.layout.names)
    return (
        # Rows that a promote has moved here were put in before the load that they count as.
        f"select greatest(stored.{SINCE}, stored.{LOAD}), stored.{REMOVED_BY},"
        f" stored.{LOAD}, stored.{FILE},"
        f" {json_cells(own, 'stored')}, matching.texts from only {place} stored, lateral ("
        f"  select array[{texts}] as texts from ({seen}) {name} where (\n{where}\n)"
        f" ) matching where {among} limit {MOST_VERSIONS + 1}"
    )


def _if_castable(column: Column, type_: str) -> str:
    """A stored value, or NULL if it is none of that type."""
    name = quote(column.name)
    if column.type == type_:
        return f"stored.{name}"
    cast = f"select from rerail_data.places(array[stored.{name}::text], {literal(type_)})"
    return f"case when exists ({cast}) then stored.{name} end as {name}"


def _content(
    cells: Iterable[tuple[str, str]], present: Dataset, texts: Sequence[str | None]
) -> _Content:
    """In the present types where they can hold it, so that a new type makes no new version."""
    held = dict(zip(present.layout.names, texts, strict=True))
    return frozenset((name, held.get(name) or cell) for name, cell in cells if cell != "null")


async def _origins(
    session: Session, table: Dataset, tags: Iterable[tuple[int, int]]
) -> dict[tuple[int, int], _Origin]:
    loads, files = [*zip(*tags, strict=True)] or ((), ())
    rows = await session.fetch(_sql.origins, table.id, loads, files)
    return {(load, file): _Origin(*origin) for load, file, *origin in rows}


def _joined(stays: Iterable[_Stay], origins: dict[tuple[int, int], _Origin]) -> list[_Stay]:
    """A row that a commit wrote again, the same and from the same file, has no new version."""
    joined: list[_Stay] = []
    by_end: dict[tuple[int, _Content, str | None], list[int]] = defaultdict(list)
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
