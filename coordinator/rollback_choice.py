"""Which runs a rollback was asked to undo."""

from dataclasses import dataclass, field

from rerail.coordinator.resolution import full_name
from rerail.ledger import executions, rollbacks, runs
from rerail.ledger.rollbacks import Member
from rerail.postgres import Executor
from rerail.schemas.catalog import Catalog
from rerail.schemas.history import Run
from rerail.schemas.jobs import Job
from rerail.schemas.requests import Request


@dataclass
class Choice:
    target: str | None
    runs: list[Run] = field(default_factory=list)
    executions: list[int] = field(default_factory=list)  # those that are undone as a whole
    holds: set[str] = field(default_factory=set)  # even while there is no run of them
    notes: list[str] = field(default_factory=list)
    refusal: str | None = None


async def choose(database: Executor, catalog: Catalog, request: Request) -> Choice:
    if request.execution:
        return await _of_executions(database, [request.execution], request.children)
    name = request.target or ""
    if name in catalog.names or not await runs.last_of_stage(database, name):  # or it was removed
        name = full_name(catalog, name)
    if name in catalog.tracks or name in catalog.processes:
        choice = await _of_track_or_process(database, name, request)
    elif name in catalog.stores:
        choice = Choice(name, await runs.writers_of(database, name, request.to), holds={name})
    elif request.to:
        choice = Choice(name, await runs.of_stage_after(database, name, request.to))
    else:
        choice = await _of_stage(database, name)
    if name in catalog.stages:
        choice.holds.update(catalog.stages[name].outputs)
    if not (choice.runs or choice.executions or choice.refusal):
        if request.to:
            choice.notes.append(f"{name} has no run after {request.to:%F %T%z} left to undo.")
        else:
            choice.refusal = f"{name} has no run left to undo."
    return choice


async def choose_for_failure(database: Executor, failed: int) -> Choice:
    """Everything in its tree, except under the tasks that have `compensate: false`."""
    family = await rollbacks.family(database, [failed])
    ids = [member.id for member in family if member.is_compensable]
    found = await runs.of_executions(database, ids)
    origins = await rollbacks.origins(database, [run.step_id for run in found])
    return Choice(family[0].target, [run for run in found if origins[run.step_id].compensate], ids)


async def choose_remaining(database: Executor, rollback: Job) -> Choice:
    """What a rollback that is resumed had not come to, nor been told to skip."""
    left = [
        step.undoes
        for step in await rollbacks.compensations(database, rollback.id)
        if not step.is_settled
    ]
    return Choice(rollback.target, await runs.standing(database, left))


async def _of_stage(database: Executor, name: str) -> Choice:
    run = await runs.last_of_stage(database, name)
    choice = Choice(name, [run] if run else [])
    if run and not run.changed:
        last = await runs.last_of_stage(database, name, changed=True)
        failed = "failed and " if run.result is None else ""
        choice.notes += [
            f"The run in execution {run.execution_id} {failed}changed nothing.",
            _last_change(last.execution_id if last else None),
        ]
    return choice


async def _of_track_or_process(database: Executor, name: str, request: Request) -> Choice:
    if request.to:
        ids = await rollbacks.ended_after(database, name, request.to)
        return await _of_executions(database, ids, request.children) if ids else Choice(name)
    last = await rollbacks.last_to_undo(database, name, children=request.children)
    if last is None:
        return Choice(name)
    choice = await _of_executions(database, [last], request.children)
    is_idle = not (choice.refusal or _has_effect(choice))
    if is_idle and (change := await rollbacks.last_with_changes(database, name)):
        choice.notes.append(_last_change(change))
    return choice


async def _of_executions(database: Executor, ids: list[int], children: bool) -> Choice:
    jobs = [await executions.job(database, id_) for id_ in ids]
    choice = Choice(jobs[0].target)
    for job in jobs:
        if job.action == "rollback":
            choice.refusal = f"Execution {job.id} is a rollback. To redo its work, run it again."
        elif not (await executions.job(database, job.root_id)).has_ended:
            choice.refusal = f"Execution {job.root_id} has not ended. Wait for it, or cancel it."
    if choice.refusal:
        return choice
    family = await rollbacks.family(database, ids)
    choice.executions = [member.id for member in family if children or member.is_own]
    choice.runs = await runs.of_executions(database, choice.executions)
    choice.notes = [] if children else _children_left(family)
    if len(jobs) == 1 and jobs[0].undone == "all":
        choice.notes.append(f"Execution {ids[0]} has been undone already.")
    elif len(jobs) == 1 and not choice.notes and not _has_effect(choice):
        choice.notes.append(f"Execution {ids[0]} changed nothing.")
    return choice


def _children_left(family: list[Member]) -> list[str]:
    standing: set[int | None] = set()
    for member in reversed(family):  # children first
        if member.stands or member.id in standing:
            standing |= {member.id, member.parent_id}
    own = {member.id for member in family if member.is_own}
    return [
        f"The child {child.target} is left as it is. To undo it: "
        f"rerail rollback --execution {child.id} --children"
        for child in reversed(family)
        if child.parent_id in own and child.id in standing - own
    ]


def _has_effect(choice: Choice) -> bool:
    return any(run.changed or run.task for run in choice.runs)


def _last_change(execution: int | None) -> str:
    if execution is None:
        return "No earlier run that changed anything is left."
    return f"The last run that changed anything is in execution {execution}."
