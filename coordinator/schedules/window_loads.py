"""The tables into which the ticks of a schedule load their windows. Pure."""

from collections.abc import Iterator

from rerail.coordinator.planning.resolution import stages_run_by
from rerail.ledger.due_windows import Debtor
from rerail.schemas.catalog import Catalog
from rerail.schemas.contracts import Contract
from rerail.schemas.schedules import TICK_PARAMS
from rerail.schemas.stages import Stage


def debtors(catalog: Catalog, name: str) -> set[Debtor]:
    """Of a scheduled track or process. A fixed `start` or `end` makes a window none of a tick's."""
    schedule = catalog.schedules.get(name)
    if schedule is None or not schedule.params.keys().isdisjoint(TICK_PARAMS):
        return set()
    stages = catalog.stages.values()
    if not any(_owes_ticks(it, *pair) for it in stages for pair in it.contracts.items()):
        return set()
    return {it for target in _reached(catalog, name) for it in _of_plan(catalog, target)}


def scheduled_stages(catalog: Catalog, name: str) -> set[str]:
    """Those that get the windows of its ticks."""
    return {it for each in _reached(catalog, name) for it in stages_run_by(catalog, each)}


def _reached(catalog: Catalog, name: str) -> set[str]:
    """The tracks and stages that get its parameters."""
    found, waiting = {name}, [name]
    while waiting:
        new = {*_passed_on_to(catalog, waiting.pop())} - found
        found |= new
        waiting += new
    return found - catalog.processes.keys()


def _passed_on_to(catalog: Catalog, name: str) -> Iterator[str]:
    """The tasks of a process, or the processes that stages trigger when all goes well."""
    if process := catalog.processes.get(name):
        for task in process.definition.tasks.values():
            target = task.process or task.track or task.stage
            if target and task.params.keys().isdisjoint(TICK_PARAMS):
                yield target
    elif triggered := [it for it in catalog.processes.items() if it[1].definition.triggers]:
        stages = {*stages_run_by(catalog, name)}
        for other, model in triggered:
            if any(it.stage in stages and it.event != "failed" for it in model.definition.triggers):
                yield other


def _of_plan(catalog: Catalog, target: str) -> Iterator[Debtor]:
    names = stages_run_by(catalog, target)
    destination = catalog.destination(target) if names and target in catalog.tracks else None
    for stage in map(catalog.stages.__getitem__, names):
        for table in stage.outputs:
            owes = _owes_ticks(stage, table, catalog.contract(stage.name, table, destination))
            if owes and not catalog.is_made_for_each_run(table, destination):
                yield Debtor(catalog.id_of(stage.name), catalog.resource(table, destination))


def _owes_ticks(stage: Stage, table: str, contract: Contract) -> bool:
    return contract.shape.load == "window" or stage.may_load_by_tick(table, contract)
