"""Deletes a branch's tables and exports, and perhaps the branch itself."""

import asyncio
import shutil
from contextlib import suppress

from rerail.ledger import branches as ledger
from rerail.schemas.branches import exports_folder
from rerail.schemas.executions import StepResult
from rerail.schemas.steps import ClearBranch
from rerail.settings import project_folder
from rerail.storage import branches, runs
from rerail.workers.exports.file_swap import blamed_on
from rerail.workers.runtime.context import Attempt

_IN_ITS_PLACE = "This text was deleted when rows were erased, since it could quote them."


async def clear_branch(attempt: Attempt, work: ClearBranch) -> StepResult:
    """It may be done twice."""
    database, name = attempt.database, work.branch
    if work.why == "unused" and name not in await ledger.unused(database, work.as_of):
        return StepResult(notes=[f"The branch {name} stays, since it has just been used."])
    await _remove_exports(attempt, name)
    for dataset in await branches.datasets_of(database, name):
        async with database.transaction() as session:
            await runs.hold_fence(session, attempt.claim)
            await branches.remove(session, dataset)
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


async def _remove_exports(attempt: Attempt, name: str) -> None:
    own = await attempt.versions.catalog(await ledger.version(attempt.database, name))
    for project in own.projects.values():
        with blamed_on(exports_folder(name)), suppress(FileNotFoundError, NotADirectoryError):
            folder = project_folder(project.folder) / exports_folder(name)
            await asyncio.to_thread(shutil.rmtree, folder)
