"""Plans a rollback from the commit records: which runs, in which order, or why not."""

from dataclasses import dataclass, field

from rerail.coordinator import saga
from rerail.coordinator.rollback_choice import Choice, choose, choose_for_failure, choose_remaining
from rerail.ledger import datasets, executions, rollbacks, runs
from rerail.postgres import Executor
from rerail.schemas.catalog import Catalog
from rerail.schemas.history import Dataset, Run
from rerail.schemas.jobs import Job
from rerail.schemas.reports import RollbackPreview, UndoStep
from rerail.schemas.requests import Request
from rerail.schemas.steps import Origin


@dataclass
class Rollback(Choice):
    """Its `runs` are in the order in which they are undone."""

    blockers: list[int] = field(default_factory=list)  # execution ids
    origins: dict[int, Origin] = field(default_factory=dict)  # by step
    datasets: dict[int, Dataset] = field(default_factory=dict)

    def preview(self) -> RollbackPreview:
        steps = [
            UndoStep(
                step=run.step_id,
                execution=run.execution_id,
                stage=run.stage,
                task=self.origins[run.step_id].task,
                outputs=run.undoing,
            )
            for run in self.runs
        ]
        return RollbackPreview(
            target=self.target,
            steps=steps,
            refusal=self.refusal,
            blockers=self.blockers,
            notes=self.notes,
        )


async def plan_rollback(
    database: Executor, catalog: Catalog, request: Request, job: Job | None = None
) -> Rollback:
    """With no `job`, for a preview."""
    if job and job.started_at:
        rollback = Rollback(**vars(await choose_remaining(database, job)))
        request = Request(action="rollback", execution=job.id)  # it grows no further
    elif job and job.compensates:
        rollback = Rollback(**vars(await choose_for_failure(database, job.compensates)))
        await _leave_what_is_built_on(database, rollback)
    else:
        rollback = Rollback(**vars(await choose(database, catalog, request)))
    if rollback.refusal:
        return rollback
    blockers = await _blockers(database, rollback.runs)
    while request.cascade and (more := blockers + await _readers(database, rollback.runs)):
        rollback.runs = saga.in_undo_order([*rollback.runs, *more])
        blockers = await _blockers(database, rollback.runs)
    rollback.origins = await rollbacks.origins(database, [run.step_id for run in rollback.runs])
    _leave_what_has_no_undo(rollback)
    rollback.datasets = await datasets.by_id(database, saga.first_loads(rollback.runs))
    rollback.holds |= {dataset.name for dataset in rollback.datasets.values()}
    rollback.holds |= {run.stage or f"step {run.step_id}" for run in rollback.runs}
    rollback.blockers = sorted({run.execution_id for run in blockers})
    rollback.refusal = _blocked_by(blockers) or await _past_the_horizon(database, rollback.runs)
    chosen = {run.step_id for run in rollback.runs}
    if not rollback.refusal and request.confirmed is not None and chosen != {*request.confirmed}:
        rollback.refusal = "What it would undo has changed since the preview. Look again."
    return rollback


def _leave_what_has_no_undo(rollback: Rollback) -> None:
    for run in rollback.runs:
        if not (origin := rollback.origins[run.step_id]).can_be_undone:
            what = "notification" if origin.work.kind == "notify" else "Python task"
            rollback.notes.append(
                f"The {what} {origin.task} of execution {origin.execution_id} has no undo."
            )
    rollback.runs = [run for run in rollback.runs if rollback.origins[run.step_id].can_be_undone]


async def _leave_what_is_built_on(database: Executor, rollback: Rollback) -> None:
    """Under a reservation, only a task with `compensate: false` can have written later."""
    while blockers := await _blockers(database, rollback.runs):
        beneath = {run.step_id: run for run in rollback.runs if saga.blockers([run], blockers)}
        rollback.runs = [run for run in rollback.runs if run.step_id not in beneath]
        rollback.notes += [
            f"The run of {run.stage} in execution {run.execution_id} stays, since a task that is "
            "not compensated has written on top of it."
            for run in beneath.values()
        ]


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
