"""The tables into which the ticks of a schedule load their windows. Pure."""

from collections.abc import Iterator

from rerail.coordinator.planning.resolution import plan_for
from rerail.ledger.due_windows import Debtor
from rerail.schemas.catalog import Catalog
from rerail.schemas.errors import StrategyGoneError
from rerail.schemas.schedules import TICK_PARAMS


def debtors(catalog: Catalog, name: str) -> set[Debtor]:
    """Of a scheduled track or process. A fixed `start` or `end` makes a window none of a tick's."""
    schedule = catalog.schedules.get(name)
    if schedule is None or not schedule.params.keys().isdisjoint(TICK_PARAMS):
        return set()
    if all(stage.load != "window" for stage in catalog.stages.values()):
        return set()
    return {it for target in _reached(catalog, name) for it in _of_plan(catalog, target)}


def scheduled_stages(catalog: Catalog, name: str) -> set[str]:
    """Those that get the windows of its ticks."""
    return {it.stage for each in _reached(catalog, name) for it in plan_for(catalog, each)[1].steps}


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
        stages = {step.stage for step in plan_for(catalog, name)[1].steps}
        for other, model in triggered:
            if any(it.stage in stages and it.event != "failed" for it in model.definition.triggers):
                yield other


def _of_plan(catalog: Catalog, target: str) -> Iterator[Debtor]:
    try:
        destination = catalog.destination(target) if target in catalog.tracks else None
    except StrategyGoneError:  # its runs fail, and say so
        return
    for stage in (catalog.stages[step.stage] for step in plan_for(catalog, target)[1].steps):
        for table in stage.outputs:
            loads_windows = catalog.contract(stage.name, table, destination).shape.load == "window"
            if loads_windows and not catalog.is_made_for_each_run(table, destination):
                yield Debtor(catalog.id_of(stage.name), catalog.resource(table, destination))
