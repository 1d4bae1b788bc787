"""Tracks and processes as they stand. No table is looked at."""

from rerail.client.installation import Installation
from rerail.coordinator.planning.resolution import full_name, stages_run_by, why_broken
from rerail.ledger import destinations, overview
from rerail.schemas.catalog import Catalog
from rerail.schemas.edits import NEW, version_of
from rerail.schemas.errors import NotFoundError, UsageError
from rerail.schemas.names import is_from_console
from rerail.schemas.overview import ProcessInfo, TrackInfo


async def tracks(installation: Installation) -> list[TrackInfo]:
    _, catalog = await installation.catalog()
    last = await overview.last_executions(
        installation.database, [*map(catalog.id_of, catalog.tracks)]
    )
    return [
        TrackInfo(
            **dict(last.get(catalog.id_of(name), {}), name=name),
            definition=it,
            is_editable=is_from_console(name),
            version=track_version(catalog, name),
            broken=why_broken(catalog, name),
        )
        for name, it in sorted(catalog.tracks.items())
    ]


async def processes(installation: Installation) -> list[ProcessInfo]:
    _, catalog = await installation.catalog()
    last = await overview.last_executions(
        installation.database, [*map(catalog.id_of, catalog.processes)]
    )
    return [
        ProcessInfo(**dict(last.get(catalog.id_of(name), {}), name=name), definition=it.definition)
        for name, it in sorted(catalog.processes.items())
    ]


async def destinations_of(installation: Installation, name: str) -> list[str]:
    _, catalog = await installation.catalog()
    try:
        name = full_name(catalog, name)
    except (NotFoundError, UsageError):
        return []
    writers = {*catalog.writers.get(name, [name])}
    placed = await destinations.last_placements_of(
        installation.database, [*map(catalog.id_of, writers)]
    )
    with_rows = {catalog.name_of(placement.track_id) for _, placement in placed}
    return [
        track
        for track, it in catalog.tracks.items()
        if (it.data_strategy or it.replicate)
        and (track in with_rows or not writers.isdisjoint(stages_run_by(catalog, track)))
    ]


def track_version(catalog: Catalog, name: str) -> str:
    return version_of(catalog.tracks[name]) if name in catalog.tracks else NEW
