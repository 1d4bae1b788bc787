"""Chooses a run's scope. Progress is counted in ticks, all read in the run's one snapshot."""

from rerail.ledger import datasets
from rerail.workers.incremental import changed, new, window
from rerail.workers.incremental.history import refuse_to_take_twice
from rerail.workers.incremental.memory import Memory
from rerail.workers.incremental.progress import Progress
from rerail.workers.incremental.scope import Scope
from rerail.workers.transaction import Transaction


async def choose_scope(within: Transaction, memory: Memory, *, keeps_history: bool) -> Scope:
    stage, opened = within.attempt.stage, within.opened
    if stage.load == "all":
        return Scope()
    progress = Progress(within, memory)
    if opened.previous:
        for name, dataset in progress.moved.items():
            position = progress.position(name)
            progress.since[name] = await datasets.since(within.session, dataset.id, position)
    if keeps_history:
        refuse_to_take_twice(progress)
    elif reason := _reason_to_rebuild(progress):
        return Scope(is_rebuild=True, why_rebuild=reason)
    match stage.load:
        case "new":
            return await new.scope(progress)
        case "changed":
            return await changed.scope(progress)
    return window.scope(progress)


def _reason_to_rebuild(progress: Progress) -> str | None:
    stage, catalog, previous = progress.stage, progress.attempt.catalog, progress.previous
    if previous is None:  # all rows are new to it, and would be added to those of the store
        is_doubled = stage.kind == "query" and stage.load == "new"
        return "it was a store" if is_doubled and progress.outputs[stage.name].built else None
    rebuilt = [*filter(progress.is_rebuilt, progress.since)]
    if previous.fingerprint != stage.fingerprint:
        return "its definition has changed"
    for name, dataset in progress.inputs.items():
        if not catalog.is_virtual(name) and dataset.id not in previous.reads:
            return f"it reads {name} from another place than before, or from a copy"
    if previous.tainted_by:
        return f"rows that it had read of {previous.tainted_by} were rolled back"
    return f"{rebuilt[0]} was rebuilt" if rebuilt else None
