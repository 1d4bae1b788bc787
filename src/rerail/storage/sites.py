"""The commit records of one database, for as long as that exists."""

from collections.abc import AsyncIterator, Collection
from contextlib import asynccontextmanager

from rerail.ledger import destinations
from rerail.ledger.warehouses import Warehouses
from rerail.postgres import Database
from rerail.schemas.destinations import HOME, Site
from rerail.schemas.errors import RefusedError
from rerail.storage import placed, timelines


@asynccontextmanager
async def records_at(
    warehouses: Warehouses, site: Site, executions: Collection[int] = ()
) -> AsyncIterator[Database]:
    is_ready, _ = await destinations.database_state(warehouses.home, site.database)
    if not is_ready:
        raise RefusedError(f"The database {site.database} has been deleted, with its undo data.")
    async with warehouses.at(site) as database:
        if site.connection and await placed.unprepared(database, executions) != []:
            raise RefusedError(
                f"{site.connection} does not lead to the database that the run wrote to, or that "
                "has lost the run. Point it there again."
            )
        if site != HOME:
            await timelines.check(warehouses.home, database, site)
        yield database
