"""What keeps runs from standing again: work that has come between, and undo data that has gone."""

from collections.abc import Collection, Sequence

from rerail.coordinator.rollback.plan import Rollback
from rerail.ledger import executions
from rerail.ledger.warehouses import Warehouses
from rerail.schemas.catalog import Catalog
from rerail.schemas.errors import RefusedError
from rerail.storage import redo
from rerail.storage.redo import Obstacle
from rerail.words import some


async def refuse_obstacles(
    warehouses: Warehouses, catalog: Catalog, plan: Rollback, undos: Collection[int]
) -> None:
    """`undos` are the steps of the rollback. It notes the executions in the way in `plan`."""
    now, _ = await executions.active_ids(warehouses.home)
    found: set[Obstacle] = set()
    expired: list[str] = []
    for site in {plan.origins[run.step_id].site for run in plan.runs}:
        runs = [run for run in plan.runs if plan.origins[run.step_id].site == site]
        loads = [load.id for run in runs for load in run.loads]
        async with warehouses.at(site) as records:
            expired += await redo.expired(records, loads, now)
            found.update(await redo.obstacles(records, loads))
            reads = await redo.reads(records, [run.step_id for run in runs])
            for database, of_copies in ((records, False), (warehouses.home, True)):
                there = [read[:3] for read in reads if read[3] == of_copies]
                found.update(await redo.undone_inputs(database, there, undos))
    plan.blockers = sorted({it.execution for it in found})
    if expired:
        raise RefusedError(
            f"The undo data of {some([*map(catalog.name_of, expired)])} is no longer kept. It "
            "goes when a table or its destination is dropped or its rows expire, and otherwise by "
            "keep_runs, keep_for and keep_size. Ask for a new run."
        )
    if lost := sorted({catalog.name_of(it.definition_id) for it in found if it.is_adopted}):
        raise RefusedError(
            f"Later work on {some(lost)} is in the way, whose record was lost when Rerail's "
            "database was restored. Such work stays. Ask for a new run."
        )
    if later := [it for it in found if not it.is_rollback]:
        raise RefusedError(f"Later work is in the way: {_named(catalog, later)}. Undo that first.")
    if found:
        raise RefusedError(
            f"What it built on has since been rolled back, by {_named(catalog, [*found])}. "
            f"Redo that first: rerail redo {plan.blockers[-1]}"
        )


def _named(catalog: Catalog, obstacles: Sequence[Obstacle]) -> str:
    stages: dict[int, list[str]] = {}
    for it in sorted(obstacles):
        stages.setdefault(it.execution, []).append(catalog.name_of(it.definition_id))
    return some([f"execution {id_} ({some(names)})" for id_, names in stages.items()], 10)
