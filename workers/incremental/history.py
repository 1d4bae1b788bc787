"""Protects the rows of a stage that no rebuild could give again."""

from collections.abc import Iterator

from pydantic import JsonValue

from rerail.ledger import datasets, runs
from rerail.schemas.destinations import HOME
from rerail.schemas.errors import StepError
from rerail.schemas.history import abroad
from rerail.workers.incremental.progress import SNAPSHOTS_OF, Progress
from rerail.workers.transaction import Transaction

_SCHEMAS = "schemas"  # in a run's state


async def keeps_history(within: Transaction) -> bool:
    """It is a source, has collected snapshots, or holds what it made of rows that have expired."""
    attempt = within.attempt
    stage, claim = attempt.stage, attempt.claim
    if stage.kind == "source" or attempt.catalog.collects_snapshots(stage.name):
        return True
    could_collect = stage.load != "changed" and attempt.catalog.piles_up(stage.name)
    if could_collect and Progress(within).snapshots_of:
        return True
    if not (claim.placement and within.opened.previous and stage.load in ("new", "window")):
        return False
    if stage.load == "new" and not attempt.catalog.piles_up(stage.name):
        return False
    outputs = [dataset.id for dataset, _ in within.opened.outputs.values()]
    schemas = _schemas(Progress(within), is_kept=True)
    return await datasets.outlives_rows(within.session, claim.recorded_as, outputs, schemas)


def _schemas(progress: Progress, *, is_kept: bool) -> list[str]:
    """Those of the destinations that its rows have come from."""
    placement = progress.attempt.claim.placement
    present = map(placement.schema_of, placement.schemas) if placement else ()
    return sorted({*present, *(progress.remembered(_SCHEMAS) if is_kept else ())})


def memory(within: Transaction, *, is_kept: bool) -> dict[str, JsonValue]:
    """For its run's state, since the next one's definitions may not show what it holds."""
    progress, catalog, stage = Progress(within), within.attempt.catalog, within.attempt.stage
    earlier = progress.snapshots_of if is_kept else ()
    snapshots = [
        name for name in stage.own_inputs if name in earlier or catalog.is_overwritten(name)
    ]
    found = {
        SNAPSHOTS_OF: sorted(snapshots) if catalog.piles_up(stage.name) else [],
        _SCHEMAS: _schemas(progress, is_kept=is_kept) if stage.load in ("new", "window") else [],
    }
    return {key: [*names] for key, names in found.items() if names}


def notes(within: Transaction) -> Iterator[str]:
    """Where a stage that keeps its history does less than one may expect."""
    attempt, last = within.attempt, within.opened.previous
    way_out = f"To give up its history: rerail rebuild {attempt.as_typed(attempt.stage.name)}"
    if last and attempt.stage_work.rebuild:
        yield f"It only ran, since no rebuild would give all of its rows again. {way_out}"
    elif last and last.fingerprint is None and attempt.stage.load == "new":
        yield f"Rows of its own have been deleted, and it goes on with new ones only. {way_out}"


async def refuse_undone_rows(within: Transaction) -> None:
    """Such a history is not rebuilt unasked, nor built on."""
    attempt = within.attempt
    stale = None
    if attempt.claim.site != HOME:  # a rollback of a copied input leaves no mark here
        await runs.follow_originals(within.session, attempt.database)
        copied = [abroad(id_) for id_ in within.reads if id_ < 0]
        stale = await runs.tainted_input(attempt.database, copied)
    if stale := stale or await runs.tainted_input(within.session, within.reads):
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
        if progress.is_rebuilt(name) and not catalog.is_overwritten(name):
            raise StepError(
                f"{name} was rebuilt, so all of its rows would be appended again. Roll that back, "
                "or give up this stage's history with "
                f"`rerail rebuild {progress.attempt.as_typed(stage.name)}`."
            )
