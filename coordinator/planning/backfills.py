"""The steps of a backfill: a run for each batch, published before the next begins. Pure."""

from collections.abc import Sequence
from dataclasses import replace
from zoneinfo import ZoneInfo

from rerail.coordinator.planning.changesets import as_changeset
from rerail.coordinator.planning.stage_steps import Occasion, stage_steps
from rerail.coordinator.schedules.window_loads import scheduled_stages
from rerail.schemas import backfills
from rerail.schemas.catalog import Catalog
from rerail.schemas.destinations import Destination
from rerail.schemas.errors import UsageError
from rerail.schemas.reports import Batch, Plan
from rerail.schemas.requests import Request
from rerail.schemas.schedules import TICK_PARAMS
from rerail.schemas.steps import PlannedStep, StepState
from rerail.words import count

_MOST_STEPS = 50_000


def why_no_backfill(
    catalog: Catalog, target: str, plan: Plan, destination: Destination | None
) -> str | None:
    stages = [catalog.stages[step.stage] for step in plan.steps]
    if not any(
        stage.load == "window" or stage.params_read(table, TICK_PARAMS)
        for stage in stages
        for table in stage.outputs
    ):
        return f"{target} neither loads a window nor reads one, so it has no batches."
    if destination and (destination.overwrites("processed") or destination.is_per_run("processed")):
        return (
            f"Each run of {destination.track} loads everything, by its data strategy. Run it once."
        )
    return None


def batches(
    catalog: Catalog, target: str, plan: Plan, destination: Destination | None, request: Request
) -> list[Batch]:
    if refusal := why_no_backfill(catalog, target, plan, destination):
        raise UsageError(refusal)
    assert request.start and request.end
    try:
        zone = _zone(catalog, target, plan)
        windows = backfills.batches(request.start, request.end, request.every, zone)
    except ValueError as error:
        raise UsageError(f"Bad request: {error}.") from None
    if len(windows) * len(plan.steps) > _MOST_STEPS:
        raise UsageError(
            f"{len(windows):,} batches of {count(len(plan.steps), 'step')} are more than "
            f"{_MOST_STEPS:,} steps. Give a longer `every`, or a shorter range."
        )
    return [Batch(start=start, end=end) for start, end in windows]


def backfill_steps(
    occasion: Occasion, plan: Plan, earlier: Sequence[StepState]
) -> list[PlannedStep]:
    """`plan` has the batches. `earlier` are the steps of one that is resumed."""
    wanted = plan.batches
    begun = {step.task for step in earlier if step.status == "succeeded"}
    reached = max((number for number, it in enumerate(wanted) if it.start in begun), default=0)
    steps, before = list[PlannedStep](), tuple[str, ...]()
    for batch in wanted[reached:]:
        stages = stage_steps(occasion, plan, f"{batch.start}: ")
        own = _published(occasion, stages, batch.start)
        of_batch = {"task": batch.start, "params": batch.model_dump()}
        steps += [it.model_copy(update={**of_batch, "after": it.after or before}) for it in own]
        inner = {key for step in own for key in step.after}
        before = tuple(step.key for step in own if step.key not in inner)
        if any(step.key not in occasion.settled for step in stages):
            occasion = replace(occasion, meets_held_work=False)  # this batch takes that over
    return steps


def _published(occasion: Occasion, stages: Sequence[PlannedStep], name: str) -> list[PlannedStep]:
    """One that is resumed is opened as if it were new, since others may have written its tables."""
    left = {step.key for step in stages if step.key not in occasion.settled}
    if len(left) in (0, len(stages)):
        return as_changeset(occasion, stages, name, continues=False)
    opening, *steps = as_changeset(replace(occasion, settled=()), stages, name, continues=False)
    return [
        opening,
        *(
            it.model_copy(update={"after": tuple(dict.fromkeys([*it.after, opening.key]))})
            if it.key in left
            else it
            for it in steps
        ),
    ]


def _zone(catalog: Catalog, target: str, plan: Plan) -> ZoneInfo | None:
    """That of its ticks, so that its days are theirs."""
    stages = {step.stage for step in plan.steps if catalog.stages[step.stage].load == "window"}
    schedules = catalog.schedules
    names = [it for it in schedules if not stages.isdisjoint(scheduled_stages(catalog, it))]
    zones = {schedules[it].timezone for it in ([target] if target in schedules else names)}
    return ZoneInfo(zones.pop()) if len(zones) == 1 else None
