"""Marks the steps that can do without a message, or without a worker. Pure.

A shortcut that is not taken is never wrong: the step is then sent like any other.
"""

from collections import Counter
from collections.abc import Sequence

from rerail.schemas.catalog import Catalog
from rerail.schemas.steps import PlannedStep, RunStage

_WORTH_IT_FROM = 8  # steps. For fewer, a look at each would cost more than it can save.


def with_sequels(steps: Sequence[PlannedStep]) -> set[str]:
    """The keys of those whose only dependant waits for nothing else, on the same queue.

    Their worker starts that at once, which saves two hops through Redis that decide nothing.
    """
    dependants = Counter(key for step in steps for key in step.waits_for)
    plain = {step.key: step for step in steps if _needs_no_coordinator(step)}
    return {
        before.key
        for step in plain.values()
        if len(step.waits_for) == 1 and (before := plain.get(step.waits_for[0]))
        if dependants[before.key] == 1 and before.settings.queue == step.settings.queue
    }


def _needs_no_coordinator(step: PlannedStep) -> bool:
    return not (step.pools or step.triggers or step.work.kind == "child")


def with_skips_marked(catalog: Catalog, planned: Sequence[PlannedStep]) -> list[PlannedStep]:
    """With `may_be_skipped` on those of which the ledger alone can tell."""
    # One that publishes the work of others has work itself, whatever it decides.
    sizes = Counter(step.changeset for step in planned)
    wanted = {
        step.key
        for step in planned
        if _needs_no_worker(catalog, step) and not (step.publishes and sizes[step.changeset] > 1)
    }
    if len(wanted) < _WORTH_IT_FROM:
        return list(planned)
    return [
        step.model_copy(update={"may_be_skipped": True}) if step.key in wanted else step
        for step in planned
    ]


def _needs_no_worker(catalog: Catalog, step: PlannedStep) -> bool:
    work = step.work
    if (
        not isinstance(work, RunStage)
        or work.rebuilds != "nothing"
        or step.placement
        or step.triggers
    ):
        return False
    stage = catalog.stages[step.stage or ""]
    return stage.kind in ("query", "model", "analysis") and not any(
        (contract.shape.load == "all" if contract.history else contract.is_volatile)
        or contract.shape.strategy == "virtual"
        or any(check.is_volatile for check in catalog.checks.in_step(table))
        for table, contract in stage.contracts.items()
    )
