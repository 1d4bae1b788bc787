"""A transaction in which definitions that are not applied can be tried. It is rolled back."""

import json
from collections.abc import AsyncIterator, Callable, Collection, Iterable, Mapping
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from graphlib import TopologicalSorter
from itertools import count

import asyncpg

from rerail.ledger import migrate
from rerail.postgres import TRANSIENT_ERRORS, Database, Session, describe_error, literal
from rerail.schemas.addresses import Addresses
from rerail.schemas.catalog import Catalog
from rerail.schemas.errors import StepError
from rerail.schemas.records import Dataset
from rerail.schemas.selects import Sql
from rerail.schemas.tables import Column
from rerail.storage import surveys
from rerail.storage.arrival import column_types
from rerail.storage.columns import check_names
from rerail.workers.user_sql import BoundSql

_BEGIN = (
    "begin isolation level repeatable read;"
    "set local client_connection_check_interval = '250ms';"
    "select set_config('search_path', concat_ws("
    "', ', nullif(current_setting('search_path'), ''), 'rerail_functions'), true)"
)


@dataclass(frozen=True)
class Sandbox:
    session: Session
    catalog: Catalog  # of the local files
    edited: Collection[str]  # the stages that they define otherwise than what is applied
    is_installed: bool  # the database has Rerail's tables
    serials: "count[int]" = field(default_factory=count)  # for the names of temporary relations

    async def published(self, names: Collection[str]) -> dict[str, Dataset]:
        """Those that have a table in their project's own schema."""
        if not self.is_installed:
            return {}
        names = [name for name in names if not self.catalog.is_virtual(name)]
        survey = await surveys.survey(self.session, Addresses(self.catalog, None), [], names)
        return {name: dataset for name in names if (dataset := survey.input(name))}

    def select_of(self, table: str) -> Sql | None:
        """If one SELECT gives all its rows."""
        writers = [self.catalog.stages[it] for it in self.catalog.writers.get(table, ())]
        return writers[0].selects.get(table) if len(writers) == 1 else None

    def upstream(self, tables: Iterable[str], goes_through: Callable[[str], bool]) -> list[str]:
        """These, and what their SELECTs read as far as it `goes_through`. Inputs come first."""
        reads: dict[str, list[str]] = {}
        pending = [*tables]
        while pending:
            if (table := pending.pop()) not in reads:
                sql = self.select_of(table) if goes_through(table) else None
                reads[table] = [*sql.relations.values()] if sql else []
                pending += reads[table]
        return [*TopologicalSorter(reads).static_order()]

    async def view(self, sql: BoundSql) -> tuple[str, tuple[Column, ...]]:
        """Its name and its exact columns. No row is computed."""
        await self.describe(sql)
        name = f"pg_temp.rerail_view_{next(self.serials)}"
        with sql.blamed():
            await self.session.execute(f"create view {name} as {sql.text}")
        types = await column_types(self.session, name)
        return name, tuple(Column(name=column, type=type_) for column, type_ in types.items())

    async def describe(self, sql: BoundSql) -> list[tuple[str, int]]:
        with sql.blamed(is_whole_statement=True):
            described = await self.session.describe(sql.text)
        check_names([name for name, _ in described])
        return described

    @asynccontextmanager
    async def attempt(self) -> AsyncIterator[None]:
        """The block leaves nothing behind: no relation, setting or lock."""
        await self.session.execute("savepoint attempt")
        try:
            yield
        except Exception:
            if not self.session.connection.is_closed():
                await self.session.execute("rollback to attempt; release attempt")
            raise
        await self.session.execute("rollback to attempt; release attempt")

    async def before_users_sql(self, params: Mapping[str, str]) -> None:
        """Read-only, since a rollback would not take back all, such as a step of a sequence."""
        await self.session.execute(
            f"set local rerail.params = {literal(json.dumps(params))};"
            "set local transaction_read_only = on"
        )


@asynccontextmanager
async def sandbox(
    url: str, catalog: Catalog, edited: Collection[str], *, is_installed: bool
) -> AsyncIterator[Sandbox]:
    # A connection of its own, since users' SQL can leave settings and locks on one.
    async with (
        Database(url, size=1) as database,
        database.transaction(_BEGIN, may_idle=True) as session,
    ):
        try:
            selects = (sql for stage in catalog.stages.values() for sql in stage.selects.values())
            if not is_installed and any(sql.params != () for sql in selects):
                await migrate.create_data_schema(session)  # it comes with param()
            yield Sandbox(session, catalog, edited, is_installed)
        except TRANSIENT_ERRORS:
            raise
        except asyncpg.PostgresError as error:  # such as a privilege that the role lacks
            raise StepError(describe_error(error)) from None
        await session.execute("rollback; begin")
