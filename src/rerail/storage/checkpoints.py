"""A table as it was just before one of its loads, so that later ones can be made again."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

from pydantic import JsonValue

from rerail.postgres import Executor
from rerail.queries import Queries
from rerail.schemas.records import Dataset, Load
from rerail.schemas.retractions import FileVersion
from rerail.schemas.tables import Column, Layout
from rerail.storage import heaps
from rerail.storage.columns import converted
from rerail.storage.table import Table
from rerail.storage.tags import FILE, LOAD, REMOVED_BY

_sql = Queries("storage", "checkpoints")


@dataclass(frozen=True)
class Checkpoint:
    dataset: Dataset
    start: int  # the first load after it. With 0 it is the table's beginning
    later: Sequence[Load]  # that stand, from that one on
    state: dict[str, JsonValue]  # that the run before them left

    @classmethod
    async def before(cls, database: Executor, dataset: Dataset, start: int) -> Self:
        later = await loads_from(database, dataset.id, start)
        state = await database.fetchval(_sql.state_before, dataset.id, start)
        return cls(dataset, start, later, state or {})

    @property
    def is_overwritten(self) -> bool:
        """Whether no row or column has come down from it."""
        return not self.start or any(it.is_whole or it.rebuild for it in self.later)

    @property
    def columns(self) -> tuple[Column, ...]:
        layouts = (it.layout_before for it in self.later if it.layout_before)
        return next(layouts, self.dataset.layout).columns if self.start else ()

    @property
    def has_undo_data(self) -> bool:
        """Whether all is kept that later loads have taken out."""
        return all(
            it.id > self.dataset.pruned_to and it.contract is not None
            for it in self.later
            if it.changed and (it.counts.updated or it.counts.deleted or not it.counts)
        )

    async def taken_out(self, table: Table, layout: Layout) -> list[str]:
        """SELECTs of the rows that later loads have taken out, with `FILE` and `LOAD`."""
        removers = f"{REMOVED_BY} = any(array{[it.id for it in self.later]}::bigint[])"
        selects = []
        for kept in await heaps.removed_rows(table.session, {it.undo or 0 for it in self.later}):
            file = FILE if any(it.name == FILE for it in kept.columns) else f"0 as {FILE}"
            values = converted(layout, kept.columns, "heap", file, LOAD)
            selects.append(f"select {values} from only {kept.name} heap where {removers}")
        return selects

    async def rewind_tombstones(self, table: Table, writer: str) -> None:
        """Leave those that stood then."""
        arguments = table.before.id, writer, self.start, table.serial
        removed = await table.session.fetch(_sql.remove_tombstones, *arguments)
        table.has_new_tombstones |= bool(removed)
        await self.restore_tombstones(table, writer)

    async def restore_tombstones(self, table: Table, writer: str) -> None:
        """Those that stood then, and that a later load or this one has cleared."""
        arguments = table.before.id, writer, self.start, table.serial
        restored = await table.session.fetch(_sql.restore_tombstones, *arguments)
        table.has_new_tombstones |= bool(restored)


class SourceLoad(NamedTuple):
    source_id: str
    scope: str
    load: int


async def forget_own_tombstones(table: Table) -> None:
    await table.session.fetch(_sql.forget_own_tombstones, table.before.id, table.serial)


async def loads_from(database: Executor, dataset: int, start: int) -> list[Load]:
    return [Load(**load) for (load,) in await database.fetch(_sql.loads_from, dataset, start)]


async def file_versions(database: Executor, dataset: int) -> list[FileVersion]:
    """Of all the loads that stand, in their order."""
    return [FileVersion(**row) for row in await database.fetch(_sql.file_versions, dataset)]


async def source_loads(
    database: Executor, execution: int, steps: Collection[int]
) -> list[SourceLoad]:
    """Its `steps` also find the loads that another execution has taken over from it."""
    return [
        SourceLoad(*row) for row in await database.fetch(_sql.source_loads, execution, [*steps])
    ]


async def executions_of(database: Executor, loads: Collection[int]) -> list[int]:
    return [id_ for (id_,) in await database.fetch(_sql.executions_of, [*loads])]


async def beside(database: Executor, loads: Collection[int]) -> list[int]:
    """The other loads of the runs that made these."""
    return [id_ for (id_,) in await database.fetch(_sql.beside, [*loads])]
