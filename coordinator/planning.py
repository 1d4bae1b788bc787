"""Turns a request into a graph of steps."""

from rerail.coordinator.resolution import plan_for
from rerail.coordinator.rollback import plan_rollback, rollback_graph
from rerail.ledger import datasets
from rerail.postgres import Executor
from rerail.schemas.catalog import Catalog
from rerail.schemas.errors import UsageError
from rerail.schemas.requests import Request
from rerail.schemas.steps import Graph, Job, PlannedStep, RunStage, Verdict


async def plan(database: Executor, catalog: Catalog, job: Job) -> Graph:
    request = job.request
    assert request is not None
    try:
        if job.version_id is None:
            raise UsageError("No project has been applied yet. Run `rerail apply`.")
        if request.action == "rollback":
            rollback = await plan_rollback(database, catalog, request)
            return await rollback_graph(database, catalog, rollback)
        graph = _run_graph(catalog, job.version_id, request)
    except UsageError as error:
        return Graph(job.target, verdict=Verdict("rejected", str(error), "invalid"))
    graph.verdict = await _unbuilt_inputs(database, catalog, graph)
    return graph


def _run_graph(catalog: Catalog, version: int, request: Request) -> Graph:
    target, resolved = plan_for(
        catalog, request.target, request.roots, request.exclude, request.upstream
    )
    graph = Graph(target)
    for planned in resolved.steps:
        stage = catalog.stages[planned.stage]
        # What a source or a collector of snapshots holds may exist nowhere else.
        is_asked_for = request.full or stage.name == target
        is_derived = stage.kind != "source" and not catalog.collects_snapshots(stage.name)
        graph.steps.append(
            PlannedStep(
                key=stage.name,
                after=planned.after,
                work=RunStage(rebuild=request.action == "rebuild" and (is_asked_for or is_derived)),
                stage=stage.name,
                version_id=version,
                queue=stage.definition.queue or "default",
                touches=(stage.name, *stage.inputs),
            )
        )
    return graph


async def _unbuilt_inputs(database: Executor, catalog: Catalog, graph: Graph) -> Verdict | None:
    planned = {step.stage for step in graph.steps if step.stage}
    outside = {name for stage in planned for name in catalog.stages[stage].inputs} - planned
    missing = sorted(outside - await datasets.built(database, outside)) if outside else []
    if not missing:
        return None
    return Verdict(
        "failed",
        f"Never built, and not in this plan: {', '.join(missing)}. "
        "Run that first, or add --upstream.",
    )
