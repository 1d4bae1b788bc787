"""Protects the rows of a stage that no rebuild could give again."""

from collections.abc import Iterator

from rerail.ledger import datasets, runs
from rerail.postgres import Record
from rerail.schemas.destinations import HOME
from rerail.schemas.errors import StepError
from rerail.schemas.history import originals
from rerail.workers.incremental.memory import Memory
from rerail.workers.incremental.progress import Progress
from rerail.workers.transaction import Transaction


async def keeps_history(within: Transaction, memory: Memory) -> bool:
    """It is a source, has collected snapshots, or holds what it made of rows that have expired."""
    stage, claim, catalog = within.attempt.stage, within.attempt.claim, within.attempt.catalog
    if stage.kind == "source" or catalog.collects_snapshots(stage.name) or memory.has_history:
        return True
    if not (memory.schemas and within.opened.previous):
        return False
    outputs = [dataset.id for dataset, _ in within.opened.outputs.values()]
    return await datasets.outlives_rows(within.session, claim.recorded_as, outputs, memory.schemas)


def notes(within: Transaction) -> Iterator[str]:
    """Where a stage that keeps its history does less than one may expect."""
    attempt, last = within.attempt, within.opened.previous
    way_out = f"To give up its history: rerail rebuild {attempt.as_typed(attempt.stage.name)}"
    if last and attempt.stage_work.rebuild:
        yield f"It only ran, since no rebuild would give all of its rows again. {way_out}"
    elif last and last.fingerprint is None and attempt.stage.load == "new":
        yield f"Rows of its own have been deleted, and it goes on with new ones only. {way_out}"
    elif last and last.fingerprint != attempt.stage.fingerprint:
        yield f"It keeps its rows, and its new definition applies from now on. {way_out}"


async def refuse_undone_rows(within: Transaction) -> None:
    """Such a history is not rebuilt unasked, nor built on."""
    attempt = within.attempt
    if stale := await _tainted_input(within):
        raise StepError(
            f"{stale[0]} still holds rows that it took from {stale[1]}, which has since been "
            "rolled back, and this stage would keep them. Run that first."
        )
    if tainted := await runs.holding_undone_rows(within.session, attempt.claim.recorded_as):
        execution, source = tainted
        name = attempt.as_typed(attempt.stage.name)
        raise StepError(
            f"It holds rows that execution {execution} took from {source}, which has since been "
            f"rolled back. Remove them with `rerail rollback {name}`, repeated back to that "
            f"run, or start afresh with `rerail rebuild {name}`."
        )


async def _tainted_input(within: Transaction) -> Record | None:
    home = within.attempt.database
    if within.attempt.claim.site != HOME:  # a rollback of a copied input leaves no mark here
        await runs.follow_originals(within.session, home)
        if found := await runs.tainted_input(home, originals(within.reads)):
            return found
    return await runs.tainted_input(within.session, within.reads)


def refuse_to_take_twice(progress: Progress) -> None:
    stage, catalog = progress.stage, progress.attempt.catalog
    tables = filter(None, map(catalog.table, stage.outputs))
    if all(table.table_strategy != "append" for table in tables):
        return
    for name, dataset in progress.loaded_as("new").items():
        if dataset.kind == "virtual" and not catalog.is_virtual(name):
            raise StepError(
                f"{name} is copied whole from another database for each run, so all of its rows "
                "would be appended again. Add it to the track."
            )
        is_all_new = progress.is_rebuilt(name) and progress.since[name].is_overwritten
        if is_all_new and not catalog.is_overwritten(name):
            raise StepError(
                f"{name} was rebuilt, so all of its rows would be appended again. Roll that back, "
                "or give up this stage's history with "
                f"`rerail rebuild {progress.attempt.as_typed(stage.name)}`."
            )
