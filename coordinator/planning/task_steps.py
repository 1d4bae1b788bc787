"""The steps that run a process's tasks. Pure."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from rerail.coordinator.planning.resolution import plan_for
from rerail.coordinator.planning.stage_steps import Occasion, stage_steps
from rerail.schemas.catalog import ProcessModel
from rerail.schemas.definitions import Track
from rerail.schemas.processes import Task
from rerail.schemas.reports import Plan, PlannedStage
from rerail.schemas.steps import CallHook, Decide, Notify, PlannedStep, RunChild, StepState, Work


def task_steps(
    occasion: Occasion, model: ProcessModel, earlier: Sequence[StepState]
) -> list[PlannedStep]:
    """`earlier` are the steps of an execution that is resumed. One of the same key is reused."""
    by_task: dict[str | None, list[StepState]] = defaultdict(list)
    for step in earlier:
        by_task[step.task].append(step)
    steps: list[PlannedStep] = []
    ends: dict[str, list[str]] = {}  # by task, the steps that those after it wait for
    for name, task in model.definition.tasks.items():
        before = [key for other in task.after for key in ends[other]]
        own = _steps_of(occasion, model, name, task, by_task[name])
        if task.when:
            decision = _single(occasion, model, f"{name} when", task, Decide(process=model.name))
            touches = tuple(map(occasion.catalog.id_of, model.conditions[name].relations.values()))
            steps.append(_in_task(decision, name, task, before, touches=touches))
            before = [decision.key]
        steps += [_in_task(step, name, task, before) for step in own]
        # An optional task's last steps may be skipped while others of it still run.
        inner = () if task.optional else {key for step in own for key in step.after}
        ends[name] = [step.key for step in own if step.key not in inner]
    return steps


def _in_task(
    step: PlannedStep, name: str, task: Task, before: list[str], **changes: object
) -> PlannedStep:
    shared = {"optional": task.optional, "compensate": task.compensate, "params": task.params}
    after = step.after or tuple(before)
    return step.model_copy(update={"task": name, "after": after, **shared, **changes})


def _steps_of(
    occasion: Occasion, model: ProcessModel, name: str, task: Task, earlier: Sequence[StepState]
) -> list[PlannedStep]:
    catalog = occasion.catalog
    will_be_undone = occasion.job.is_covered or model.definition.on_failure == "rollback"
    is_covered = will_be_undone and task.compensate and not task.optional
    work: Work
    if task.process:
        undoes_itself = catalog.processes[task.process].definition.on_failure == "rollback"
        # One that is tried again has to undo itself first.
        is_covered = is_covered and not (undoes_itself and task.retries)
        work = RunChild(target=task.process, is_covered=is_covered)
    elif task.track and _needs_own_execution(catalog.tracks[task.track], is_covered, earlier):
        work = RunChild(target=task.track, is_covered=is_covered, is_track=True)
    elif task.python:
        work = CallHook(python=task.python, undo=task.undo)
        return [_single(occasion, model, _hook_step(name, work, earlier), task, work)]
    elif task.notify:
        message = task.message or f"{model.name} has reached its task {name}."
        work = Notify(url=task.notify, title=model.name, message=message)
    else:
        stages = plan_for(catalog, task.stage or task.track)[1]
        return stage_steps(replace(occasion, track=task.track), stages, f"{name}: ", task)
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
