"""The databases that an erase has to reach. It leaves none out that may have the rows."""

from collections.abc import AsyncIterator, Collection, Iterator
from contextlib import asynccontextmanager, suppress

from rerail.coordinator.planning.resolution import resolve_track
from rerail.ledger.warehouses import Warehouses
from rerail.postgres import Database
from rerail.schemas.catalog import Catalog
from rerail.schemas.destinations import HOME, Destination, Placement, Site
from rerail.schemas.errors import (
    DivergedError,
    RefusedError,
    StepError,
    StrategyGoneError,
    UsageError,
)
from rerail.storage import placed, timelines
from rerail.storage.sites import records_at


@asynccontextmanager
async def records_of(warehouses: Warehouses, placement: Placement) -> AsyncIterator[Database]:
    if placement.site != HOME and not await _is_prepared(warehouses, placement.site):
        raise RefusedError(
            f"{placement.site.label} does not lead to the database that {placement.track} wrote "
            "to. Point it there again, or if that is gone for good: "
            f"rerail reconcile {placement.execution}"
        )
    async with records_at(warehouses, placement.site) as records:
        yield records


async def unrecorded_sites(
    warehouses: Warehouses, catalog: Catalog, stages: Collection[str], known: Collection[Site]
) -> list[Site]:
    """Those of tracks that have run these stages only in runs which a restored ledger has lost."""
    found = []
    for site, track in {Site(it.connection): it.track for it in _defined(catalog, stages)}.items():
        with suppress(StepError):  # its URL is not set or cannot work, so it is not in use
            if site not in known and await _is_prepared(warehouses, site):
                found.append(site)
        if site in found:
            await _check_past(warehouses, site, track)
    return found


def _defined(catalog: Catalog, stages: Collection[str]) -> Iterator[Destination]:
    for track in catalog.tracks:
        with suppress(StrategyGoneError, UsageError):  # such a track cannot run
            destination = catalog.destination(track)
            is_fixed = destination is not None and destination.database == "existing"
            plan = resolve_track(catalog, track).steps if is_fixed else ()
            if destination and any(step.stage in stages for step in plan):
                yield destination


async def _is_prepared(warehouses: Warehouses, site: Site) -> bool:
    async with warehouses.at(site) as database:
        return await placed.unprepared(database, ()) is not None


async def _check_past(warehouses: Warehouses, site: Site, track: str) -> None:
    """There may be no execution yet to name in a `reconcile`."""
    try:
        async with warehouses.at(site) as database:
            await timelines.check(warehouses.home, database, site)
    except DivergedError:
        raise DivergedError(
            f"{site.label} has runs that Rerail's database does not know, and they may have "
            f"these rows. Run {track}: its error says how to go on."
        ) from None
