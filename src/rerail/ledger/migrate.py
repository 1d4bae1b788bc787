"""Creates and upgrades Rerail's own tables, by the numbered files in `migrations/`."""

from importlib.resources import files
from uuid import UUID

import asyncpg

from rerail.ledger.queries import Queries
from rerail.postgres import Database, Executor
from rerail.schemas.errors import UsageError

_sql = Queries("migrate")
_MIGRATIONS = {
    int(file.name.partition("_")[0]): file
    for file in files("rerail.ledger").joinpath("migrations").iterdir()
}
FORMAT_VERSION = max(_MIGRATIONS)


async def migrate(database: Database) -> None:
    if await _stored_version(database) == FORMAT_VERSION:
        return
    try:
        async with database.transaction() as session:
            await session.execute(_sql.lock_and_prepare)
            for number in range(await _stored_version(session) + 1, FORMAT_VERSION + 1):
                await session.execute(_MIGRATIONS[number].read_text("utf-8"))
                await session.fetch(_sql.record, number)
    except asyncpg.InsufficientPrivilegeError as error:
        raise UsageError(
            f"Cannot create Rerail's tables: {error}. "
            "Its role needs GRANT CREATE, TEMPORARY ON DATABASE."
        ) from None


async def installation_id(database: Database) -> UUID:
    """Which installation this is, once its tables are known to be of this release's format."""
    version = await _stored_version(database)
    if version < FORMAT_VERSION:
        state = "are from an earlier release" if version else "do not exist yet"
        raise UsageError(f"Rerail's tables in this database {state}. Run `rerail apply`.")
    identity: UUID = await database.fetchval(_sql.installation_id)
    return identity


async def _stored_version(database: Executor) -> int:
    try:
        version: int = await database.fetchval(_sql.stored_version)
    except asyncpg.UndefinedTableError:
        return 0
    if version > FORMAT_VERSION:
        raise UsageError(
            f"This database is in format {version}, from a later release of Rerail; "
            f"this one knows format {FORMAT_VERSION}. Upgrade Rerail here."
        )
    return version
