"""What follows a step's commit if it publishes: the changeset's commit, then its exports."""

from rerail.postgres import Session
from rerail.schemas.destinations import HOME
from rerail.schemas.errors import RerailError, StepError, UnreachableError
from rerail.schemas.executions import StepResult
from rerail.schemas.records import ExportedFile
from rerail.schemas.steps import Compensate, Publish
from rerail.storage import changesets, publishing, runs
from rerail.storage.publishing import Publication
from rerail.workers.branches.redefining import redefine
from rerail.workers.exports.file_swap import FileSwap
from rerail.workers.exports.folders.folder import SIDE_FOLDER
from rerail.workers.exports.placing import place
from rerail.workers.runtime.context import Attempt


class DeliveryError(StepError):
    """An export could not be put in place. The tables are published."""

    def __init__(self, problem: RerailError, result: StepResult) -> None:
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
    if not exports:
        return result
    found = await runs.published_exports(attempt.warehouse, execution, claim.changeset, exports)
    problems: list[RerailError] = []
    for step, file in found:
        try:
            await put_in_place(attempt, step, file)
        except (StepError, UnreachableError) as error:  # it must not hold up the other files
            problems.append(error)
    for problem in problems:
        if isinstance(problem, UnreachableError) and not claim.stop:  # it has attempts left
            raise problem
    if problems:
        raise DeliveryError(problems[0], result)
    return result


async def put_in_place(attempt: Attempt, step: int, file: ExportedFile) -> None:
    swap = FileSwap(await attempt.folder(file.project_id), file.path, step)
    if await place(attempt.warehouse, swap, step, file):
        return
    # After an earlier try, an empty place may only mean that the file has been collected.
    is_first_try = not (attempt.claim.interruptions or attempt.claim.resumes)
    if (file.earlier_sha256 or is_first_try) and (
        await swap.digest() == file.earlier_sha256 != file.sha256
    ):
        raise StepError(
            f"The file that was written for {file.path} is not in {SIDE_FOLDER} beside it. "
            "If it has been deleted, run the export again."
        )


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
