"""Undoes one run, by its commit record."""

from collections.abc import Sequence
from pathlib import Path

from rerail.postgres import Database, Session
from rerail.schemas.addresses import Address
from rerail.schemas.errors import StepError
from rerail.schemas.executions import StepResult
from rerail.schemas.records import Dataset, DatasetKey, ExportedFile, Load, Run
from rerail.schemas.steps import Compensate
from rerail.storage import changesets, datasets, expired_rows, placed, reshaping, runs, undo
from rerail.workers.destinations.removal import dismantle
from rerail.workers.exports.file_swap import FileSwap, noting_unseen
from rerail.workers.runtime.context import Attempt
from rerail.workers.runtime.transaction import Transaction, transaction
from rerail.workers.tasks import undo_hook

ALREADY_UNDONE = "It had been undone already."


async def compensate(attempt: Attempt, work: Compensate) -> StepResult:
    found = await runs.standing(attempt.warehouse, [work.step])
    if work.undo and found:
        await undo_hook(attempt, work.undo, found[0])
    notes = [] if found else [ALREADY_UNDONE]
    if work.dismantles and attempt.claim.placement and found:
        notes += await dismantle(attempt.warehouses, attempt.claim.placement)
    async with transaction(attempt, addresses(work.datasets if found else ())) as within:
        record = runs.Commit(StepResult(notes=notes))
        for run in found:
            record.datasets, record.loads = await _undo(within, run, notes)
            record.result = StepResult(outputs=run.undoing, notes=notes, discarded=run.is_held)
        await within.record(record)
        if attempt.claim.placement:
            await placed.take_back_expiries(attempt.database, within.session, work.step)
        return record.result


async def discard(attempt: Attempt, run: Run, written: Sequence[DatasetKey]) -> None:
    """Undo a held run, as a part of a step that has other work too."""
    async with transaction(attempt, addresses(written)) as within:
        await runs.hold_fence(within.session, attempt.claim)
        await undo_and_save(within, run)
        if attempt.claim.placement:
            await placed.take_back_expiries(attempt.database, within.session, run.step_id)


async def undo_and_save(within: Transaction, run: Run) -> list[undo.Undo]:
    """Apart from the step's commit record."""
    restored, undos = await _undo(within, run, [])
    by_dataset = {load.dataset_id: load for load in undos}
    done = [undo.Undo(dataset, by_dataset.get(dataset.id)) for dataset in restored]
    for dataset, load in done:
        await runs.save(
            within.session, dataset, *filter(None, [load]), step=within.attempt.claim.id
        )
    return done


def addresses(keys: Sequence[DatasetKey]) -> list[Address]:
    return [Address(key, key.definition_id) for key in keys]


async def _undo(
    within: Transaction, run: Run, notes: list[str]
) -> tuple[list[Dataset], list[Load]]:
    """Its datasets as they then stand, and the loads that undo its own. It adds to `notes`."""
    session, claim = within.session, within.attempt.claim
    locked = {dataset.id: (dataset, serial) for dataset, serial in within.outputs.values()}
    restored, undos, serials = [], [], {}
    for load in run.loads:
        dataset, serials[load.id] = locked[load.dataset_id]
        if load.id <= dataset.pruned_to and run.is_held:  # its rows have been deleted for good
            if dataset.built:  # or else all its records have gone with them
                await undo.take_back_records(session, dataset, serials[load.id], load)
                await expired_rows.take_back(session, load)
            continue
        if load.id <= dataset.pruned_to:
            raise StepError(f"The undo data of {dataset.name} is no longer kept.")
        # Beneath other held work, the undo is published with that.
        changeset = dataset.changeset and await changesets.left_in(session, dataset.id, run.step_id)
        if dataset.kind == "file":
            if load.file:
                notes += await _take_back(within.attempt, run, load.file)
                dataset = await without_export(session, dataset, load)
        else:
            dataset, undoing = await undo.undo_load(session, dataset, serials[load.id], load)
            undos += [undoing] if undoing else []
            changeset = changeset or claim.changeset
        restored.append(dataset.model_copy(update={"changeset": changeset}))
    await runs.mark_undone(session, run.step_id, claim.id, serials)
    return restored, undos


async def _take_back(attempt: Attempt, run: Run, file: ExportedFile) -> list[str]:
    swap = FileSwap(await attempt.folder(file.project_id), file.path, run.step_id)
    note = await (swap.discard() if run.is_held else swap.undo(file))
    return [note] if note else []


async def without_export(session: Session, dataset: Dataset, load: Load) -> Dataset:
    changes = {
        "rows": dataset.rows - load.counts.inserted + load.counts.deleted,
        "built": not (await datasets.surroundings(session, load)).is_only,
        "standing_bytes": dataset.standing_bytes - load.undo_bytes,
    }
    return dataset.model_copy(update=changes)


async def rehearse(database: Database, folder: Path | None, steps: Sequence[int]) -> list[str]:
    """Raise what undoing these runs, newest first, would run into.

    Given their `folder`, it gives notes on the files that would not be taken back.
    """
    standing = await runs.standing(database, steps)
    published = [run for run in standing if not run.is_held]
    notes = await _files_left(folder, published) if folder else []
    oldest = {load.dataset_id: load for run in standing for load in run.loads if not load.file}
    async with database.transaction() as session:
        restored = []
        for dataset in (await datasets.by_id(session, oldest)).values():
            around = await datasets.surroundings(session, oldest[dataset.id], steps)
            if around.layout and dataset.has_view and not (around.is_only or around.has_later):
                restored.append(dataset.model_copy(update={"layout": around.layout}))
            elif around.is_only and dataset.has_view and dataset.layout.view:
                restored.append(dataset.model_copy(update={"built": False}))
        await reshaping.rehearse(session, restored)
        await session.execute("rollback; begin")
    return notes


async def _files_left(folder: Path, newest_first: Sequence[Run]) -> list[str]:
    digests: dict[str, str | None] = {}  # by path, as the undos so far leave them
    notes: list[str] = []
    for run in newest_first:
        for file in (load.file for load in run.loads if load.file):
            swap = FileSwap(folder, file.path, run.step_id)
            with noting_unseen(notes):
                present = digests[file.path] if file.path in digests else await swap.digest()
                digests[file.path], note = await swap.foresee_undo(file, present)
                notes += [note] if note else []
    return notes
