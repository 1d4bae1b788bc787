"""What is known of the columns of the real tables that tests stand in for."""

import asyncio
from collections.abc import Collection, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

from rerail.postgres import quote
from rerail.schemas.errors import RerailError, StepError
from rerail.schemas.records import Dataset
from rerail.schemas.selects import Sql
from rerail.schemas.stages import SourceStage
from rerail.schemas.tables import VALID_FROM, Column
from rerail.storage.arrival import column_types
from rerail.workers.sandbox import Sandbox
from rerail.workers.sources.type_names import full_name
from rerail.workers.user_sql import BoundSql


@dataclass(frozen=True)
class Shape:
    types: Mapping[str, str | None] = field(default_factory=dict)  # None while a type is open
    is_complete: bool = False  # it has no other columns
    may_widen: Collection[str] = ()  # their types came from files, and the next could widen them

    @classmethod
    def of(cls, columns: Iterable[Column], *, is_complete: bool = True) -> "Shape":
        return cls({it.name: None if it.provisional else it.type for it in columns}, is_complete)

    def declaring(self, declared: Mapping[str, str]) -> "Shape":
        types = {**self.types, **{name: full_name(it) for name, it in declared.items()}}
        return Shape(types, self.is_complete, {*self.may_widen} - declared.keys())

    @property
    def no_rows(self) -> str:
        nulls = (f"null::{it or 'text'} as {quote(name)}" for name, it in self.types.items())
        return f"select {', '.join(nulls)} where false"


async def shapes_of(box: Sandbox, inputs: Collection[str]) -> dict[str, Shape]:
    """As they would be after a run of the local definitions, as far as that can be told."""
    own = [name for name in inputs if name in box.catalog.writers]
    upstream = box.upstream(own, lambda _: True)
    published = await box.published(upstream)
    outdated: set[str] = set()
    for name in upstream:
        reads = sql.relations.values() if (sql := box.select_of(name)) else ()
        is_edited = any(writer in box.edited for writer in box.catalog.writers[name])
        if is_edited or name not in published or not outdated.isdisjoint(reads):
            outdated.add(name)
    shapes = {name: await _outside(box, name) for name in inputs if name not in own}
    for name in box.upstream(own, outdated.__contains__):
        built = published.get(name)
        shape = (
            Shape.of(built.layout.columns, is_complete=name not in outdated) if built else Shape()
        )
        if isinstance(stage := box.catalog.stages.get(name), SourceStage):
            shape = await _of_source(box, stage, shape, built)
        elif name in outdated and (sql := box.select_of(name)):
            with suppress(StepError):  # it reads a column of which nothing is known
                shape = _as_stored(box, name, await _selected(box, sql, shapes))
        shapes[name] = shape
    return shapes


async def _outside(box: Sandbox, name: str) -> Shape:
    relation = quote(*name.split(".", 1))
    ((exists,),) = await box.session.select("select to_regclass($1) is not null", relation)
    return Shape(await column_types(box.session, relation), True) if exists else Shape()


async def _of_source(
    box: Sandbox, stage: SourceStage, shape: Shape, built: Dataset | None
) -> Shape:
    source = stage.definition
    if source.file and not built:
        from rerail.workers.unit_tests.files import sampled_shape  # Arrow is slow to import

        folder = Path(box.catalog.projects[stage.project].folder)
        with suppress(RerailError):
            sampled = await asyncio.to_thread(sampled_shape, source, folder)
            shape = _as_stored(box, stage.name, sampled)
    if source.file:
        shape = replace(shape, may_widen=shape.types.keys())
    return shape.declaring(source.columns)


async def _selected(box: Sandbox, sql: Sql, shapes: Mapping[str, Shape]) -> Shape:
    inputs = {name: shapes[name] for name in sql.relations.values()}
    async with box.attempt():
        _, columns = await box.view(BoundSql(sql, {n: it.no_rows for n, it in inputs.items()}))
    return Shape.of(columns, is_complete=all(it.is_complete for it in inputs.values()))


def _as_stored(box: Sandbox, name: str, shape: Shape) -> Shape:
    table = box.catalog.table(name)
    if table is None or table.table_strategy != "scd2" or VALID_FROM in shape.types:
        return shape
    from rerail.workers.writes.scd2.versioning import with_validity

    columns = [
        Column(name=n, type=it or "text", provisional=not it) for n, it in shape.types.items()
    ]
    return Shape.of(with_validity(table, columns), is_complete=shape.is_complete)
