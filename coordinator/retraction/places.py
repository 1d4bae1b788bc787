"""Where a retract works: in the projects' own schemas, or in one track's destination."""

from collections import defaultdict
from collections.abc import Collection
from typing import NamedTuple

from rerail.coordinator.planning.placing import destination_of, existing_placement, next_placement
from rerail.coordinator.planning.resolution import full_name
from rerail.coordinator.retraction.downstream import reached
from rerail.ledger import destinations, executions, rollbacks
from rerail.postgres import Executor
from rerail.schemas.catalog import Catalog
from rerail.schemas.destinations import Placement
from rerail.schemas.errors import RefusedError, UsageError
from rerail.schemas.requests import Request
from rerail.words import some


class Elsewhere(NamedTuple):
    """What the destinations have of sources in the projects' own schemas."""

    histories: set[str]
    notes: list[str]


async def placement_meant(home: Executor, catalog: Catalog, request: Request) -> Placement | None:
    """Where the track would write now. The results of its earlier runs stay as they are."""
    loaded_by = await _tracks_of_loads(home, catalog, request) if request.execution else set()
    track = request.track or _only_one(loaded_by, request)
    if not track or not (last := await existing_placement(home, catalog, track)):
        return None
    destination = destination_of(catalog, track)
    if destination and destination.overwrites("extracted"):
        raise RefusedError(
            f"Each run of {destination.track} loads its sources anew. Mend them and run it, or "
            "roll it back."
        )
    placement = await next_placement(home, destination) if destination else None
    if not placement or (placement.site, placement.schemas) != (last.site, last.schemas):
        raise RefusedError(f"{track} has another data strategy than at its last run. Run it first.")
    return placement


async def _tracks_of_loads(home: Executor, catalog: Catalog, request: Request) -> set[str | None]:
    """Those in whose destinations an execution loaded sources; None stands for no destination."""
    job = await executions.job(home, request.execution or 0)
    if not job.has_ended:
        raise RefusedError(f"Execution {job.id} has not ended. Wait for it, or cancel it.")
    if job.action == "retract":
        raise UsageError(f"That is a retract. To undo it: rerail rollback --execution {job.id}")
    names = [full_name(catalog, request.target)] if request.target else catalog.stages
    sources = {catalog.id_of(it) for it in names if catalog.area(it) == "extracted"}
    steps = await rollbacks.origins(home, await steps_of(home, job.id))
    return {
        catalog.name_of(it.placement.track_id) if it.placement else None
        for it in steps.values()
        if it.stage_id in sources
    }


async def steps_of(home: Executor, execution: int) -> list[int]:
    """Its own and its children's, where they have not been undone."""
    family = [member.id for member in await rollbacks.family(home, [execution])]
    return await rollbacks.standing_steps(home, family)


def _only_one(tracks: set[str | None], request: Request) -> str | None:
    if request.target and None in tracks:
        return None
    if len(tracks) > 1:
        flags = some(sorted(f"--track {it}" for it in tracks if it))
        raise RefusedError(
            f"Execution {request.execution} loaded sources in several places. Retract from each: "
            f"give {flags}{', or the name of a source for its own schema' * (None in tracks)}."
        )
    return next(iter(tracks), None)


async def elsewhere(home: Executor, catalog: Catalog, sources: Collection[str]) -> Elsewhere:
    """From the ledger alone, so that a destination which is away holds nothing up."""
    ids = {catalog.id_of(it): it for it in (*sources, *reached(catalog, sources))}
    by_track: dict[str, dict[str, Placement]] = defaultdict(dict)
    for id_, placement in await destinations.last_placements_of(home, ids):
        by_track[catalog.name_of(placement.track_id)][ids[id_]] = placement
    found = Elsewhere(set(), [])
    for track, ran in sorted(by_track.items()):
        if own := sorted(ran.keys() & {*sources}):
            found.notes.append(
                f"The destination of {track} has its own loads of {some(own)}, and keeps them. "
                f"To retract there, add --track {track}"
            )
        readers = ran.keys() & {*reached(catalog, {*sources} - ran.keys())}
        histories = {it for it in readers if _is_history(catalog, it, ran[it])}
        found.histories.update(histories)
        if derived := sorted(readers - histories):
            found.notes.append(f"These follow with the next run of {track}: {some(derived, 20)}.")
    return found


def _is_history(catalog: Catalog, stage: str, placement: Placement) -> bool:
    outputs = catalog.stages[stage].outputs
    return any(catalog.contract(stage, it, placement).history for it in outputs)
