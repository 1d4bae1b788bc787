"""Undoes one run, by its commit record."""

import asyncio
from collections.abc import Sequence
from pathlib import Path

from rerail.postgres import Database
from rerail.schemas.addresses import Address
from rerail.schemas.errors import StepError
from rerail.schemas.executions import StepResult
from rerail.schemas.records import Dataset, DatasetKey, Load, Run
from rerail.schemas.steps import Compensate
from rerail.storage import changesets, datasets, placed, reshaping, runs, undo
from rerail.workers.destinations.removal import dismantle
from rerail.workers.exports.file_swap import FileSwap, blamed_on
from rerail.workers.runtime.context import Attempt
from rerail.workers.runtime.transaction import Transaction, transaction
from rerail.workers.tasks import undo_hook


async def compensate(attempt: Attempt, work: Compensate) -> StepResult:
    found = await runs.standing(attempt.warehouse, [work.step])
    if work.undo and found:
        await undo_hook(attempt, work.undo, found[0])
    notes = [] if found else ["It had been undone already."]
    if work.dismantles and attempt.claim.placement and found:
        notes += await dismantle(attempt.warehouses, attempt.claim.placement)
    async with transaction(attempt, _addresses(work.datasets if found else ())) as within:
        record = runs.Commit(StepResult(notes=notes))
        for run in found:
            record.datasets, record.loads = await _undo(within, run)
            record.result = StepResult(outputs=run.undoing, notes=notes)
        await within.record(record)
        if attempt.claim.placement:
            await placed.take_back_expiries(attempt.database, within.session, work.step)
        return record.result


async def discard(attempt: Attempt, run: Run, written: Sequence[DatasetKey]) -> None:
    """Undo a held run, as a part of a step that has other work too."""
    async with transaction(attempt, _addresses(written)) as within:
        await runs.hold_fence(within.session, attempt.claim)
        restored, undos = await _undo(within, run)
        for dataset in restored:
            own = (load for load in undos if load.dataset_id == dataset.id)
            await runs.save(within.session, dataset, *own, step=attempt.claim.id)
        if attempt.claim.placement:
            await placed.take_back_expiries(attempt.database, within.session, run.step_id)


def _addresses(keys: Sequence[DatasetKey]) -> list[Address]:
    return [Address(key, key.definition_id) for key in keys]


async def _undo(within: Transaction, run: Run) -> tuple[list[Dataset], list[Load]]:
    """Its datasets as they then stand, and the loads that undo its own."""
    session, claim = within.session, within.attempt.claim
    locked = {dataset.id: (dataset, serial) for dataset, serial in within.outputs.values()}
    restored, undos, serials = [], [], {}
    for load in run.loads:
        dataset, serials[load.id] = locked[load.dataset_id]
        if load.id <= dataset.pruned_to and run.is_held:  # its rows have been deleted for good
            continue
        if load.id <= dataset.pruned_to:
            raise StepError(f"The undo data of {dataset.name} is no longer kept.")
        # Beneath other held work, the undo is published with that.
        changeset = dataset.changeset and await changesets.left_in(session, dataset.id, run.step_id)
        if dataset.kind == "file":
            dataset = await _undo_export(within, run, dataset, load) if load.file else dataset
        else:
            dataset, undoing = await undo.undo_load(session, dataset, serials[load.id], load)
            undos += [undoing] if undoing else []
            changeset = changeset or claim.changeset
        restored.append(dataset.model_copy(update={"changeset": changeset}))
    await runs.mark_undone(session, run.step_id, claim.id, serials)
    return restored, undos


async def _undo_export(within: Transaction, run: Run, dataset: Dataset, load: Load) -> Dataset:
    file = load.file
    assert file is not None
    with blamed_on(file.path):
        swap = FileSwap(await within.attempt.folder(file.project_id), file.path, run.step_id)
        await (
            asyncio.to_thread(swap.discard) if run.is_held else asyncio.to_thread(swap.undo, file)
        )
    changes = {
        "rows": dataset.rows - load.counts.inserted + load.counts.deleted,
        "built": not (await datasets.surroundings(within.session, load)).is_only,
        "standing_bytes": dataset.standing_bytes - load.undo_bytes,
    }
    return dataset.model_copy(update=changes)


async def rehearse(database: Database, folder: Path | None, steps: Sequence[int]) -> None:
    """Raise what undoing these runs, newest first, would run into. Files need their `folder`."""
    standing = await runs.standing(database, steps)
    if folder:
        await asyncio.to_thread(_check_files, folder, [it for it in standing if not it.is_held])
    oldest = {load.dataset_id: load for run in standing for load in run.loads if not load.file}
    async with database.transaction() as session:
        restored = []
        for dataset in (await datasets.by_id(session, oldest)).values():
            around = await datasets.surroundings(session, oldest[dataset.id], steps)
            if around.layout and dataset.has_view and not (around.is_only or around.has_later):
                restored.append(dataset.model_copy(update={"layout": around.layout}))
        await reshaping.rehearse(session, restored)
        await session.execute("rollback; begin")


def _check_files(folder: Path, newest_first: Sequence[Run]) -> None:
    returning: dict[str, str | None] = {}  # the file that the undo before brings back, by path
    for run in newest_first:
        for file in (load.file for load in run.loads if load.file):
            with blamed_on(file.path):
                swap = FileSwap(folder, file.path, run.step_id)
                if file.path not in returning:
                    swap.check_unchanged(file)
                elif returning[file.path] != file.sha256:
                    raise StepError(
                        f"{file.path} was changed after execution {run.execution_id} exported it."
                    )
                swap.check_restorable(file)
            returning[file.path] = file.earlier_sha256
