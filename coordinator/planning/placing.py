"""Gives an execution of a track with a data strategy its place, and the step that prepares it."""

import secrets

from rerail.coordinator.planning.resolution import full_name, resolve_track, why_broken
from rerail.ledger import destinations, executions
from rerail.postgres import Executor
from rerail.schemas.catalog import Catalog
from rerail.schemas.destinations import Destination, Placement
from rerail.schemas.errors import StepError, UsageError
from rerail.schemas.jobs import Job
from rerail.schemas.steps import PlannedStep, Provision
from rerail.schemas.surveys import Survey
from rerail.schemas.values import fitted


def destination_of(catalog: Catalog, track: str) -> Destination | None:
    return catalog.destination(_track_named(catalog, track))


def is_at_hand(survey: Survey, table: str) -> bool | None:
    """For computing a stage again. None if it is to be read from its project's own schema.

    What a destination has had, or its track would write there, is never read from elsewhere.
    """
    catalog, placement = survey.addresses.catalog, survey.addresses.placement
    if (found := survey.table(table)) or placement is None:
        return bool(found and found.built)
    track = catalog.name_of(placement.track_id)
    if track not in catalog.tracks or why_broken(catalog, track):
        return None
    planned = {step.stage for step in resolve_track(catalog, track).steps}
    return None if planned.isdisjoint(catalog.writers[table]) else False


async def existing_placement(
    database: Executor, catalog: Catalog, track: str | None
) -> Placement | None:
    """Where the track last put data under a data strategy, even if it has none now."""
    if not track:
        return None
    if placement := await destinations.last_placement(
        database, catalog.id_of(track)
    ):  # it may be removed
        return placement
    track = _track_named(catalog, track)
    placement = await destinations.last_placement(database, catalog.id_of(track))
    if placement is None:
        raise UsageError(
            f"{track} has no run that stands in a destination. To mean a project's own schema, "
            "leave out --track."
        )
    return placement


async def next_placement(database: Executor, destination: Destination) -> Placement:
    """Where a run would write that started now. A database that it would create has no name."""
    name = None
    if destination.database == "keep":
        name = await destinations.kept_database(
            database, destination.track_id, destination.strategy
        )
    return Placement(**dict(destination), execution=0, database_name=name)


def queue_for(catalog: Catalog, placement: Placement) -> str | None:
    """That of its track's first root, whose workers are known to reach the destination."""
    track = catalog.tracks.get(catalog.name_of(placement.track_id))
    roots = [catalog.stages.get(root.lstrip("+")) for root in (track.roots if track else ())]
    return next((root.definition.queue for root in roots if root), None)


def _track_named(catalog: Catalog, name: str) -> str:
    name = full_name(catalog, name)
    if name not in catalog.tracks:
        raise UsageError(f"{name} is not a track.")
    return name


async def place(
    database: Executor, catalog: Catalog, destination: Destination, job: Job
) -> Placement:
    if placed := (await executions.job(database, job.id)).placement:  # resumed, or made to wait
        if await destinations.has_expired(database, job.id):
            raise StepError("Some of its data has expired, so it cannot go on. Run it again.")
        return placed
    name, strategy_id, database_name = destination.strategy, None, None
    if name:
        strategy = catalog.strategies[name]
        strategy_id = await destinations.use_strategy(database, name, strategy, job.version_id)
        if strategy_id is None:  # it was edited while its first run was waiting to start
            raise StepError(
                f"The data strategy {name} has been used with other settings than these. "
                "`rerail apply` names the one that must stay."
            )
    if destination.database != "existing":
        is_new = destination.database == "new"
        owner = f"execution {job.id}" if is_new else f"{destination.track_id} by {strategy_id}"
        # The random part is what shows that a database of this name can only be Rerail's.
        suffix = f"_{job.id}" * is_new + f"_{secrets.token_hex(4)}"
        wanted = fitted(destination.track.replace(".", "_"), suffix)
        database_name = await destinations.intend_database(database, owner, wanted)
    placement = Placement(**dict(destination), execution=job.id, database_name=database_name)
    await destinations.place(database, placement, strategy_id)
    return placement


def provisioned(
    catalog: Catalog,
    placement: Placement,
    steps: list[PlannedStep],
    label: int | str,
    *,
    erases: bool = False,
) -> list[PlannedStep]:
    """What `erases` rows does so whichever strategy has left them."""
    stages = [catalog.stages[step.stage] for step in steps if step.stage]
    written = {output for stage in stages for output in stage.outputs}
    checked = (it.reads for it in catalog.checks.at_commit(written) if it.table in written)
    outside = sorted(set().union(*(stage.inputs for stage in stages), *checked) - written)
    published = sorted(it for it in written if catalog.table(it) and not catalog.is_virtual(it))
    first = PlannedStep(
        key=f"destination {label}",
        work=Provision(
            areas=sorted({*map(catalog.area, published)}),
            outside=outside,
            tables=() if erases else published,
        ),
        project=steps[0].project,
        task="destination",
        version_id=steps[0].version_id,
        settings=steps[0].settings.model_copy(update={"timeout": None}),
        placement=placement,
        touches=[*map(catalog.id_of, outside)],
    )
    return [
        first,
        *(step.model_copy(update={"after": step.after or (first.key,)}) for step in steps),
    ]
