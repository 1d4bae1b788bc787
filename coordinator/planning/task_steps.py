"""The steps that run a process's tasks. Pure."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from rerail.coordinator.planning.changesets import as_changeset
from rerail.coordinator.planning.dbt_hooks import with_dbt_hooks
from rerail.coordinator.planning.footprint import Footprint, Footprints, is_covered
from rerail.coordinator.planning.resolution import plan_for, reach
from rerail.coordinator.planning.stage_steps import Occasion, stage_steps
from rerail.coordinator.planning.task_order import TaskOrder, refuse_rival_writers
from rerail.schemas.definitions import Track
from rerail.schemas.errors import UsageError
from rerail.schemas.processes import Task
from rerail.schemas.projects import ProcessModel
from rerail.schemas.reports import Plan, PlannedStage
from rerail.schemas.steps import CallHook, Decide, Notify, PlannedStep, RunChild, StepState, Work


def task_steps(
    occasion: Occasion, model: ProcessModel, earlier: Sequence[StepState], footprints: Footprints
) -> list[PlannedStep]:
    """`earlier` are the steps of an execution that is resumed. One of the same key is reused."""
    by_task: dict[str | None, list[StepState]] = defaultdict(list)
    for step in earlier:
        by_task[step.task].append(step)
    steps: list[PlannedStep] = []
    ends: dict[str, list[str]] = {}  # by task, the steps that those after it wait for
    process, order = model.definition, TaskOrder()
    refuse_rival_writers(occasion.catalog, model, footprints)
    for name, task in process.tasks.items():
        before = [key for other in task.after for key in ends[other]]
        footprint = footprints.of_task(process, task, within_covered=occasion.job.is_covered)
        if by_task[name] and all(step.is_settled for step in by_task[name]):
            footprint = Footprint()
        meets_held_work = occasion.meets_held_work or order.may_find_held_work(footprint)
        if meets_held_work:  # only one at a time can take that over
            footprint = replace(footprint, exclusive=footprint.written)
        follows = [key for other in sorted(order.add(name, footprint)) for key in ends[other]]
        of_task = replace(occasion, meets_held_work=meets_held_work, track=task.track)
        own = _steps_of(of_task, model, name, task, by_task[name])
        if task.when:
            _refuse_reading_elsewhere(model, name, footprints)
            decision = _single(occasion, model, f"{name} when", task, Decide(process=model.name))
            steps.append(_in_task(decision, name, task, before, follows))
            before = [decision.key]
        steps += [_in_task(step, name, task, before, follows) for step in own]
        inner = {key for step in own for key in step.after}
        ends[name] = [step.key for step in own if step.key not in inner]
    return steps


def _refuse_reading_elsewhere(model: ProcessModel, name: str, footprints: Footprints) -> None:
    """A `when` reads the projects' own schemas, so it would miss what went to a destination."""
    process, condition = model.definition, model.conditions[name]
    earlier = reach([name], lambda task: process.tasks[task].after)
    parts = [footprints.of_task(process, process.tasks[it], within_covered=False) for it in earlier]
    unseen = {it for part in parts for it in part.placed}.difference(*(it.writes for it in parts))
    for table in sorted(unseen.intersection(condition.relations.values())):
        raise UsageError(
            f"{condition.place}: The `when` of {name} reads {table} in its project's own schema, "
            "but the tasks before it write that in a destination. Add a task that runs it as a "
            "stage, or make the condition a check of that table."
        )


def _in_task(
    step: PlannedStep, name: str, task: Task, before: list[str], follows: list[str]
) -> PlannedStep:
    changes = {"optional": task.optional, "compensate": task.compensate, "params": task.params}
    order = {}
    if not step.after:
        others = (key for key in follows if key not in before)
        order = {"after": tuple(before), "follows": (*step.follows, *others)}
    return step.model_copy(update={"task": name, **changes, **order})


def _steps_of(
    occasion: Occasion, model: ProcessModel, name: str, task: Task, earlier: Sequence[StepState]
) -> list[PlannedStep]:
    catalog = occasion.catalog
    covered = is_covered(catalog, model.definition, task, within_covered=occasion.job.is_covered)
    work: Work
    if task.process:
        work = RunChild(target=task.process, is_covered=covered)
    elif task.track and _needs_own_execution(catalog.tracks[task.track], covered, earlier):
        work = RunChild(target=task.track, is_covered=covered, is_track=True)
    elif task.python:
        work = CallHook(python=task.python, undo=task.undo)
        return [_single(occasion, model, _hook_step(name, work, earlier), task, work)]
    elif task.notify:
        message = task.message or f"{model.name} has reached its task {name}."
        work = Notify(url=task.notify, title=model.name, message=message)
    else:
        steps = stage_steps(
            occasion, plan_for(catalog, task.stage or task.track)[1], f"{name}: ", task
        )
        continues = bool(task.track) and catalog.tracks[task.track or ""].on_failure == "continue"
        return with_dbt_hooks(occasion, as_changeset(occasion, steps, name, continues=continues))
    return [_single(occasion, model, f"{name} {work.kind}", task, work)]


def _hook_step(name: str, work: CallHook, earlier: Sequence[StepState]) -> str:
    """Its key. No edit makes a resume repeat the task, or forget an undo that is still owed."""
    for step in earlier:
        if step.kind == work.kind and step.is_settled:
            return step.key
    key = f"{name} calls {work.python}"
    owes_undo = any(step.key == key and step.has_effect for step in earlier)
    return f"{key} with no undo" if owes_undo and not work.undo else key


def _needs_own_execution(track: Track, is_covered: bool, earlier: Sequence[StepState]) -> bool:
    """One that is resumed goes on as it began, or it would repeat what had succeeded."""
    if track.data_strategy or track.replicate or any(step.kind == "child" for step in earlier):
        return True
    if any(step.kind == "stage" and step.is_settled for step in earlier):
        return False
    is_watched = bool(track.on_problem or track.late_after)
    return is_watched or (track.on_failure == "rollback" and not is_covered)


def _single(
    occasion: Occasion, model: ProcessModel, key: str, task: Task, work: Work
) -> PlannedStep:
    return PlannedStep(
        key=key,
        work=work,
        project=model.name.partition(".")[0],
        version_id=occasion.version,
        settings=task.over(occasion.job.settings),
        pools=occasion.pools(task) if isinstance(work, CallHook | Notify) else None,
    )


def task_plan(model: ProcessModel) -> Plan:
    """The tasks, as `rerail plan` shows them."""

    def reason(task: Task) -> str:
        kinds = ("stage", "track", "process", "python")
        runs = (f"runs {kind} {it}" for kind in kinds if (it := getattr(task, kind)))
        return next(runs, "sends a notification") + (", if its `when` holds" if task.when else "")

    return Plan(
        steps=[
            PlannedStage(
                stage=f"{model.name}/{name}",
                after=[f"{model.name}/{earlier}" for earlier in task.after],
                reason=reason(task),
            )
            for name, task in model.definition.tasks.items()
        ]
    )
