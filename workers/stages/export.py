"""Runs an export.

No transaction covers a rename. So the file is written under a hidden name, the commit records
that name, and whoever then finds the record published puts the file in place.
"""

from contextlib import suppress
from pathlib import Path

from rerail.ledger import executions
from rerail.postgres import Session
from rerail.schemas.decisions import Change, InputChange, decide
from rerail.schemas.definitions import Export
from rerail.schemas.errors import OutOfReachError, StepError, UnreachableError
from rerail.schemas.executions import Output, RowCounts
from rerail.schemas.records import Dataset, Load
from rerail.schemas.stages import ExportStage
from rerail.schemas.surveys import LastLoad
from rerail.settings import require_folder
from rerail.storage import datasets, runs
from rerail.storage.rows import all_rows, count, has_order
from rerail.storage.tags import RANK
from rerail.workers import side_effects
from rerail.workers.exports.contents import Contents
from rerail.workers.exports.file_swap import FileSwap
from rerail.workers.exports.paths import path_of
from rerail.workers.exports.placing import place
from rerail.workers.exports.writers import writer_for
from rerail.workers.exports.wrong_rows import refuse_older_rows, refuse_rows_of_other_params
from rerail.workers.stages.run import StageRun
from rerail.workers.stages.target import Written
from rerail.workers.upkeep import forget_earlier_files

_IN_STORED_ORDER = (
    "set local synchronize_seqscans = off; set local max_parallel_workers_per_gather = 0;"
)
_WITH_EVERY_DIGIT = "set local extra_float_digits = 1"  # whatever the server is set to


async def run_export(run: StageRun, stage: ExportStage) -> None:
    export, claim = stage.definition, run.attempt.claim
    dataset, serial = run.outputs[stage.name]
    path, folder = path_of(run.attempt.catalog, stage, claim.params), await run.attempt.folder()
    require_folder(folder, path)
    writer_for(path)  # or it raises, before anything is done
    if not dataset.changeset:
        await _deliver_last(run, folder, path)
    await _prune(run, dataset)
    contract = run.situations[stage.name].now
    load = Load(id=serial, dataset_id=dataset.id, write="export", contract=contract, changed=False)
    could_skip = decide(run.situations[stage.name]).action == "skip"  # or the file need not be read
    outside = await file_change(folder, path, run.last) if could_skip else None
    if run.decide(stage.name, outside).action == "skip":
        run.add(Written(dataset, load, Output(write="export", file=path)), export)
        return
    await refuse_rows_of_other_params(run, stage, path)
    await refuse_older_rows(run, stage, path)
    swap = FileSwap(folder, path, claim.id)
    source = run.inputs[export.input]
    async with swap.staging(claim.attempt) as staged:
        async with side_effects.forbidden(run.attempt, run.session):  # its input may be a view
            rows = await write_file(run.session, export, source, path, staged.draft)
        file, size = await swap.prepare(staged)
    replaced = await _rows_replaced(run, dataset, path)
    exported = {
        "counts": RowCounts(inserted=rows, deleted=replaced),
        "changed": True,
        "undo_bytes": size,
        "file": file.model_copy(update={"project_id": run.attempt.catalog.id_of(stage.project)}),
    }
    output = Output(write="export", rows=RowCounts(inserted=rows), file=path)
    after = dataset.model_copy(update={"rows": dataset.rows + rows - replaced})
    run.add(Written(after, load.model_copy(update=exported), output), export)


async def write_file(session: Session, export: Export, source: Dataset, path: str, to: Path) -> int:
    """In the format that `path` calls for. Gives the number of rows."""
    await session.execute(_IN_STORED_ORDER + _WITH_EVERY_DIGIT)
    order = f"order by {RANK}" if await session.execute(has_order(source)) else ""
    relation, columns = f"({all_rows(source)} {order})", source.layout.columns
    rows = await count(session, source) if path.lower().endswith(".xlsx") else source.rows
    contents = Contents(session, relation, columns, rows, export.formula_guard)
    return await writer_for(path)(contents, to)


async def file_change(folder: Path, path: str, last: LastLoad | None) -> InputChange:
    """Whether the file is still the one that its last run wrote."""
    is_same = False
    if last and last.file and last.file.path == path:
        is_same = await FileSwap(folder, path, last.step_id).digest() == last.file.sha256
    return InputChange("its file", Change.NONE if is_same else Change.REPLACED)


async def _deliver_last(run: StageRun, folder: Path, path: str) -> None:
    """If the last run's file still waits to be put in place, it must not come second."""
    if run.last and (file := run.last.file):
        step = run.last.step_id
        try:
            await place(run.attempt.warehouse, FileSwap(folder, file.path, step), step, file)
        except (OutOfReachError, UnreachableError):
            if file.path == path:  # a store that the export has left must not hold it up
                raise


async def _rows_replaced(run: StageRun, dataset: Dataset, path: str) -> int:
    """The dataset counts the rows of all its files, so that they can be undone in any order."""
    if run.last and run.last.file and run.last.file.path == path:
        return run.last.rows
    step = await datasets.last_export(run.session, dataset.id, path) if run.last else None
    last = next(iter(await runs.standing(run.session, [step])), None) if step else None
    return last.result.outputs[0].rows.inserted if last and last.result else 0


async def _prune(run: StageRun, dataset: Dataset) -> None:
    """Upkeep does so too, but only this queue's workers need see the folder."""
    activity = await executions.active_ids(run.attempt.database)
    with suppress(StepError, UnreachableError):  # `cleanup` names what could not be deleted
        async with run.session.savepoint():
            await forget_earlier_files(
                run.session, dataset.id, activity, lambda *_: run.attempt.folder()
            )
