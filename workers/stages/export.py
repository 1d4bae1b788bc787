"""Runs an export.

No transaction covers a rename. So the file is written under a hidden name, the commit records
that name, and whoever then finds the record puts the file in place.
"""

import asyncio

from rerail.ledger import datasets, executions, runs, upkeep
from rerail.postgres import Executor
from rerail.schemas.catalog import ExportStage
from rerail.schemas.executions import Output, RowCounts
from rerail.schemas.history import Dataset, Load
from rerail.workers.context import Attempt
from rerail.workers.exported_files import FileSwap, blamed_on
from rerail.workers.exports.writers import write_rows
from rerail.workers.inputs import all_rows
from rerail.workers.stages.run import StageRun

_IN_STORED_ORDER = (
    "set local synchronize_seqscans = off; set local max_parallel_workers_per_gather = 0"
)


async def run_export(run: StageRun, stage: ExportStage) -> None:
    export, claim = stage.definition, run.attempt.claim
    dataset, tick = run.outputs[stage.name]
    (source,) = stage.inputs
    if run.previous:  # it may have committed a moment ago, and its file must not come second
        await put_in_place(run.attempt, run.session, run.previous.step_id)
    await _prune(run, dataset)
    swap = FileSwap(await run.attempt.folder(run.session), export.file, claim.id)
    with blamed_on(export.file), swap.staging(claim.attempt) as staged:
        await run.session.execute(_IN_STORED_ORDER)
        columns = run.inputs[source].layout.columns
        rows = await write_rows(
            run.session, f"({all_rows(run.inputs[source])})", columns, staged, export
        )
        file, size = await asyncio.to_thread(swap.prepare, staged)
    load = Load(
        id=tick,
        dataset_id=dataset.id,
        write="export",
        counts=RowCounts(inserted=rows, deleted=dataset.rows),
        changed=True,
        undo_bytes=size,
        file=file,
    )
    output = Output(write="export", rows=RowCounts(inserted=rows), file=export.file)
    run.add(dataset.model_copy(update={"rows": rows}), load, export, output)


async def put_in_place(attempt: Attempt, database: Executor, step: int) -> None:
    """What follows a step's commit. It may be done any number of times."""
    for run in await runs.standing(database, [step]):
        for file in (load.file for load in run.loads if load.file):
            with blamed_on(file.path):
                swap = FileSwap(await attempt.folder(database), file.path, step)
                await asyncio.to_thread(swap.put_in_place, file)


async def _prune(run: StageRun, dataset: Dataset) -> None:
    """Here rather than in upkeep, since only this queue's workers need see the folder."""
    activity = await executions.active_ids(run.session)
    after, up_to = await upkeep.move_horizon(run.session, dataset.id, activity)
    for step, file in await datasets.exported_files(run.session, dataset.id, after, up_to):
        with blamed_on(file.path):
            FileSwap(await run.attempt.folder(run.session), file.path, step).forget_earlier()
