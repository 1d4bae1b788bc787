"""Turns a request into a graph of steps."""

from difflib import get_close_matches

from rerail.coordinator.footprint import Footprint, Footprints, of_stages
from rerail.coordinator.resolution import full_name, plan_for
from rerail.coordinator.rollback import plan_rollback
from rerail.coordinator.rollback_steps import rollback_graph
from rerail.coordinator.stage_steps import Occasion, stage_steps
from rerail.coordinator.task_steps import task_steps
from rerail.ledger import datasets, reservations
from rerail.postgres import Executor
from rerail.schemas.catalog import Catalog
from rerail.schemas.errors import UsageError
from rerail.schemas.jobs import Graph, Job, Verdict
from rerail.schemas.requests import Request


async def plan(database: Executor, catalog: Catalog, job: Job) -> Graph:
    request = job.request
    assert request is not None
    try:
        if job.version_id is None:
            raise UsageError("No project has been applied yet. Run `rerail apply`.")
        if request.action == "rollback":
            rollback = await plan_rollback(database, catalog, request, job)
            graph = rollback_graph(catalog, rollback, job)
        else:
            graph, footprint = _run_graph(catalog, job.version_id, job, request)
            if job.parent_id is None:
                _check_params(graph, footprint, job)
                graph.verdict = await _unbuilt_inputs(database, footprint)
        if request.origin and not job.resumes:
            await _check_origin(database, graph, request.origin)
    except UsageError as error:
        return Graph(job.target, verdict=Verdict("rejected", str(error), "invalid"))
    return graph


def _run_graph(
    catalog: Catalog, version: int, job: Job, request: Request
) -> tuple[Graph, Footprint]:
    name = request.target and full_name(catalog, request.target.removeprefix("+"))
    if name and (model := catalog.processes.get(name)):
        if request.exclude or request.upstream:
            raise UsageError(f"{name} is a process, which takes no exclusions and no upstream.")
        process, footprint = model.definition, Footprints(catalog).of(name)
        graph = Graph(name, task_steps(Occasion(catalog, version, job, request, name), model))
        graph.halts_on_failure = process.on_failure == "rollback"
        graph.defaults = {
            k: it.default for k, it in process.params.items() if it.default is not None
        }
    else:
        name, stages = plan_for(
            catalog, request.target, request.roots, request.exclude, request.upstream
        )
        graph = Graph(name, stage_steps(Occasion(catalog, version, job, request, name), stages))
        track = catalog.tracks.get(name)
        graph.halts_on_failure = track is not None and track.on_failure == "rollback"
        names = (step.stage for step in stages.steps)
        footprint = of_stages(catalog, names, undoes_itself=graph.halts_on_failure)
    graph.touches = footprint.reads | footprint.writes
    # The root reserves for its whole tree. A child that undoes itself also keeps its siblings out.
    if job.parent_id is None or (graph.halts_on_failure and not job.is_covered):
        graph.holds = footprint.holds
    return graph, footprint


def _check_params(graph: Graph, footprint: Footprint, job: Job) -> None:
    unset = set() if job.origin else footprint.declared - job.params.keys()
    for given in sorted(job.params.keys() - footprint.declared):
        # Any name may be passed on to SQL and hooks, but a slip must not fall back on a default.
        for near in get_close_matches(given, unset, n=1, cutoff=0.8):
            raise UsageError(f"{graph.target} has no parameter {given}. Did you mean {near}?")
    if missing := sorted(footprint.required - job.params.keys()):
        flags = " ".join(f"--param {name}=VALUE" for name in missing)
        raise UsageError(f"{graph.target} needs parameters: {flags}")


async def _unbuilt_inputs(database: Executor, footprint: Footprint) -> Verdict | None:
    outside = footprint.reads - footprint.writes
    missing = sorted(outside - await datasets.built(database, outside)) if outside else []
    if not missing:
        return None
    return Verdict(
        "failed",
        f"Never built, and not in this plan: {', '.join(missing)}. "
        "Run that first, or add --upstream.",
    )


async def _check_origin(database: Executor, graph: Graph, origin: int) -> None:
    held = await reservations.held_above(database, origin)
    if needed := sorted(held & (graph.touches | graph.holds)):
        raise UsageError(
            f"A hook of execution {origin} asked for this, which needs {', '.join(needed)}. That "
            "execution has it reserved, so each would wait for the other. Make it a task instead."
        )
