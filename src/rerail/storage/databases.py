"""Whether a database that Rerail created is still there. Anyone may have dropped it."""

from rerail.ledger import destinations
from rerail.ledger.warehouses import Warehouses
from rerail.schemas.destinations import Placement, Site


async def exists(warehouses: Warehouses, placement: Placement) -> bool:
    """This reaches its server, even if the database is that of the connection itself."""
    name = placement.database_name
    async with warehouses.at(Site(placement.connection)) as server, server.session() as session:
        return name is None or bool(
            await session.select("select 1 from pg_database where datname = $1", name)
        )


async def is_usable(warehouses: Warehouses, placement: Placement) -> bool:
    is_ready, _ = await destinations.database_state(warehouses.home, placement.database_name)
    return is_ready and await exists(warehouses, placement)
