"""Turns a request into a graph of steps."""

from collections.abc import Sequence
from dataclasses import replace
from difflib import get_close_matches

from rerail.coordinator.branches.params import with_last_params
from rerail.coordinator.branches.promotion import why_outdated
from rerail.coordinator.branches.steps import in_branch
from rerail.coordinator.planning.backfills import backfill_steps, batches
from rerail.coordinator.planning.changesets import as_changeset
from rerail.coordinator.planning.dbt_hooks import with_dbt_hooks
from rerail.coordinator.planning.footprint import Footprint, Footprints, of_stages
from rerail.coordinator.planning.held import taken_over
from rerail.coordinator.planning.placing import destination_of, place, provisioned
from rerail.coordinator.planning.resolution import full_name, plan_for
from rerail.coordinator.planning.shortcuts import with_sequels, with_skips_marked
from rerail.coordinator.planning.stage_steps import Occasion, stage_steps
from rerail.coordinator.planning.task_steps import task_steps
from rerail.ledger import branches, steps, turns
from rerail.ledger.versions import Versions
from rerail.ledger.warehouses import Warehouses
from rerail.postgres import Executor
from rerail.schemas.branches import branch_scope
from rerail.schemas.catalog import Catalog
from rerail.schemas.confirmations import CHANGED, has_changed
from rerail.schemas.errors import (
    RefusedError,
    StepError,
    StrategyGoneError,
    UsageError,
)
from rerail.schemas.jobs import Graph, Job, Turns, Verdict
from rerail.schemas.requests import RUNS, Request
from rerail.schemas.steps import RunStage, StepState
from rerail.storage import datasets, published_names
from rerail.words import some


async def plan(
    warehouses: Warehouses, catalogs: Versions, job: Job, held_by: Sequence[int] = ()
) -> Graph:
    """`held_by` are the roots that may have left work in its tables."""
    request, database, version = job.request, warehouses.home, job.version_id
    assert request is not None
    catalog = await catalogs.catalog(version)
    try:
        await _check_branch(database, job, request)
        if version is None:
            raise UsageError("No project has been applied yet. Run `rerail apply`.")
        occasion = Occasion(catalog, version, job, _under_present_name(catalog, job, request), "")
        if request.action in RUNS:
            graph = await _run_graph(database, replace(occasion, meets_held_work=bool(held_by)))
        else:  # a command that starts its own coordinator need not import these for a run
            from rerail.coordinator.planning.other_actions import graph_of_other_action

            graph = await graph_of_other_action(warehouses, catalogs, occasion, held_by)
        if job.branch and job.root_id == job.id:
            graph.turns |= Turns({branch_scope(job.branch)})
        if request.origin and not job.resumes:
            await _check_origin(database, catalog, graph, request.origin)
    except UsageError as error:
        return Graph(job.target, verdict=Verdict("rejected", str(error), "invalid"))
    except RefusedError as error:
        return Graph(job.target, verdict=Verdict("rejected", str(error), "refused"))
    except (StrategyGoneError, StepError) as error:
        return Graph(job.target, verdict=Verdict("failed", str(error)))
    if not (graph.verdict or job.started_at) and has_changed(request.confirmed, graph.basis):
        graph.verdict = Verdict("rejected", CHANGED, "refused")
    graph.steps = with_skips_marked(catalog, graph.steps)
    graph.with_sequels = with_sequels(graph.steps)
    return graph


async def _check_branch(database: Executor, job: Job, request: Request) -> None:
    if request.execution and request.branch not in (None, job.branch):
        raise UsageError(f"Execution {request.execution} is not in the branch {request.branch}.")
    if job.version_id is None and (name := job.branch or request.branch):
        await branches.require(database, name)
    if job.branch and request.action in ("retract", "reconcile"):
        raise UsageError(f"Execution {request.execution} is in a branch. Roll it back instead.")
    if name := await branches.of_execution(database, request.origin):
        raise UsageError(f"A hook in the branch {name} asked for this. A branch starts nothing.")


def _under_present_name(catalog: Catalog, job: Job, request: Request) -> Request:
    """What is resumed may have been renamed since."""
    is_by_name = request.action in (*RUNS, "erase")
    if not (is_by_name and job.resumes and job.target_id and request.target) or job.branch:
        return request
    plus = "+" * request.target.startswith("+")
    return request.model_copy(update={"target": plus + catalog.name_of(job.target_id)})


async def _run_graph(database: Executor, occasion: Occasion) -> Graph:
    catalog, job, request = occasion.catalog, occasion.job, occasion.request
    name = request.target and full_name(catalog, request.target.removeprefix("+"))
    if request.track and (name in catalog.tracks or name in catalog.processes):
        raise UsageError("--track goes with a stage, and means that track's destination.")
    if job.taken_over_by:
        raise RefusedError(taken_over(job))
    earlier = await steps.states(database, job.id) if job.resumes else []
    if earlier:
        settled = {step.key for step in earlier if step.is_settled}
        occasion = replace(occasion, meets_held_work=True, settled=settled)
    if name and name in catalog.processes:
        if catalog.branch:
            raise UsageError(
                f"{name} is a process, and a branch runs no tasks. Leave the name out."
            )
        if request.action == "backfill":
            raise UsageError(f"{name} is a process. Backfill its tracks or stages.")
        graph, footprint = await _process_graph(database, replace(occasion, target=name), earlier)
    else:
        graph, footprint = await _stage_graph(database, occasion, earlier)
    if request.action == "rebuild":
        graph.notes += _histories_kept(catalog, graph)
    if job.parent_id is None:  # it takes the turns of its whole tree
        graph.turns = footprint.turns
        _check_params(graph, footprint, job)
        graph.verdict = await _occupied_names(database, catalog, footprint)
        graph.verdict = graph.verdict or await _unbuilt_inputs(database, catalog, footprint)
    return graph


