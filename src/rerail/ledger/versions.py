"""Applied definitions. A version never changes, so it may be kept in memory."""

from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from typing import NamedTuple

from rerail.ledger import destinations, schedules
from rerail.postgres import Database, Executor, Session, quote
from rerail.queries import Queries
from rerail.schemas.catalog import CONSOLE_PROJECT, Catalog
from rerail.schemas.project_files import ProjectFiles

_sql = Queries("ledger", "versions")
_KEPT_IN_MEMORY = 8


class Versions:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._catalogs: dict[int, Catalog] = {}

    async def catalog(self, version: int | None, on: Executor | None = None) -> Catalog:
        if version is None:
            return Catalog()
        catalog = self._catalogs.pop(version, None) or Catalog.model_validate_json(
            await (on or self._database).fetchval(_sql.catalog, version)
        )
        self._catalogs[version] = catalog
        if len(self._catalogs) > _KEPT_IN_MEMORY:
            del self._catalogs[next(iter(self._catalogs))]
        return catalog

    async def latest(self, on: Executor | None = None) -> tuple[int | None, Catalog]:
        version = await (on or self._database).fetchval(_sql.latest)
        return version, await self.catalog(version, on)

    async def revise(self, change: Callable[[Catalog], Catalog]) -> tuple[int, bool]:
        """Store what `change` makes of the latest catalog: its version, and whether it is new."""
        async with self.revision() as revision:
            return await revision.store(change(revision.before))

    @asynccontextmanager
    async def revision(self) -> AsyncIterator["Revision"]:
        """A transaction in which nobody else changes the definitions."""
        async with self._database.transaction(may_idle=True) as session:
            await session.fetch(_sql.lock)
            yield Revision(session, *await self.latest(session))


class Revision(NamedTuple):
    session: Session
    version: int | None
    before: Catalog

    def differs_from(self, after: Catalog) -> bool:
        return after.model_dump_json() != self.before.model_dump_json()

    async def store(self, after: Catalog) -> tuple[int, bool]:
        """Its version, and whether that is new."""
        session = self.session
        if self.version is not None and not self.differs_from(after):
            return self.version, False
        for project in sorted(after.projects.keys() - {CONSOLE_PROJECT}):
            await session.execute(f"create schema if not exists {quote(project)}")
        await destinations.follow_catalog(session, after.strategies)
        await schedules.follow_catalog(session, after)
        fields = set(ProjectFiles.model_fields)
        files = [project.model_dump(include=fields) for project in after.projects.values()]
        return await session.fetchval(_sql.add, after.model_dump_json(), files, after.ids), True
