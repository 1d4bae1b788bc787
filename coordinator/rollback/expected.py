"""The tables that a rollback, a redo or a drop is about, as far as the ledger alone can tell."""

from rerail.coordinator.planning.placing import existing_placement
from rerail.coordinator.planning.resolution import full_name
from rerail.ledger import destinations, executions, rollbacks
from rerail.postgres import Executor
from rerail.schemas.catalog import Catalog
from rerail.schemas.errors import UsageError
from rerail.schemas.jobs import Job, Turns


async def expected_turns(database: Executor, catalog: Catalog, job: Job) -> Turns:
    """Taken while its destination is away, so that no later request gets in first."""
    request = job.request
    assert request is not None
    if request.execution:  # a rollback or a redo has no tables but those of what it reverses
        named = await executions.job(database, request.execution)
        return await _of_executions(database, [*job.undoes, named.id, *named.undoes])
    if job.undoes:
        return await _of_executions(database, [*job.undoes])
    try:
        name = full_name(catalog, request.target or "")
    except UsageError:  # it is no longer defined, so nothing else writes it
        return Turns()
    if name not in catalog.tracks and name not in catalog.processes:
        placement = await existing_placement(database, catalog, request.track)
        outputs = catalog.stages[name].outputs if name in catalog.stages else (name,)
        return Turns({catalog.resource(output, placement) for output in outputs})
    id_ = catalog.id_of(name)
    if request.to:
        return await _of_executions(
            database, await rollbacks.ended_after(database, id_, request.to)
        )
    last = await rollbacks.last_to_undo(database, id_, children=request.children)
    return await _of_executions(database, [last or 0])


async def _of_executions(database: Executor, ids: list[int]) -> Turns:
    family = await rollbacks.family(database, ids)
    return Turns({*await destinations.touched(database, [member.id for member in family])})