async def _process_graph(
    database: Executor, occasion: Occasion, earlier: Sequence[StepState]
) -> tuple[Graph, Footprint]:
    name = occasion.target
    if occasion.request.exclude or occasion.request.upstream:
        raise UsageError(f"{name} is a process, which takes no exclusions and no upstream.")
    model = occasion.catalog.processes[name]
    params = model.definition.params
    footprints = Footprints(occasion.catalog)
    footprint = footprints.of(name, is_covered=occasion.job.is_covered)
    occasion = await _looking_for_held_work(database, occasion, footprint)
    graph = Graph(name, task_steps(occasion, model, earlier, footprints))
    graph.halts_on_failure = model.definition.on_failure == "rollback"
    graph.defaults = {key: it.default for key, it in params.items() if it.default is not None}
    return graph, footprint


async def _looking_for_held_work(
    database: Executor, occasion: Occasion, footprint: Footprint
) -> Occasion:
    """A root learns of that as it takes its turns."""
    job = occasion.job
    if (
        job.parent_id
        and footprint.written
        and await turns.may_be_held(database, job.root_id, footprint.written)
    ):
        return replace(occasion, meets_held_work=True)
    return occasion


async def _stage_graph(
    database: Executor, occasion: Occasion, earlier: Sequence[StepState]
) -> tuple[Graph, Footprint]:
    catalog, job, request = occasion.catalog, occasion.job, occasion.request
    name, stages = plan_for(
        catalog, request.target, request.roots, request.exclude, request.upstream
    )
    track = catalog.tracks.get(name)
    placing = name if track else request.track
    destination = destination_of(catalog, placing) if placing else None
    placement = await place(database, catalog, destination, job) if destination else None
    footprint = of_stages(catalog, [step.stage for step in stages.steps], destination)
    occasion = replace(occasion, target=name, placement=placement)
    occasion = await _looking_for_held_work(database, occasion, footprint)
    continues = track is not None and track.on_failure == "continue"
    if is_backfill := request.action == "backfill":
        windows = batches(catalog, name, stages, placement, request)
        stages = stages.model_copy(update={"batches": tuple(windows)})
        planned = backfill_steps(occasion, stages, earlier)
    else:
        planned = stage_steps(occasion, stages)
        if catalog.branch:
            planned = await with_last_params(database, catalog, planned, job.params)
        planned = with_dbt_hooks(occasion, as_changeset(occasion, planned, continues=continues))
    if placement and job.resumes:  # a rollback or `rerail publish` could come between
        footprint.written = footprint.written | {it for step in planned for it in step.touches}
    graph = Graph(
        name, provisioned(catalog, placement, planned, job.resumes) if placement else planned
    )
    graph.basis = stages.basis if is_backfill else ()
    if catalog.branch:
        graph.notes += [] if planned else ["No table of it differs from production's."]
        graph.notes += [why_outdated(catalog.branch)] if catalog.branch.lacks else []
        graph.steps = await in_branch(database, occasion, planned)
    # A backfill holds its failed batch, whatever the track says, so that it can be resumed.
    graph.halts_on_failure = bool(track and track.on_failure == "rollback") and not is_backfill
    return graph, footprint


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
    if not (job.resumes or all(map(str.strip, job.params))):
        raise UsageError("A parameter has a value, but no name.")
    unset = set() if job.origin else footprint.declared - job.params.keys()
    for given in sorted(job.params.keys() - footprint.declared):
        # Any name may be passed on to SQL and hooks, but a slip must not fall back on a default.
        for near in get_close_matches(given, unset, n=1, cutoff=0.8):
            raise UsageError(f"{graph.target} has no parameter {given}. Did you mean {near}?")
    if missing := sorted(footprint.required - job.params.keys()):
        flags = " ".join(f"--param {name}=VALUE" for name in missing)
        raise UsageError(f"{graph.target} needs parameters: {flags}")


async def _occupied_names(
    database: Executor, catalog: Catalog, footprint: Footprint
) -> Verdict | None:
    tables = () if catalog.branch else footprint.writes
    found = await published_names.occupied(database, catalog, tables)
    return Verdict("failed", published_names.advice(found)) if found else None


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
    wanted = {"write": graph.turns.write, "undo": graph.turns.read, "read": graph.turns.undo}
    in_the_way = [it for it in await turns.of_askers(database, origin) if it[1] in wanted[it[0]]]
    if in_the_way:
        names = ", ".join(dict.fromkeys(catalog.name_of(name) for _, name, _ in in_the_way))
        raise UsageError(
            f"A hook of execution {origin} asked for this, which needs {names}. "
            f"Execution {in_the_way[0][2]} has its turn there, so each could wait for the other. "
            "Make it a task instead."
        )
