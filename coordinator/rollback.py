"""Plans a rollback from the commit records: which runs, in which order, or why not."""

from dataclasses import dataclass, field

from rerail.coordinator import saga
from rerail.coordinator.resolution import full_name
from rerail.ledger import datasets, executions, runs, steps
from rerail.postgres import Executor
from rerail.schemas.catalog import Catalog
from rerail.schemas.history import Run
from rerail.schemas.reports import RollbackPreview, UndoStep
from rerail.schemas.requests import Request
from rerail.schemas.steps import Compensate, Graph, Job, PlannedStep, Rehearse, Verdict


@dataclass
class Rollback:
    target: str | None
    runs: list[Run] = field(default_factory=list)  # in the order in which they are undone
    of_execution: int | None = None
    holds: set[str] = field(default_factory=set)
    notes: list[str] = field(default_factory=list)
    refusal: str | None = None
    blockers: list[int] = field(default_factory=list)

    def preview(self) -> RollbackPreview:
        undo_steps = [
            UndoStep(step=r.step_id, execution=r.execution_id, stage=r.stage, outputs=r.undoing)
            for r in self.runs
        ]
        return RollbackPreview(
            target=self.target,
            steps=undo_steps,
            refusal=self.refusal,
            blockers=self.blockers,
            notes=self.notes,
        )


async def plan_rollback(database: Executor, catalog: Catalog, request: Request) -> Rollback:
    rollback = await _choose(database, catalog, request)
    if rollback.refusal:
        return rollback
    blockers = await _blockers(database, rollback.runs)
    while request.cascade and (more := blockers + await _readers(database, rollback.runs)):
        rollback.runs = saga.in_undo_order([*rollback.runs, *more])
        blockers = await _blockers(database, rollback.runs)
    rollback.holds |= {run.stage for run in rollback.runs if run.stage}
    rollback.blockers = sorted({run.execution_id for run in blockers})
    rollback.refusal = _blocked_by(blockers) or await _past_the_horizon(database, rollback.runs)
    chosen = {run.step_id for run in rollback.runs}
    if not rollback.refusal and request.confirmed is not None and chosen != {*request.confirmed}:
        rollback.refusal = "What it would undo has changed since the preview. Look again."
    return rollback


async def _choose(database: Executor, catalog: Catalog, request: Request) -> Rollback:
    if request.execution:
        return await _of_execution(database, await executions.job(database, request.execution))
    name = request.target or ""
    if name not in catalog.names and await runs.last_of_stage(database, name):
        return await _of_stage(database, name)  # one that has since been removed
    name = full_name(catalog, name)
    if name in catalog.stages:
        return await _of_stage(database, name)
    job = await executions.last_to_undo(database, name)
    if job is None:
        return Rollback(name, refusal=f"{name} has no run left to undo.")
    rollback = await _of_execution(database, job)
    if not rollback.refusal and not any(run.changed for run in rollback.runs):
        rollback.notes.append(_last_change(await executions.last_with_changes(database, name)))
    return rollback


async def _of_stage(database: Executor, name: str) -> Rollback:
    run = await runs.last_of_stage(database, name)
    if run is None:
        return Rollback(name, holds={name}, refusal=f"{name} has no run left to undo.")
    rollback = Rollback(name, [run])
    if not run.changed:
        last = await runs.last_of_stage(database, name, changed=True)
        failed = "failed and " if run.result is None else ""
        rollback.notes += [
            f"The run in execution {run.execution_id} {failed}changed nothing.",
            _last_change(last.execution_id if last else None),
        ]
    return rollback


