"""Makes one undone run stand again, from undo data alone."""

from collections.abc import Collection, Sequence
from pathlib import Path
from typing import NamedTuple

from rerail.postgres import Database, Executor
from rerail.schemas.errors import StepError
from rerail.schemas.executions import Output, RowCounts, StepResult
from rerail.schemas.records import Dataset, ExportedFile, Load, Run
from rerail.schemas.steps import Redo
from rerail.storage import changesets, datasets, placed, reshaping, runs
from rerail.storage.redo import redo_load
from rerail.workers.compensation import addresses
from rerail.workers.exports.file_swap import FileSwap, noting_unseen
from rerail.workers.recomputing.files import WRITTEN_AGAIN
from rerail.workers.runtime.context import Attempt
from rerail.workers.runtime.transaction import Transaction, transaction


async def redo(attempt: Attempt, work: Redo) -> StepResult:
    async with transaction(attempt, addresses(work.datasets)) as within:
        found = await runs.undone(within.session, [work.step])
        if not (found and found[0].undone_by == work.undone_by):
            raise StepError("Another execution has redone it meanwhile.")
        result = await within.record(await _redo(within, found[0], work.recomputed))
        if attempt.claim.placement:
            await placed.bring_back_expiries(attempt.database, within.session, work.step)
        return result


async def _redo(within: Transaction, run: Run, recomputed: Collection[int]) -> runs.Commit:
    session, attempt = within.session, within.attempt
    locked = {dataset.id: (dataset, serial) for dataset, serial in within.outputs.values()}
    restored, redos, serials, notes = [], [], {}, []
    moved: dict[str, RowCounts] = {}  # by view
    for load in run.loads:
        dataset, serials[load.id] = locked[load.dataset_id]
        is_spent = dataset.kind == "table" and (load.undo_serial or 0) <= dataset.undos_pruned_to
        was_recomputed = dataset.id in recomputed
        needed = (load.undo_serial or 0) if was_recomputed else load.id
        if needed <= dataset.pruned_to or (is_spent and load.changed):
            raise StepError(f"The undo data of {dataset.name} is no longer kept.")
        # Beneath other held work, the redo is published with that.
        changeset = dataset.changeset and await changesets.left_in(session, dataset.id, run.step_id)
        if dataset.kind == "file":
            if load.file:
                notes += await _put_back(within, run, load.file, was_recomputed=was_recomputed)
                dataset = _with_export(dataset, load)
        else:
            serial = serials[load.id]
            dataset, redoing = await redo_load(
                session, attempt.warehouse, dataset, serial, load, was_recomputed=was_recomputed
            )
            if redoing:
                redos.append(redoing)
                moved[dataset.view] = redoing.counts
            changeset = changeset or attempt.claim.changeset
        restored.append(dataset.model_copy(update={"changeset": changeset}))
    await runs.mark_redone(session, run.step_id, serials)
    result = StepResult(outputs=[_counted(it, moved) for it in run.redoing], notes=notes)
    return runs.Commit(result, datasets=restored, loads=redos)


def _counted(output: Output, moved: dict[str, RowCounts]) -> Output:
    """Rows may have been erased from the undo data."""
    view = output.location and f"{output.location.schema_name}.{output.location.table}"
    return output.model_copy(update={"rows": moved.get(view or "", output.rows)})


async def _put_back(
    within: Transaction, run: Run, file: ExportedFile, *, was_recomputed: bool
) -> list[str]:
    if (taken := await _taken_back(within.session, run, file)) is None:
        return [_left_note(file)]
    swap = FileSwap(await within.attempt.folder(file.project_id), file.path, taken.step)
    await swap.redo(taken.file)
    if was_recomputed:  # their time was up
        await swap.forget_earlier()
    return []


class _Taken(NamedTuple):
    step: int
    file: ExportedFile


async def _taken_back(database: Executor, run: Run, file: ExportedFile) -> _Taken | None:
    """The file that the run's undo took away. Of several runs that it undid, that is the last's.

    An export's undo has a note if it left the file, and no result if it was done by hand.
    """
    undos = await runs.standing(database, [run.undone_by or 0])
    if not any(it.result and {*it.result.notes} <= {WRITTEN_AGAIN} for it in undos):
        return None
    last = await runs.newest_undone_by(database, undos[0].step_id)
    (taken,) = filter(None, (load.file for load in last.loads))
    return _Taken(last.step_id, taken.model_copy(update={"earlier_sha256": file.earlier_sha256}))


def _left_note(file: ExportedFile) -> str:
    return f"{file.path} stays as it is, since the rollback did not take it back."


def _with_export(dataset: Dataset, load: Load) -> Dataset:
    changes = {
        "rows": dataset.rows + load.counts.inserted - load.counts.deleted,
        "built": True,
        "standing_bytes": dataset.standing_bytes + load.undo_bytes,
    }
    return dataset.model_copy(update=changes)


async def rehearse_redo(database: Database, folder: Path | None, steps: Sequence[int]) -> list[str]:
    """Raise what redoing these runs would run into. Given their `folder`, in their files too."""
    undone, notes = await runs.undone(database, steps), []
    digests: dict[str, str | None] = {}  # by path, as the redos so far leave them
    for run, file in ((it, load.file) for it in undone for load in it.loads if load.file):
        if (taken := await _taken_back(database, run, file)) is None:
            notes.append(_left_note(file))
        elif folder:
            swap = FileSwap(folder, file.path, taken.step)
            with noting_unseen(notes):
                present = digests[file.path] if file.path in digests else await swap.digest()
                await swap.foresee_redo(taken.file, present)
            digests[file.path] = taken.file.sha256
    newest = {load.dataset_id: load for run in undone for load in run.loads if not load.file}
    async with database.transaction() as session:
        restored = []
        for dataset in (await datasets.by_id(session, newest)).values():
            undo = newest[dataset.id].undo_serial or 0
            if dataset.has_view and (
                layout := await datasets.layout_before(session, dataset.id, undo)
            ):
                restored.append(dataset.model_copy(update={"layout": layout}))
        await reshaping.rehearse(session, restored)
        await session.execute("rollback; begin")
    return notes
