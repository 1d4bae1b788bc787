"""The steps around the stages of a track or a task, which make them one commit to readers. Pure."""

from collections import defaultdict
from collections.abc import Collection, Sequence

from rerail.coordinator.planning.stage_steps import Occasion
from rerail.schemas.branches import Redefinition
from rerail.schemas.catalog import Catalog
from rerail.schemas.step_settings import StepSettings
from rerail.schemas.steps import Open, PlannedStep, Publish, StepSpec, Work


def as_changeset(
    occasion: Occasion,
    steps: Sequence[PlannedStep],
    task: str | None = None,
    *,
    continues: bool,
    redefines: Redefinition | None = None,
) -> list[PlannedStep]:
    """With `continues`, what has succeeded is published however the rest has ended."""
    job = occasion.job
    name = f"{job.id} {task}" if task else str(job.id)
    if not steps:
        return [redefining(job.id, occasion.version, redefines)] if redefines else []
    steps = [step.model_copy(update={"changeset": name}) for step in steps]
    remaining = [step for step in steps if step.key not in occasion.settled]
    last = {key: None for group in (steps, remaining) for key in _last(group)}
    if opening := _opening(occasion, remaining, name):
        waiting = {step.key for step in remaining}
        steps = [
            step
            if step.after and (step.key not in waiting or not waiting.isdisjoint(step.after))
            else step.model_copy(update={"after": (*step.after, opening.key)})
            for step in steps
        ]
    # If one step comes after all others, it can do the publishing too.
    checks = occasion.catalog.checks
    needs_own_step = (
        (len(steps) > 1 and (continues or occasion.meets_held_work))
        or (occasion.meets_held_work and checks.by_table)
        or checks.at_commit(_outputs(occasion.catalog, steps))
        or redefines
    )
    if remaining and len(last) == 1 and not needs_own_step:
        published = [*steps[:-1], steps[-1].model_copy(update={"publishes": (name,)})]
    else:
        work = Publish(
            outlasts_cancel=continues,
            rechecks=occasion.meets_held_work,
            task=task,
            redefines=redefines,
        )
        first, *rest = publishing(occasion.catalog, steps, f"{name} {job.resumes}", work)
        published = [
            *steps,
            first.model_copy(update={"follows" if continues else "after": (*last,)}),
        ]
        published += rest
    return [opening, *published] if opening else published


def publishing(
    catalog: Catalog, steps: Sequence[StepSpec], label: str, work: Publish
) -> list[PlannedStep]:
    """The step that publishes the changeset of these, and one for each other queue with exports."""
    exports = defaultdict(list)
    for step in steps:
        stage = catalog.stages.get(catalog.name_of(step.stage_id or ""))
        if stage and stage.kind == "export":
            exports[step.settings.queue].append(step)
    if catalog.checks.at_commit(tables := _outputs(catalog, steps)):
        work = work.model_copy(update={"tables": tuple(sorted(tables))})
    planned: list[PlannedStep] = []
    for group in [*exports.values()] or [[]]:
        like = (group or steps)[-1]
        if planned:
            work = Publish(execution=work.execution, outlasts_cancel=True)
        work = work.model_copy(update={"exports": tuple(step.stage_id for step in group)})
        step = beside(like, f"publish {label} {len(planned)}", work)
        changes: dict[str, object] = (
            {"after": (planned[0].key,)} if planned else {"publishes": (like.changeset,)}
        )
        planned.append(step.model_copy(update=changes))
    return planned


def redefining(execution: int, version: int, change: Redefinition) -> PlannedStep:
    """For an execution that changes definitions, and no table."""
    return PlannedStep(
        key="publish definitions",
        work=Publish(redefines=change),
        task="publishing",
        project="",
        version_id=version,
        publishes=[str(execution)],
    )


def beside(step: StepSpec, key: str, work: Work) -> PlannedStep:
    """One for the workers that are known to reach a step's database and files."""
    return PlannedStep(
        key=key,
        work=work,
        task="publishing" if work.kind == "publish" else "takeover",
        project=step.project,
        version_id=step.version_id,
        settings=StepSettings(queue=step.settings.queue),
        placement=step.placement,
        changeset=step.changeset,
    )


def _opening(occasion: Occasion, steps: Sequence[PlannedStep], name: str) -> PlannedStep | None:
    catalog = occasion.catalog
    stages = [catalog.stages[step.stage or ""] for step in steps]
    writes = {output for stage in stages for output in stage.outputs}
    reads = {read for stage in stages for read in stage.inputs} - writes
    readers = [step for step, it in zip(steps, stages, strict=True) if not writes >= {*it.inputs}]
    # A first step that is alone in reading other tables sees them all in one snapshot anyway.
    needs_pins = len(readers) > 1 or any(step.after for step in readers)
    if not (steps and (needs_pins or occasion.meets_held_work)):
        return None
    tables = (it for it in sorted(writes) if not catalog.is_virtual(it))
    work = Open(writes=tables if occasion.meets_held_work else (), reads=sorted(reads))
    sources = (step for step, it in zip(steps, stages, strict=True) if it.kind == "source")
    return beside(next(sources, steps[0]), f"open {name} {occasion.job.resumes}", work)


def _outputs(catalog: Catalog, steps: Sequence[StepSpec]) -> set[str]:
    stages = (catalog.stages.get(catalog.name_of(step.stage_id or "")) for step in steps)
    return {output for stage in stages if stage for output in stage.outputs}


def _last(steps: Collection[PlannedStep]) -> list[str]:
    inner = {key for step in steps for key in step.after}
    return [step.key for step in steps if step.key not in inner]
