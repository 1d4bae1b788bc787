"""The steps that prepare a branch for a run, and that clear one."""

from collections import Counter
from collections.abc import Sequence

from rerail.coordinator.planning.stage_steps import Occasion
from rerail.ledger import branches, services
from rerail.postgres import Executor
from rerail.schemas.branches import branch_scope
from rerail.schemas.jobs import Graph, Turns
from rerail.schemas.step_settings import DEFAULT_QUEUE, StepSettings
from rerail.schemas.steps import ClearBranch, PlannedStep, PrepareBranch


async def in_branch(
    database: Executor, occasion: Occasion, steps: Sequence[PlannedStep]
) -> list[PlannedStep]:
    """All branches together get half of a queue's slots, so that production finds one free."""
    slots = Counter[str]()
    for service in await services.live(database):
        slots.update(dict.fromkeys(service.queues, service.slots))
    first = PlannedStep(
        key=f"branch {occasion.job.resumes}",
        work=PrepareBranch(),
        project="",
        task="branch",
        version_id=occasion.version,
        settings=StepSettings(queue=steps[0].settings.queue if steps else None),
    )

    def pooled(step: PlannedStep) -> PlannedStep:
        queue = step.settings.queue or DEFAULT_QUEUE
        after = step.after or (() if step is first else (first.key,))
        pools = {f"branches on {queue}": max(slots[queue] // 2, 1)}
        return step.model_copy(update={"after": after, "pools": pools})

    return [*map(pooled, (first, *steps))]


def clearing(work: ClearBranch, version: int, after: Sequence[str] = ()) -> PlannedStep:
    return PlannedStep(
        key=f"clear {work.branch}",
        after=after,
        work=work,
        project="",
        task=branch_scope(work.branch),
        version_id=version,
    )


def add_clearing(graph: Graph, work: ClearBranch, version: int, after: Sequence[str] = ()) -> None:
    graph.steps.append(clearing(work, version, after))
    graph.turns |= Turns({branch_scope(work.branch)})


async def deletion_graph(database: Executor, name: str) -> Graph:
    graph, version = Graph(branch_scope(name)), await branches.require(database, name)
    add_clearing(graph, ClearBranch(branch=name, why="deleted"), version)
    graph.basis = [version]
    return graph
