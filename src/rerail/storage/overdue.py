"""What a cleanup finds to do about undo data and history, in every database."""

from collections.abc import Awaitable, Callable
from datetime import datetime

from rerail.ledger import destinations, executions
from rerail.ledger.pruning import Cutoffs
from rerail.ledger.warehouses import Warehouses
from rerail.postgres import TRANSIENT_ERRORS, Database
from rerail.schemas.catalog import Catalog
from rerail.schemas.errors import DivergedError, RerailError
from rerail.storage import history, retention
from rerail.storage.sites import records_at
from rerail.words import count, some


async def overdue(warehouses: Warehouses, catalog: Catalog, as_of: datetime | None) -> list[str]:
    """A sentence for each thing that would go."""
    now, active = await executions.active_ids(warehouses.home)
    home, activity = warehouses.home, (as_of or now, active)
    at_home = await retention.overdue(home, catalog, activity)

    async def at(database: Database) -> list[str]:
        found = (
            at_home if database is home else await retention.overdue(database, catalog, activity)
        )
        return of_undo_data("Would delete", found.names)

    roots = await history.due(home, Cutoffs.of(catalog, as_of or now), at_home.horizons)
    return [*await in_each_database(warehouses, at), *of_history("Would delete", roots)]


async def in_each_database(
    warehouses: Warehouses, do: Callable[[Database], Awaitable[list[str]]]
) -> list[str]:
    """The sentences of all. One that is out of reach holds up no other."""
    notes = await do(warehouses.home)
    for site in await destinations.prepared_sites(warehouses.home):
        try:
            async with records_at(warehouses, site) as database:
                notes += await do(database)
        except DivergedError as why:
            notes.append(f"The undo data in {site.label} stays. {why}")
        except (RerailError, *TRANSIENT_ERRORS):
            notes.append(f"The undo data in {site.label} stays, since that cannot be reached.")
    return notes


def of_undo_data(verb: str, names: list[str]) -> list[str]:
    return [f"{verb} the expired undo data of {some(names, 10)}."] if names else []


def of_history(verb: str, roots: int) -> list[str]:
    return [f"{verb} {count(roots, 'execution')} from the history."] if roots else []
