"""Turns a request into a graph of steps."""

from collections.abc import Sequence
from dataclasses import replace
from difflib import get_close_matches

from rerail.coordinator.engine import skipping
from rerail.coordinator.planning.batching import with_sequels
from rerail.coordinator.planning.deletion import cleanup_graph, drop_graph
from rerail.coordinator.planning.footprint import Footprint, Footprints, of_stages
from rerail.coordinator.planning.placing import destination_of, place, provisioned
from rerail.coordinator.planning.resolution import full_name, plan_for
from rerail.coordinator.planning.stage_steps import Occasion, stage_steps
from rerail.coordinator.planning.task_steps import task_steps
from rerail.coordinator.rollback.plan import plan_rollback
from rerail.coordinator.rollback.steps import rollback_graph
from rerail.ledger import steps, turns
from rerail.ledger.warehouses import Warehouses
from rerail.postgres import Executor
from rerail.schemas.catalog import Catalog
from rerail.schemas.errors import (
    DestinationError,
    RefusedError,
    StepError,
    StrategyGoneError,
    UsageError,
)
from rerail.schemas.jobs import Graph, Job, Verdict
from rerail.schemas.requests import Request
from rerail.schemas.steps import RunStage, StepState
from rerail.storage import datasets
from rerail.words import some


async def plan(warehouses: Warehouses, catalog: Catalog, job: Job) -> Graph:
    request, database, version = job.request, warehouses.home, job.version_id
    assert request is not None
    try:
        if version is None:
            raise UsageError("No project has been applied yet. Run `rerail apply`.")
        match request.action:
            case "rollback":
                rollback = await plan_rollback(warehouses, catalog, request, job)
                graph = rollback_graph(catalog, rollback, job)
            case "cleanup":
                graph = await cleanup_graph(database, catalog, version, request)
            case "drop":
                graph = await drop_graph(warehouses, catalog, version, request)
            case _:
                request = _under_present_name(catalog, job, request)
                graph = await _run_graph(database, Occasion(catalog, version, job, request, ""))
        if request.origin and not job.resumes:
            await _check_origin(database, catalog, graph, request.origin)
    except UsageError as error:
        return Graph(job.target, verdict=Verdict("rejected", str(error), "invalid"))
    except RefusedError as error:
        return Graph(job.target, verdict=Verdict("rejected", str(error), "refused"))
    except (StrategyGoneError, DestinationError, StepError) as error:
        return Graph(job.target, verdict=Verdict("failed", str(error)))
    graph.steps = skipping.marked(catalog, graph.steps)
    graph.with_sequels = with_sequels(graph.steps)
    return graph


def _under_present_name(catalog: Catalog, job: Job, request: Request) -> Request:
    """What is resumed may have been renamed since."""
    if not (job.resumes and job.target_id and request.target):
        return request
    plus = "+" * request.target.startswith("+")
    return request.model_copy(update={"target": plus + catalog.name_of(job.target_id)})


async def _run_graph(database: Executor, occasion: Occasion) -> Graph:
    catalog, job, request = occasion.catalog, occasion.job, occasion.request
    name = request.target and full_name(catalog, request.target.removeprefix("+"))
    if request.track and (name in catalog.tracks or name in catalog.processes):
        raise UsageError("--track goes with a stage, and means that track's destination.")
    if name and name in catalog.processes:
        earlier = await steps.states(database, job.id) if job.resumes else []
        graph, footprint = _process_graph(replace(occasion, target=name), earlier)
    else:
        graph, footprint = await _stage_graph(database, occasion)
    graph.touches = footprint.touches
    if request.action == "rebuild":
        graph.notes += _histories_kept(catalog, graph)
    # The root reserves for its whole tree. A child that undoes itself also keeps its siblings out.
    if job.parent_id is None or (graph.halts_on_failure and not job.is_covered):
        graph.holds = footprint.holds
    if job.parent_id is None:
        _check_params(graph, footprint, job)
        graph.verdict = await _unbuilt_inputs(database, catalog, footprint)
    return graph


def _process_graph(occasion: Occasion, earlier: Sequence[StepState]) -> tuple[Graph, Footprint]:
    name = occasion.target
    if occasion.request.exclude or occasion.request.upstream:
        raise UsageError(f"{name} is a process, which takes no exclusions and no upstream.")
    model = occasion.catalog.processes[name]
    params = model.definition.params
    graph = Graph(name, task_steps(occasion, model, earlier))
    graph.halts_on_failure = model.definition.on_failure == "rollback"
    graph.defaults = {key: it.default for key, it in params.items() if it.default is not None}
    return graph, Footprints(occasion.catalog).of(name)


async def _stage_graph(database: Executor, occasion: Occasion) -> tuple[Graph, Footprint]:
    catalog, job, request = occasion.catalog, occasion.job, occasion.request
    name, stages = plan_for(
        catalog, request.target, request.roots, request.exclude, request.upstream
    )
    track = catalog.tracks.get(name)
    placing = name if track else request.track
    destination = destination_of(catalog, placing) if placing else None
    placement = await place(database, catalog, destination, job) if destination else None
    planned = stage_steps(replace(occasion, target=name, placement=placement), stages)
    graph = Graph(
        name, provisioned(catalog, placement, planned, job.resumes) if placement else planned
    )
    graph.halts_on_failure = track is not None and track.on_failure == "rollback"
    names = (step.stage for step in stages.steps)
    return graph, of_stages(catalog, names, destination, undoes_itself=graph.halts_on_failure)


def _histories_kept(catalog: Catalog, graph: Graph) -> list[str]:
    kept = [
        step.stage
        for step in graph.steps
        if step.stage and isinstance(step.work, RunStage) and step.work.rebuilds == "derived"
        if any(
            catalog.contract(step.stage, it, step.placement).history
            for it in catalog.stages[step.stage].outputs
        )
    ]
    text = f"These are histories, so they keep their rows and only run: {some(kept, 20)}."
    return [f"{text} To rebuild one, name it; for all, add --full."] if kept else []


def _check_params(graph: Graph, footprint: Footprint, job: Job) -> None:
    unset = set() if job.origin else footprint.declared - job.params.keys()
    for given in sorted(job.params.keys() - footprint.declared):
        # Any name may be passed on to SQL and hooks, but a slip must not fall back on a default.
        for near in get_close_matches(given, unset, n=1, cutoff=0.8):
            raise UsageError(f"{graph.target} has no parameter {given}. Did you mean {near}?")
    if missing := sorted(footprint.required - job.params.keys()):
        flags = " ".join(f"--param {name}=VALUE" for name in missing)
        raise UsageError(f"{graph.target} needs parameters: {flags}")


async def _unbuilt_inputs(
    database: Executor, catalog: Catalog, footprint: Footprint
) -> Verdict | None:
    outside = footprint.reads - footprint.writes
    missing = sorted(outside - await datasets.built(database, catalog, outside)) if outside else []
    if not missing:
        return None
    return Verdict(
        "failed",
        f"Never built, and not in this plan: {', '.join(missing)}. "
        "Run that first, or add --upstream.",
    )


async def _check_origin(database: Executor, catalog: Catalog, graph: Graph, origin: int) -> None:
    held = await turns.held_by_askers(database, origin)
    if needed := sorted(held.keys() & (graph.touches | graph.holds)):
        names = ", ".join(map(catalog.name_of, needed))
        raise UsageError(
            f"A hook of execution {origin} asked for this, which needs {names}. "
            f"Execution {held[needed[0]]} has it reserved, so each could wait for the other. "
            "Make it a task instead."
        )
