"""An erase deletes the undo data of derived tables, so a redo computes those again."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime

from rerail.coordinator.planning.changesets import as_changeset
from rerail.coordinator.planning.recomputing import Recomputed, recomputing_steps
from rerail.coordinator.planning.stage_steps import Occasion
from rerail.coordinator.rollback.plan import Rollback
from rerail.ledger import erasures
from rerail.postgres import Executor
from rerail.schemas.catalog import Catalog
from rerail.schemas.destinations import HOME
from rerail.schemas.steps import PlannedStep


async def take_out_purged(
    home: Executor, catalog: Catalog, plan: Rollback, since: datetime
) -> Recomputed:
    """Take their runs out of the plan, unless another has built on them, or is in a destination."""
    purged = await erasures.purged_since(home, since)
    lost = {
        run.step_id: run
        for run in plan.runs
        if run.loads and all(it.key in purged for it in plan.datasets[run.step_id])
    }
    tables = {load.dataset_id for run in lost.values() for load in run.loads}
    rest = [run for run in plan.runs if run.step_id not in lost]
    names = {step: catalog.name_of(run.stage_id or "") for step, run in lost.items()}
    if (
        any(tables & run.reads.keys() for run in rest)
        or any(plan.origins[run.step_id].placement for run in plan.runs)
        or any(it not in catalog.stages or catalog.leaves_no_table(it) for it in names.values())
    ):
        return {}
    plan.runs = rest
    return {name: plan.origins[step].params for step, name in names.items()}


def with_recomputing(
    occasion: Occasion, stages: Recomputed, redos: Sequence[PlannedStep]
) -> list[PlannedStep]:
    """The stages run after the redos of tables, and the commit moves behind them."""
    commit = next((n for n, it in enumerate(redos) if it.publishes and it.site == HOME), -1)
    publishes = redos[commit].publishes if commit >= 0 else (str(occasion.job.id),)
    tables = [it.model_copy(update={"publishes": ()}) for it in redos[: commit + 1]]
    runs = [
        step.model_copy(update={"triggers": None})
        for step in recomputing_steps(occasion, stages, "after an erase")
    ]
    steps = [
        step.model_copy(
            update={
                "after": step.after or tuple(it.key for it in tables),
                "publishes": step.publishes and publishes,
            }
        )
        for step in as_changeset(replace(occasion, meets_held_work=True), runs, continues=False)
    ]
    last = steps[-1].key
    files = (it.model_copy(update={"after": (*it.after, last)}) for it in redos[commit + 1 :])
    return [*tables, *steps, *files]
