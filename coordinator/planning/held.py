"""Plans `rerail publish`."""

from collections import defaultdict

from rerail.coordinator.planning.changesets import publishing
from rerail.ledger import executions, rollbacks
from rerail.postgres import Executor
from rerail.schemas.catalog import Catalog
from rerail.schemas.errors import RefusedError, UsageError
from rerail.schemas.jobs import Graph, Job, Turns
from rerail.schemas.steps import Origin, Publish


async def held_steps(database: Executor, execution: int) -> dict[int, Origin]:
    """Raises if there is nothing to publish."""
    held = await executions.job(database, execution)
    if held.parent_id:
        raise UsageError(f"Execution {held.id} is a child. Publish its root, {held.root_id}.")
    if not held.is_held:
        raise RefusedError(_why_not_held(held))
    return await rollbacks.origins(database, await executions.held_steps(database, held.id))


async def publish_graph(database: Executor, catalog: Catalog, job: Job, execution: int) -> Graph:
    held, origins = await executions.job(database, execution), await held_steps(database, execution)
    by_changeset = defaultdict(list)
    for origin in origins.values():
        by_changeset[origin.changeset, origin.execution_id].append(origin)
    graph = Graph(held.target_in(catalog), basis=[*origins])
    graph.notes.append(f"It publishes what execution {held.id} held.")
    for (name, owner), steps in by_changeset.items():
        present = {"version_id": job.version_id, "params": steps[-1].params}
        work = Publish(execution=owner, rechecks=True)
        for step in publishing(catalog, steps, f"{name} {job.resumes}", work):
            graph.steps.append(step.model_copy(update=present))
    graph.turns = Turns(
        {it for steps in by_changeset.values() for step in steps for it in step.touches}
    )
    return graph


def taken_over(job: Job) -> str:
    if job.taken_over_by == job.id:
        return (
            f"A later task of execution {job.id} has taken over what a failed one held, so it can "
            f"no longer be resumed or published. Run {job.target} again."
        )
    return (
        f"Execution {job.taken_over_by} has taken over what execution {job.id} held, so that can "
        "no longer be resumed or published."
    )


def _why_not_held(job: Job) -> str:
    if job.taken_over_by:
        return taken_over(job)
    if not job.has_ended:
        return f"Execution {job.id} has not ended. Wait for it, or cancel it."
    if job.undone != "none":
        return f"Execution {job.id} has been rolled back, so it cannot be published."
    if job.published_at:
        return f"Execution {job.id} has been published, and holds nothing more."
    go_on = f" To go on with it: rerail resume {job.id}" if job.status == "failed" else ""
    return f"Execution {job.id} holds nothing that could be published.{go_on}"
