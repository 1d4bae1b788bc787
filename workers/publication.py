"""What follows a step's commit if it publishes: the changeset's commit, then its exports."""

import asyncio

from rerail.postgres import Session
from rerail.schemas.destinations import HOME
from rerail.schemas.errors import StepError
from rerail.schemas.executions import StepResult
from rerail.schemas.records import ExportedFile
from rerail.schemas.steps import Compensate, Publish
from rerail.storage import changesets, publishing, runs
from rerail.storage.publishing import Publication
from rerail.workers.branches.redefining import redefine
from rerail.workers.exports.file_swap import FileSwap, blamed_on
from rerail.workers.runtime.context import Attempt


class DeliveryError(StepError):
    """An export could not be put in place. The tables are published."""

    def __init__(self, problem: StepError, result: StepResult) -> None:
        super().__init__(f"{problem} The tables are published; `rerail resume` tries again.")
        self.result = result


async def complete(attempt: Attempt, result: StepResult) -> StepResult:
    """It may be done any number of times, by whichever attempt finds the step committed."""
    claim, work = attempt.claim, attempt.claim.work
    execution = (isinstance(work, Publish) and work.execution) or claim.execution_id
    if claim.publishes:
        is_automatic = isinstance(work, Publish | Compensate) and work.is_automatic
        what = Publication(claim.publishes, execution, claim, keeps_columns=is_automatic)
        at, notes = await publish(attempt, what)
        result = result.model_copy(update={"published": at, "notes": (*result.notes, *notes)})
    exports = work.exports if isinstance(work, Publish) else ()
    if claim.publishes and any(output.write == "export" for output in result.outputs):
        exports = (claim.stage_id or "",)
    try:
        if exports:
            found = runs.published_exports(attempt.warehouse, execution, claim.changeset, exports)
            for step, file in await found:
                await put_in_place(attempt, step, file)
    except StepError as error:
        raise DeliveryError(error, result) from None
    return result


async def put_in_place(attempt: Attempt, step: int, file: ExportedFile) -> None:
    with blamed_on(file.path):
        swap = FileSwap(await attempt.folder(file.project_id), file.path, step)
        await asyncio.to_thread(swap.put_in_place, file)


async def publish_for_another(attempt: Attempt, table: str, changeset: str) -> None:
    """Tasks of one step may write a table side by side. Each sees the last one published first."""
    warehouse = attempt.warehouse
    owner = await changesets.owner(warehouse, changeset)
    if owner and owner.is_complete:
        await publish(attempt, Publication([changeset], owner.execution))
    elif await changesets.tables(warehouse, [changeset]):
        whose = f"Execution {owner.execution}" if owner else "A rollback"
        raise StepError(f"{whose} has work in {table} that is not published. Ask for a new run.")


async def publish(attempt: Attempt, what: Publication) -> publishing.Published:
    if attempt.claim.site != HOME:
        await publishing.refuse_undone_originals(attempt.database, attempt.warehouse, what)
    work = attempt.claim.work
    if isinstance(work, Publish) and (change := work.redefines):
        checked = what.guard

        async def guard(session: Session) -> None:
            await redefine(attempt, change, session)
            if checked:
                await checked(session)

        what = what._replace(guard=guard)
    return await publishing.publish(attempt.warehouse, what)
