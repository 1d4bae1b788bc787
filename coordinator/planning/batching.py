"""Which steps travel under one message. Pure.

In a chain, each step would wait for two hops through Redis that have nothing to decide. So a step
may be given a sequel, which its worker starts at once. A worker that does not is never wrong: the
sequel is then sent like any other step.
"""

from collections import Counter
from collections.abc import Sequence

from rerail.schemas.steps import PlannedStep


def with_sequels(steps: Sequence[PlannedStep]) -> set[str]:
    """The keys of those whose only dependant waits for nothing else, on the same queue."""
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