async def _of_execution(database: Executor, job: Job) -> Rollback:
    rollback = Rollback(job.target, of_execution=job.id)
    if job.action == "rollback":
        rollback.refusal = f"Execution {job.id} is a rollback. To redo its work, run it again."
    elif job.status in ("queued", "running"):
        rollback.refusal = f"Execution {job.id} has not ended. Wait for it first."
    else:
        rollback.runs = await runs.of_executions(database, [job.id])
        if job.undone == "all":
            rollback.notes.append(f"Execution {job.id} has been undone already.")
        elif not any(run.changed for run in rollback.runs):
            rollback.notes.append(f"Execution {job.id} changed nothing.")
    return rollback


def _last_change(execution: int | None) -> str:
    if execution is None:
        return "No earlier run that changed anything is left."
    return f"The last run that changed anything is in execution {execution}."


async def _blockers(database: Executor, chosen: list[Run]) -> list[Run]:
    return saga.blockers(chosen, await runs.later_writers(database, saga.first_loads(chosen)))


async def _readers(database: Executor, chosen: list[Run]) -> list[Run]:
    ids = {run.step_id for run in chosen}
    readers = await runs.later_readers(database, saga.first_loads(chosen, changed=True))
    return [run for run in readers if run.step_id not in ids]


def _blocked_by(blockers: list[Run]) -> str | None:
    if not blockers:
        return None
    stages: dict[int, list[str]] = {}
    for run in blockers:
        stages.setdefault(run.execution_id, []).append(run.stage or "")
    named = [f"execution {id_} ({_some(names)})" for id_, names in sorted(stages.items())]
    return f"Later work is in the way: {_some(named, 10)}. Undo that first, or add --cascade."


def _some(names: list[str], most: int = 3) -> str:
    return ", ".join(names[:most]) + (f" and {len(names) - most} more" if names[most:] else "")


async def _past_the_horizon(database: Executor, chosen: list[Run]) -> str | None:
    activity = await executions.active_ids(database)
    horizons = await datasets.horizons(database, saga.first_loads(chosen), *activity)
    for run in chosen:
        if any(load.id <= horizons[load.dataset_id] for load in run.loads):
            return (
                f"The undo data of {run.stage} in execution {run.execution_id} is no longer kept. "
                "`rerail status` shows how far back each table goes; keep_runs, keep_for and "
                "keep_size set it."
            )
    return None


async def rollback_graph(database: Executor, catalog: Catalog, rollback: Rollback) -> Graph:
    """A chain of compensations, after a rehearsal wherever a file or a view may be in the way."""
    graph = Graph(rollback.target, holds=rollback.holds, notes=rollback.notes)
    if rollback.refusal:
        graph.verdict = Verdict("rejected", rollback.refusal, "refused")
        return graph
    origins = await steps.origins(database, [run.step_id for run in rollback.runs])

    def add(key: str, work: Compensate | Rehearse, run: Run) -> None:
        origin = origins[run.step_id]
        stage = catalog.stages.get(origin.stage or "")
        graph.steps.append(
            PlannedStep(
                key=key,
                after=[step.key for step in graph.steps[-1:]],
                work=work,
                stage=origin.stage,
                version_id=origin.version_id,
                queue=(stage.definition.queue or "default") if stage else origin.queue,
            )
        )

    for stage, of_stage in rehearsals(rollback.runs).items():
        add(f"rehearse {stage}", Rehearse(steps=[run.step_id for run in of_stage]), of_stage[0])
    for run in rollback.runs:
        add(f"undo {run.step_id}", Compensate(step=run.step_id), run)
    undone = {rollback.of_execution, *(run.execution_id for run in rollback.runs)}
    graph.undoes = sorted(execution for execution in undone if execution)
    return graph


def rehearsals(chosen: list[Run]) -> dict[str | None, list[Run]]:
    """By stage, the runs of those whose undo would move a file or change columns."""
    by_stage: dict[str | None, list[Run]] = {}
    for run in chosen:
        by_stage.setdefault(run.stage, []).append(run)
    return {
        stage: of_stage
        for stage, of_stage in by_stage.items()
        if any(load.file or load.layout_before for run in of_stage for load in run.loads)
    }
