"""Applied definitions. A version never changes, so it may be kept in memory."""

from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from typing import NamedTuple

from rerail.ledger import destinations, schedules
from rerail.postgres import Database, Executor, Session, quote
from rerail.queries import Queries
from rerail.schemas.catalog import Catalog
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
        catalog = self._catalogs.pop(version, None) or await stored_catalog(
            on or self._database, version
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
            yield await self.revision_in(session)

    async def revision_in(self, session: Session) -> "Revision":
        await session.fetch(_sql.lock)
        return Revision(session, *await self.latest(session))


class Revision(NamedTuple):
    session: Session
    version: int | None
    before: Catalog

    def differs_from(self, after: Catalog) -> bool:
        return after.model_dump_json() != self.before.model_dump_json()

    async def store(self, after: Catalog, *, by: int | None = None) -> tuple[int, bool]:
        """Its version, and whether that is new. `by` is an execution, whose undo takes it back."""
        session = self.session
        if self.version is not None and not self.differs_from(after):
            return self.version, False
        await create_schemas(session, after)
        await destinations.follow_catalog(session, after.strategies)
        await schedules.follow_catalog(session, after)
        return await _add(session, after, after.model_dump_json(), None, by), True


class Stored(NamedTuple):
    """A version that an execution has made production's."""

    version: int
    replaces: int | None
    is_taken_back: bool


async def stored_catalog(database: Executor, version: int) -> Catalog:
    return Catalog.model_validate_json(await database.fetchval(_sql.catalog, version))


async def create_schemas(session: Session, catalog: Catalog) -> None:
    for schema in sorted(catalog.own_schemas):
        await session.execute(f"create schema if not exists {quote(schema)}")


async def store_aside(session: Session, branch: str, catalog: Catalog) -> int:
    """As a version that is not production's."""
    text = catalog.model_dump_json()
    known = await session.fetchval(_sql.of_branch, branch, text)
    return known or await _add(session, catalog, text, branch, None)


async def are_same(database: Executor, one: int | None, other: int | None) -> bool:
    return one == other or bool(await database.fetchval(_sql.are_same, one, other))


async def stored_by(database: Executor, execution: int) -> Stored | None:
    row = await database.fetchrow(_sql.stored_by, execution)
    return Stored(*row) if row else None


async def promoted_from(database: Executor, branch: str, after: int | None) -> int | None:
    """The last version since `after` that a promote of this branch has stored, if that stands."""
    version: int | None = await database.fetchval(_sql.promoted_from, branch, after)
    return version


async def move_queued_on(database: Executor, execution: int) -> None:
    """Those that wait behind it would write its tables by the definitions that it replaced."""
    await database.fetch(_sql.move_queued_on, execution)


async def _add(
    session: Session, catalog: Catalog, text: str, branch: str | None, by: int | None
) -> int:
    fields = set(ProjectFiles.model_fields)
    files = [project.model_dump(include=fields) for project in catalog.projects.values()]
    return int(await session.fetchval(_sql.add, text, files, catalog.ids, branch, by))
