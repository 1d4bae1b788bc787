"""The steps that run a dbt project's `on-run-start` and `on-run-end` hooks. Pure."""

from collections import defaultdict
from collections.abc import Sequence

from rerail.coordinator.planning.stage_steps import Occasion
from rerail.schemas.dbt import RunHookTime
from rerail.schemas.steps import PlannedStep, RunDbtHooks


def with_dbt_hooks(occasion: Occasion, steps: Sequence[PlannedStep]) -> list[PlannedStep]:
    """Before the first models of a changeset, and after its commit. A branch runs none."""
    catalog, planned = occasion.catalog, list(steps)
    models: dict[str, list[PlannedStep]] = defaultdict(list)
    for step in () if catalog.branch else steps:
        if step.stage and catalog.stages[step.stage].kind == "model":
            models[step.project].append(step)
    for project, own in models.items():
        dbt = catalog.projects[project].dbt
        assert dbt is not None
        if "on-run-start" in dbt.run_hooks:
            start, keys = _step("on-run-start", own), {step.key for step in own}
            if keys - {*occasion.settled}:
                first = {it.key for it in own if keys.isdisjoint(it.after)}
                planned = [start, *(_after(it, start) if it.key in first else it for it in planned)]
        if "on-run-end" in dbt.run_hooks:
            commit = next(step for step in steps if step.publishes)
            planned.append(_after(_step("on-run-end", own), commit))
    return planned


def _step(when: RunHookTime, models: Sequence[PlannedStep]) -> PlannedStep:
    like = models[0]
    return PlannedStep(
        key=f"{when} {like.project} {like.changeset}",
        work=RunDbtHooks(when=when, models=[step.stage for step in models]),
        task=when,
        project=like.project,
        version_id=like.version_id,
        settings=like.settings,
        placement=like.placement,
        changeset=like.changeset,
    )


def _after(step: PlannedStep, other: PlannedStep) -> PlannedStep:
    return step.model_copy(update={"after": (*step.after, other.key)})
