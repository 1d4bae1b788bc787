"""Chooses a run's scope. Progress is counted in ticks, all read in the run's one snapshot."""

from rerail.ledger import datasets
from rerail.schemas.errors import StepError
from rerail.workers.incremental import changed, new, window
from rerail.workers.incremental.progress import Progress
from rerail.workers.incremental.scope import Scope
from rerail.workers.transaction import Transaction


async def choose_scope(within: Transaction) -> Scope:
    stage, opened = within.attempt.stage, within.opened
    if stage.load == "all":
        return Scope()
    progress = Progress(within)
    if opened.previous:
        for name, dataset in progress.moved.items():
            position = progress.position(name)
            progress.since[name] = await datasets.since(within.session, dataset.id, position)
        if reason := _reason_to_rebuild(progress):
            return Scope(rebuild=reason)
    match stage.load:
        case "new":
            return await new.scope(progress)
        case "changed":
            return await changed.scope(progress)
    return window.scope(progress)


def _reason_to_rebuild(progress: Progress) -> str | None:
    stage, catalog, previous = progress.stage, progress.attempt.catalog, progress.previous
    assert previous is not None
    rebuilt = [name for name, since in progress.since.items() if since.is_rebuilt]
    if catalog.collects_snapshots(stage.name):
        _refuse_to_take_twice(progress, rebuilt)
        return None
    if previous.fingerprint != stage.fingerprint:
        return "its definition has changed"
    for name, dataset in progress.inputs.items():
        if not catalog.is_virtual(name) and dataset.id not in previous.reads:
            return f"it reads {name} from another place than before, or from a copy"
    if previous.tainted_by:
        return f"rows that it had read of {previous.tainted_by} were rolled back"
    return f"{rebuilt[0]} was rebuilt" if rebuilt else None


def _refuse_to_take_twice(progress: Progress, rebuilt: list[str]) -> None:
    stage, catalog = progress.stage, progress.attempt.catalog
    tables = filter(None, map(catalog.table, stage.outputs))
    if all(table.table_strategy != "append" for table in tables):
        return
    for name in rebuilt:
        if stage.inputs[name].load == "new" and not catalog.is_overwritten(name):
            raise StepError(
                f"{name} was rebuilt, so all of its rows would be appended again. Roll that back, "
                f"or give up this stage's history with `rerail rebuild {stage.name}`."
            )
