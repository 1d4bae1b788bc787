"""Creates and upgrades Rerail's own tables, by the numbered files in `migrations/`.

There are two series, since a destination in another database has only the one beside the data.
They share one numbering, which is the stored format's, so a series may skip a number.
"""

from __future__ import annotations

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.resources import files
from typing import TYPE_CHECKING
from uuid import UUID

import asyncpg

from rerail.ledger import services
from rerail.postgres import Database, Executor, Query, Session
from rerail.queries import Queries
from rerail.schemas.errors import StepError, UsageError

if TYPE_CHECKING:
    from rerail.ledger.upgrade import UpgradeCatalog

_sql = Queries("ledger", "migrate")


class _Series:
    def __init__(self, schema: str) -> None:
        self._schema = schema
        folder = files("rerail.ledger").joinpath("migrations").joinpath(schema)
        self._files = {int(file.name.partition("_")[0]): file for file in folder.iterdir()}
        self.version = max(self._files)

    async def stored_version(self, database: Executor) -> int:
        try:
            version: int = await database.fetchval(self._in_schema(_sql.stored_version))
        except asyncpg.UndefinedTableError:
            return 0
        if version > self.version:
            raise UsageError(
                f"This database is in format {version}, from a later release of Rerail; "
                f"this one knows format {self.version}. Upgrade Rerail here."
            )
        return version

    async def is_current(self, database: Executor) -> bool:
        return await self.stored_version(database) == self.version

    async def upgrade(self, session: Session) -> int:
        """Within the caller's transaction. Gives the format that was found."""
        await session.execute(self._in_schema(_sql.lock_and_prepare))
        stored = await self.stored_version(session)
        for number in sorted(number for number in self._files if number > stored):
            await session.execute(self._files[number].read_text("utf-8"))
            await session.fetch(self._in_schema(_sql.record), number)
        return stored

    def _in_schema(self, query: Query) -> Query:
        return Query(query.format(schema=self._schema))


_LEDGER, _DATA = _Series("rerail"), _Series("rerail_data")
FORMAT = max(_LEDGER.version, _DATA.version)


async def migrate(database: Database, upgrade_catalog: UpgradeCatalog) -> None:
    try:
        if not (await _DATA.is_current(database) and await _LEDGER.is_current(database)):
            await _refuse_earlier_services(database)
            async with _upgrading(database) as session:
                await _DATA.upgrade(session)
                if await _LEDGER.upgrade(session) == 1:
                    from rerail.ledger import upgrade

                    await upgrade.upgrade_ledger(session, upgrade_catalog)
                    await upgrade.upgrade_data(session, session)
    except asyncpg.InsufficientPrivilegeError as error:
        raise UsageError(
            f"Cannot create Rerail's tables: {error}. "
            "Its role needs GRANT CREATE, TEMPORARY ON DATABASE."
        ) from None
    await database.fetch(_sql.owner, str(await database.fetchval(_sql.installation_id)))


async def _refuse_earlier_services(database: Database) -> None:
    """They read the format only as they start, so they would look alive and fail at everything."""
    if not await _LEDGER.stored_version(database):
        return
    live = await services.live(database)
    # Asked last, since another process may just have upgraded it and started a service.
    if live and not await _LEDGER.is_current(database):
        listed = ", ".join(f"the {it.kind} on {it.host} (pid {it.pid})" for it in live)
        raise UsageError(
            f"Cannot upgrade Rerail's tables while an earlier release uses them. Stop {listed}, "
            "and try again. One that was killed counts for ten more seconds."
        )


@asynccontextmanager
async def _upgrading(database: Database) -> AsyncIterator[Session]:
    """One transaction, which locks every table that it changes."""
    try:
        async with database.transaction(may_idle=True) as session:
            yield session
    except asyncpg.OutOfMemoryError as error:
        if "max_locks_per_transaction" not in (error.hint or ""):
            raise
        raise UsageError(
            f"PostgreSQL has too few locks to upgrade the database {database.name}, which is "
            f"unchanged. Set max_locks_per_transaction to {await database.fetchval(_sql.locks)} "
            "in its postgresql.conf, restart it, and try again."
        ) from None


async def prepare_warehouse(database: Database, installation: str) -> None:
    if not await _DATA.stored_version(database):
        async with database.transaction() as session:
            await _DATA.upgrade(session)
    if await database.fetchval(_sql.owner, installation) not in (None, installation):
        raise StepError(
            f"The database {database.name} holds the tables of another Rerail installation. "
            "Each needs a database of its own."
        )


async def create_data_schema(session: Session) -> None:
    """Within the caller's transaction, which may be one that is rolled back."""
    await _DATA.upgrade(session)


async def is_prepared(warehouse: Executor) -> bool:
    return bool(await warehouse.fetchval(_sql.has_data_schema))


async def is_outdated(warehouse: Session, home: Database) -> bool:
    """Whether it holds tables of this installation in an earlier format."""
    if not await is_prepared(warehouse) or await _DATA.is_current(warehouse):
        return False
    owner = await warehouse.fetchval(_sql.present_owner)
    return owner in (None, str(await home.fetchval(_sql.installation_id)))


async def upgrade_warehouse(database: Database, home: Database) -> None:
    from rerail.ledger import upgrade

    async with _upgrading(database) as session:
        if await _DATA.upgrade(session) == 1:
            await upgrade.upgrade_data(session, home)


async def installation_id(database: Database) -> UUID:
    """Which installation this is, once its tables are known to be of this release's format."""
    for series in (_LEDGER, _DATA):
        if (version := await series.stored_version(database)) < series.version:
            state = "are from an earlier release" if version else "do not exist yet"
            raise UsageError(f"Rerail's tables in this database {state}. Run `rerail apply`.")
    identity: UUID = await database.fetchval(_sql.installation_id)
    return identity
