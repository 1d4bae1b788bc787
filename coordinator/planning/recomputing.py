"""The steps by which a retract, an erase or a redo runs stages again, each as it last ran. Pure."""

from collections.abc import Mapping
from graphlib import TopologicalSorter

from rerail.coordinator.planning.resolution import resolve_stage
from rerail.coordinator.planning.stage_steps import Occasion, stage_steps
from rerail.schemas.decisions import Rebuilds
from rerail.schemas.steps import PlannedStep

Recomputed = Mapping[str, dict[str, str]]  # stages, each with the parameters of its last run


def recomputing_steps(
    occasion: Occasion, stages: Recomputed, rebuilds: Rebuilds = "nothing", prefix: str = ""
) -> list[PlannedStep]:
    """In dependency order. A virtual input is made once for each set of its readers' parameters."""
    catalog, steps = occasion.catalog, dict[str, PlannedStep]()
    stored = {name: it for name, it in stages.items() if not catalog.leaves_no_table(name)}
    distinct = [*dict.fromkeys(frozenset(stored[name].items()) for name in sorted(stored))]

    def key(name: str, part: int) -> str:
        if not catalog.leaves_no_table(name):
            return f"{prefix}{catalog.id_of(name)}"
        # A virtual table went when the execution ended, so a resume makes it in a new step.
        return f"{prefix}{catalog.id_of(name)} {occasion.job.resumes} {part}"

    for reader, params in sorted(stored.items()):
        part = distinct.index(frozenset(params.items()))
        for step in stage_steps(occasion, resolve_stage(catalog, reader)):
            name = step.stage or ""
            after = (
                key(it, part)
                for it in catalog.upstream[name]
                if it in stored or catalog.leaves_no_table(it)
            )
            changes = {
                "key": key(name, part),
                "after": tuple(sorted(after)),
                "params": params,
                "work": step.work.model_copy(update={"rebuilds": rebuilds, "part": part}),
            }
            steps[key(name, part)] = step.model_copy(update=changes)
    order = TopologicalSorter({it.key: it.after for it in steps.values()}).static_order()
    return [steps[it] for it in order]
