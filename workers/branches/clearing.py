"""Deletes a branch's tables and exports, and perhaps the branch itself."""

import asyncio
import shutil
from collections.abc import Sequence
from contextlib import suppress

from rerail.ledger import branches as ledger
from rerail.ledger import rollbacks
from rerail.schemas.branches import exports_folder
from rerail.schemas.executions import StepResult
from rerail.schemas.records import Dataset
from rerail.schemas.steps import ClearBranch
from rerail.settings import project_folder
from rerail.storage import branches, erasing, runs
from rerail.workers.exports.folders.local import blamed_on
from rerail.workers.runtime.context import Attempt

_IN_ITS_PLACE = "This text was deleted when rows were erased, since it could quote them."


async def clear_branch(attempt: Attempt, work: ClearBranch) -> StepResult:
    """It may be done twice."""
    database, name = attempt.database, work.branch
    if work.why == "unused" and name not in await ledger.unused(database, work.as_of):
        return StepResult(notes=[f"The branch {name} stays, since it has just been used."])
    await remove(attempt, await branches.datasets_of(database, name))
    async with database.transaction() as session:
        await runs.hold_fence(session, attempt.claim)
        await ledger.forget_held(session, name)
        if work.why == "promoted":
            await ledger.note_use(session, name)
            return StepResult()
        if work.why == "erased":
            await ledger.forget_texts(session, name, _IN_ITS_PLACE)
            return StepResult(notes=[f"Deleted the tables of the branch {name}. Run it again."])
        kept = await branches.drop_schemas(session, name)
        await ledger.delete(session, name)
    stay = (f"The schema {it} stays, since it holds things that are not Rerail's." for it in kept)
    return StepResult(notes=[f"Deleted the branch {name}.", *stay])


async def remove(attempt: Attempt, datasets: Sequence[Dataset]) -> None:
    """Of one branch. Each in a transaction of its own, since locks are limited."""
    for dataset in datasets:
        if dataset.kind == "file":
            await _remove_files(attempt, dataset)
        async with attempt.database.transaction() as session:
            await runs.hold_fence(session, attempt.claim)
            await branches.remove(session, dataset)


async def _remove_files(attempt: Attempt, export: Dataset) -> None:
    """With what is kept for their undo."""
    aside = exports_folder(export.branch or "", export.name)
    exported = await erasing.exported_files(attempt.database, export.id)
    origins = await rollbacks.origins(attempt.database, [step for step, _ in exported])
    for origin in {it.project: it for it in origins.values()}.values():  # some may be pruned
        project = (await attempt.versions.catalog(origin.version_id)).projects[origin.project]
        folder = project_folder(project.folder) / aside
        with blamed_on(aside), suppress(FileNotFoundError):
            await asyncio.to_thread(shutil.rmtree, folder)
        with suppress(OSError):  # other exports are still there
            folder.parent.rmdir()
