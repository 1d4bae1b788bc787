"""Undoes one run, by its commit record."""

import asyncio
from collections.abc import Sequence
from pathlib import Path

from rerail.postgres import Database
from rerail.schemas.addresses import Address
from rerail.schemas.errors import StepError
from rerail.schemas.executions import StepResult
from rerail.schemas.records import Dataset, ExportedFile, Load, Run
from rerail.schemas.steps import Compensate
from rerail.storage import datasets, placed, runs, undo
from rerail.storage.dependent_views import ViewInTheWayError
from rerail.workers.destinations.removal import dismantle
from rerail.workers.exports.file_swap import FileSwap, blamed_on
from rerail.workers.runtime.context import Attempt
from rerail.workers.runtime.transaction import Transaction, transaction
from rerail.workers.tasks import undo_hook


async def compensate(attempt: Attempt, work: Compensate) -> StepResult:
    found = await runs.standing(attempt.warehouse, [work.step])
    if not found:
        return StepResult(notes=("It had been undone already.",))
    (run,) = found
    if work.undo:
        await undo_hook(attempt, work.undo, run)
    notes: list[str] = []
    if work.dismantles and attempt.claim.placement:
        notes += await dismantle(attempt.warehouses, attempt.claim.placement)
    outputs = [Address(key, key.definition_id) for key in work.datasets]
    async with transaction(attempt, outputs) as within:
        locked = {dataset.id: (dataset, tick) for dataset, tick in within.outputs.values()}
        restored, ticks = [], {}
        for load in run.loads:
            dataset, ticks[load.id] = locked[load.dataset_id]
            if load.id <= dataset.pruned_to:
                raise StepError(f"The undo data of {dataset.name} is no longer kept.")
            if load.file:
                dataset = await _undo_export(within, work.step, dataset, load, load.file)
            elif work.is_automatic:
                dataset = await _undo_despite_views(within, dataset, ticks[load.id], load, notes)
            else:
                dataset = await undo.undo_load(within.session, dataset, ticks[load.id], load)
            position = ticks[load.id] if load.changed else dataset.position
            restored.append(dataset.model_copy(update={"position": position}))
        await runs.mark_undone(within.session, work.step, attempt.claim.id, ticks)
        result = StepResult(outputs=run.undoing, notes=notes)
        await within.record(runs.Commit(result, datasets=restored))
        if attempt.claim.placement:
            await placed.take_back_expiries(attempt.database, within.session, work.step)
        return result


async def _undo_export(
    within: Transaction, step: int, dataset: Dataset, load: Load, file: ExportedFile
) -> Dataset:
    with blamed_on(file.path):
        swap = FileSwap(await within.attempt.folder(), file.path, step)
        await asyncio.to_thread(swap.undo, file)
    rows = dataset.rows - load.counts.inserted + load.counts.deleted
    is_only = (await datasets.surroundings(within.session, load)).is_only
    return dataset.model_copy(update={"rows": rows, "built": not is_only})


async def _undo_despite_views(
    within: Transaction, dataset: Dataset, tick: int, load: Load, notes: list[str]
) -> Dataset:
    try:
        async with within.session.savepoint():
            return await undo.undo_load(within.session, dataset, tick, load)
    except ViewInTheWayError as error:
        before = load.layout_before.types if load.layout_before else []
        left = ", ".join(column[0] for column in dataset.layout.types if column not in before)
        notes.append(f"The rows are restored, but these columns stay as they are: {left}. {error}")
        return await undo.undo_load(within.session, dataset, tick, load, keeps_columns=True)


async def rehearse(database: Database, folder: Path | None, steps: Sequence[int]) -> None:
    """Raise what undoing these runs would run into. Files need their `folder`."""
    standing = await runs.standing(database, steps)
    if folder:
        await asyncio.to_thread(_check_files, folder, standing)
    ids = [load.dataset_id for run in standing for load in run.loads if not load.file]
    tables = await datasets.by_id(database, ids)
    async with database.transaction() as session:
        for index, run in enumerate(standing):
            for load in run.loads:
                if load.dataset_id in tables:
                    first = [earlier.step_id for earlier in standing[:index]]
                    table = await undo.rehearse(session, tables[load.dataset_id], load, first)
                    tables[load.dataset_id] = table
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
