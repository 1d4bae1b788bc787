"""What a render sees of the database, and the answers to its queries."""

import re
from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractAsyncContextManager, nullcontext
from dataclasses import dataclass, field
from functools import cached_property

from rerail.postgres import Session
from rerail.schemas.catalog import Catalog
from rerail.schemas.dbt import DbtProject
from rerail.schemas.dbt_calls import Answer
from rerail.schemas.errors import StepError
from rerail.schemas.records import Dataset
from rerail.schemas.selects import Place, Sql
from rerail.storage import changesets, datasets
from rerail.storage.rows import all_rows
from rerail.workers.dbt import catalogs, storage_lookups
from rerail.workers.dbt.binding import RenderedSql, bind
from rerail.workers.dbt.catalogs import Shown
from rerail.workers.user_sql import BoundSql
from rerail.workers.volatility import calls_volatile_function

_OPENINGS = ("select", "with", "values", "table", "(")
_ESCAPES = {"b": "\b", "f": "\f", "n": "\n", "r": "\r", "t": "\t", "v": "\v"}


@dataclass
class Sight:
    session: Session
    catalog: Catalog
    project: DbtProject
    place: Place  # of the node
    inputs: Mapping[str, Dataset]  # by stage
    own: str | None = None  # the stage that `this` stands for
    this: Dataset | None = None  # its table. Without it, the node renders as for its first run
    replaced: Dataset | None = None  # its table, if that is there but its rows may not be read
    guard: Callable[[Sql], AbstractAsyncContextManager[None]] | None = None  # against hidden inputs
    is_volatile: bool = field(default=False, init=False)  # as far as its queries tell
    reads_this: bool = field(default=False, init=False)

    @cached_property
    def tables(self) -> dict[str, Dataset]:
        return {**self.inputs, **({self.own: self.this} if self.own and self.this else {})}

    @cached_property
    def known(self) -> dict[str, Shown | None]:
        """Its inputs and its own table, by dbt's names."""
        return {
            name: Shown(self._kind(stage), it.layout.columns)
            if (it := self.tables.get(stage, self.replaced if stage == self.own else None))
            else None
            for name, stage in self.project.relations.items()
            if stage in self.inputs or stage == self.own
        }

    def bind(self, text: str, files: Sequence[tuple[str, str]] = ()) -> RenderedSql:
        """Its `relations` name stages that are among `tables`."""
        return self._bind(text, self.project.relations, files)

    def bound(self, sql: RenderedSql) -> BoundSql:
        return BoundSql(sql, {name: all_rows(self.tables[name]) for name in sql.reads})

    async def answer(self, text: str, changeset: str | None = None) -> Answer:
        """A failed query is the render's to deal with, and leaves the transaction usable."""
        await self.session.execute("savepoint render")
        try:
            answer = await self._answer(text, changeset)
        except StepError as error:
            answer = Answer(columns=[], rows=[], error=str(error).removeprefix(f"{self.place}: "))
        await self.session.execute("rollback to render; release render")
        return answer

    async def _answer(self, text: str, changeset: str | None) -> Answer:
        sql = self._bind(text, self.project.relations | catalogs.NAMES, ((self.place.file, ""),))
        if sql.opening not in _OPENINGS:
            raise StepError(
                f"A render may only read, but this one runs a statement that starts with "
                f"{sql.opening.upper()}. Move that to a hook, or to a task of a process."
            )
        storage_lookups.refuse_in_render(sql, self.project.relations)
        one = catalogs.one_relation_asked_by(text)
        rows = {name: all_rows(self.tables[name]) for name in sql.reads if name in self.tables}
        asked = [name for name in sql.reads if name not in rows]
        self.is_volatile |= sql.reads_clock or sql.reads_unmanaged
        # A view is not made again for new rows, but SQL that is rendered from them has to be.
        self.is_volatile |= bool(rows and self.own and self._kind(self.own) == "view")
        self.is_volatile |= bool(asked) and one not in self.known
        self.reads_this |= one is not None and self.project.relations.get(one) == self.own
        for name in asked:
            shown = (
                {one: self.known[one]}
                if one and one in self.known
                else await self._all_shown(changeset)
            )
            rows[name] = await catalogs.rows_of(
                self.session, name, shown, self.project.database, is_all_asked=one in self.known
            )
        async with self.guard(sql) if self.guard and not asked else nullcontext():
            return await self._result(sql, BoundSql(sql, rows), asks_catalog=bool(asked))

    async def _result(self, sql: RenderedSql, bound: BoundSql, *, asks_catalog: bool) -> Answer:
        with bound.blamed(is_whole_statement=True):
            columns = await self.session.describe(bound.text)
        with bound.blamed():
            if not (self.is_volatile or asks_catalog):
                await self.session.execute(
                    f"create temporary view result as select from ({bound.text}) it"
                )
                self.is_volatile = await calls_volatile_function(self.session)
            if sql.reads_unmanaged or self.is_volatile:  # a view or a function may read its inputs
                await changesets.align_views(self.session, self.inputs.values())
            await self.session.execute("set local transaction_read_only = on")
            return Answer(columns=columns, rows=await self._texts(bound.text))

    async def _texts(self, select: str) -> list[list[str | None]]:
        chunks: list[bytes] = []

        async def keep(chunk: bytes) -> None:
            chunks.append(chunk)

        await self.session.connection.copy_from_query(select, output=keep)
        lines = b"".join(chunks).decode().split("\n")[:-1]
        return [[*map(_unescaped, line.split("\t"))] for line in lines]

    def _bind(
        self, text: str, names: Mapping[str, str], files: Sequence[tuple[str, str]]
    ) -> RenderedSql:
        sql = bind(text, self.place, names, self.project.database, files)
        self.reads_this |= self.own in sql.reads
        for stage in sql.reads:
            if stage in self.tables or stage in catalogs.NAMES:
                continue
            if stage == self.own:
                raise StepError(
                    f"{self.place}: It reads its own table, which is being built afresh."
                )
            model = stage.partition(".")[2]
            raise StepError(
                f"{self.place}: It reads {stage} without a `ref` or a `source`, so it would not "
                f"wait for that. Add a line such as: -- depends_on: {{{{ ref('{model}') }}}}"
            )
        return sql

    async def _all_shown(self, changeset: str | None) -> dict[str, Shown | None]:
        """Also the project's other tables, as far as they are published or this run's own."""
        branch, others = self.catalog.branch, dict[str, Shown | None]()
        found = await datasets.visible(self.session, changeset, branch.name if branch else None)
        by_id = {it.definition_id: it for it in found}
        for name, stage in self.project.relations.items():
            if (table := by_id.get(self.catalog.id_of(stage))) is None:
                others[name] = None
            else:
                is_as_published = table.view == name and table.changeset != changeset
                columns = None if is_as_published else table.layout.columns
                others[name] = Shown(self._kind(stage), columns)
        return others | self.known

    def _kind(self, stage: str) -> str:
        found = self.catalog.stages.get(stage)
        is_view = found and found.kind == "model" and found.node.materialization == "view"
        return "view" if is_view else "table"


def _unescaped(text: str) -> str | None:
    if text == r"\N":
        return None
    return re.sub(r"\\(.)", lambda it: _ESCAPES.get(it[1], it[1]), text)
