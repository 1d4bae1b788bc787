"""What keeps runs from standing again: work that has come between, and undo data that has gone."""

from collections.abc import Collection, Mapping, Sequence
from datetime import datetime

from rerail.coordinator.rollback.plan import Rollback
from rerail.ledger import executions, rollbacks
from rerail.ledger.warehouses import Warehouses
from rerail.schemas.catalog import Catalog
from rerail.schemas.errors import RefusedError
from rerail.storage import descent, redo
from rerail.storage.redo import Obstacle
from rerail.words import some


async def refuse_obstacles(
    warehouses: Warehouses,
    catalog: Catalog,
    plan: Rollback,
    undos: Collection[int],
    without_undo_data: Mapping[int, Collection[int]],
) -> None:
    """`undos` are the steps of the rollback. It notes the executions in the way in `plan`."""
    now, _ = await executions.active_ids(warehouses.home)
    found: set[Obstacle] = set()
    expired: list[str] = []
    for site in {plan.origins[run.step_id].site for run in plan.runs}:
        runs = [run for run in plan.runs if plan.origins[run.step_id].site == site]
        loads = [load.id for run in runs for load in run.loads]
        recomputed = [
            it.id
            for run in runs
            for it in run.loads
            if it.dataset_id in without_undo_data[run.step_id]
        ]
        async with warehouses.at(site) as records:
            expired += await redo.expired(records, loads, recomputed, now)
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


async def refuse_removed_rows(
    warehouses: Warehouses, catalog: Catalog, plan: Rollback, since: datetime
) -> None:
    """What was undone at the time of a retract or an erase may still have the rows."""
    if not (removals := await rollbacks.removals(warehouses.home, since)):
        return
    steps = [run.step_id for run in plan.runs if any(load.changed for load in run.loads)]
    read: set[tuple[str, int]] = set()
    for site in {plan.origins[step].site for step in steps}:
        async with warehouses.at(site) as records:
            there = [step for step in steps if plan.origins[step].site == site]
            reads = [(it[0], it[1], it[3]) for it in await redo.reads(records, there)]
            read |= await descent.ancestors(records, warehouses.home, reads)
    for it in removals:
        name = catalog.name_of(it.table_id)
        outputs = catalog.stages[name].outputs if name in catalog.stages else ()
        tables = {it.table_id, *map(catalog.id_of, outputs)}  # a source's rejects too
        if any(table in tables and position >= it.first_load for table, position in read):
            raise RefusedError(
                f"Its runs had read {name}, and could bring back rows that the {it.action} in "
                f"execution {it.execution} has since taken out. Ask for a new run."
            )


def _named(catalog: Catalog, obstacles: Sequence[Obstacle]) -> str:
    stages: dict[int, list[str]] = {}
    for it in sorted(obstacles):
        stages.setdefault(it.execution, []).append(catalog.name_of(it.definition_id))
    return some([f"execution {id_} ({some(names)})" for id_, names in stages.items()], 10)
