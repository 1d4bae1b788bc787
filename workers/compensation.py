"""Undoes one run, by its commit record."""

import asyncio
from collections.abc import Sequence
from pathlib import Path

from rerail.ledger import datasets, runs
from rerail.postgres import Database
from rerail.schemas.errors import StepError
from rerail.schemas.executions import StepResult
from rerail.schemas.history import DatasetKey, Run
from rerail.workers.context import Attempt
from rerail.workers.exported_files import FileSwap, blamed_on
from rerail.workers.tables import undo
from rerail.workers.transaction import transaction


async def compensate(attempt: Attempt, step: int) -> StepResult:
    found = await runs.standing(attempt.database, [step])
    if not found:
        return StepResult(notes=("It had been undone already.",))
    (run,) = found
    written = await datasets.by_id(attempt.database, [load.dataset_id for load in run.loads])
    keys = [DatasetKey(dataset.name, dataset.kind) for dataset in written.values()]
    async with transaction(attempt, keys) as within:
        session, restored, ticks = within.session, [], {}
        for load in run.loads:
            dataset, tick = within.opened.outputs[written[load.dataset_id].name]
            if load.id <= dataset.pruned_to:
                raise StepError(f"The undo data of {dataset.name} is no longer kept.")
            if load.file:
                with blamed_on(load.file.path):
                    swap = FileSwap(await attempt.folder(session), load.file.path, step)
                    await asyncio.to_thread(swap.undo, load.file)
                rows = dataset.rows - load.counts.inserted + load.counts.deleted
                is_only = (await datasets.surroundings(session, load)).is_only
                dataset = dataset.model_copy(update={"rows": rows, "built": not is_only})
            else:
                dataset = await undo.undo_load(session, dataset, tick, load)
            position = tick if load.changed else dataset.position
            restored.append(dataset.model_copy(update={"position": position}))
            ticks[load.id] = tick
        await runs.mark_undone(session, step, attempt.claim.id, ticks)
        return await within.record(runs.Commit(StepResult(outputs=run.undoing), datasets=restored))


async def rehearse(database: Database, folder: Path | None, steps: Sequence[int]) -> None:
    """Raise what undoing these runs of one stage would run into. Files need their `folder`."""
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
