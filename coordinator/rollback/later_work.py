"""The runs that have built on others: by writing on top of their rows, or by reading them."""

from collections.abc import Mapping, Sequence

from rerail.coordinator.rollback import saga
from rerail.ledger import destinations, rollbacks
from rerail.ledger.warehouses import Warehouses
from rerail.postgres import Executor
from rerail.schemas.destinations import HOME, Site
from rerail.schemas.records import Run
from rerail.schemas.steps import RunStage
from rerail.storage import datasets, runs
from rerail.storage.sites import records_at


async def blockers_of(records: Executor, chosen: list[Run]) -> list[Run]:
    return saga.blockers(chosen, await runs.later_writers(records, saga.first_loads(chosen)))


async def with_recomputations(
    warehouses: Warehouses, chosen: Mapping[Site, list[Run]]
) -> dict[Site, list[Run]]:
    """With the runs by which an erase has only computed their tables again. Those are no work."""
    found = {}
    for site, own in chosen.items():
        async with warehouses.at(site) as records:
            later = await blockers_of(records, own)
        origins = await rollbacks.origins(warehouses.home, [run.step_id for run in later])
        of_erases = {
            step
            for step, origin in origins.items()
            if isinstance(origin.work, RunStage) and origin.work.rebuilds == "after an erase"
        }
        added = [run for run in later if run.step_id in of_erases]
        found[site] = saga.in_undo_order([*own, *added]) if added else own
    return found


async def cascade(
    warehouses: Warehouses, chosen: Mapping[Site, list[Run]]
) -> dict[Site, list[Run]]:
    """With all that is in their way or has read their rows, at any remove, in any database."""
    standing, reached = await _with_later_work(warehouses.home, chosen.get(HOME, []))
    copied = await _readers_of_copies(warehouses, reached)
    found = {HOME: standing}
    for site in {*chosen, *copied} - {HOME}:
        async with warehouses.at(site) as records:
            found[site], _ = await _with_later_work(
                records, chosen.get(site, ()), copied.get(site, ())
            )
    return found


async def tasks_left(
    home: Executor, asked: Mapping[Site, list[Run]], undone: Sequence[Run]
) -> list[str]:
    """Notes on the tasks that came after what a cascade undoes, and so may have used it."""
    named = {run.step_id for of_site in asked.values() for run in of_site}
    reached = [run for run in undone if run.step_id not in named]
    first = {run.execution_id: run.ended_at for run in reached}  # they are newest first
    return [
        f"The task {run.task} of execution {run.execution_id} came after what is undone, and "
        f"stays. To undo the rest of that: rerail rollback --execution {run.execution_id}"
        for run in await runs.of_executions(home, list(first))
        if run.task and run.step_id not in named and run.ended_at > first[run.execution_id]
    ]


async def _with_later_work(
    records: Executor, chosen: Sequence[Run], readers: Sequence[Run] = ()
) -> tuple[list[Run], list[Run]]:
    """Those to undo, and all that it reaches: a reader's tables may have been deleted since."""
    asked, reached = {run.step_id for run in chosen}, saga.in_undo_order([*chosen, *readers])
    while True:
        gone = await runs.deleted_since(records, [run.step_id for run in reached]) - asked
        standing = [run for run in reached if run.step_id not in gone]
        readers = await runs.later_readers(records, saga.first_loads(reached, changed=True))
        later = await runs.later_writers(records, saga.first_loads(standing))
        # An append is in nobody's way, but must not stay without what its own run made of it.
        begun = {run.execution_id for run in reached if run.step_id not in asked}
        appends = [run for run in later if run.execution_id in begun]
        grown = saga.in_undo_order([*reached, *readers, *appends, *saga.blockers(standing, later)])
        if len(grown) == len(reached):
            return standing, reached
        reached = grown


async def _readers_of_copies(warehouses: Warehouses, undone: list[Run]) -> dict[Site, list[Run]]:
    if not (first := saga.first_loads(undone, changed=True)):
        return {}
    ids = [it.definition_id for it in (await datasets.by_id(warehouses.home, first)).values()]
    since = min(run.ended_at for run in undone)
    found = {}
    for site, copiers in (await destinations.copiers(warehouses.home, ids, since)).items():
        async with records_at(warehouses, site, copiers) as records:
            readers = await runs.later_readers(records, first, of_copies=True)
        # Two connections may lead to one database.
        found[site] = [run for run in readers if run.execution_id in copiers]
    return found
