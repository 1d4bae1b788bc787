"""Puts an execution that failed back in the queue."""

from collections.abc import Sequence

from rerail.coordinator.planning.held import taken_over
from rerail.ledger import executions, listing, rollbacks
from rerail.postgres import Database, Session
from rerail.schemas.confirmations import CHANGED, fingerprint, has_changed
from rerail.schemas.errors import ConflictError, UsageError
from rerail.schemas.jobs import Job
from rerail.schemas.reports import ResumePreview
from rerail.storage import runs


async def resume(
    database: Database,
    execution: int,
    skip: str | None,
    reason: str | None,
    user: str | None,
    confirmed: Sequence[int] | None,
) -> int:
    """The id of what goes on."""
    await executions.job(database, execution)  # that it exists
    async with database.transaction() as session:
        job = await _what_goes_on(session, execution)
        await _check(session, job)
        if has_changed(confirmed, fingerprint(job.id, job.resumes)):
            raise ConflictError(CHANGED)
        if skip:
            await _skip(session, job, skip, reason, user)
        if job.taken_over_by:
            await executions.forget_takeover(session, job.id)
        if not await executions.requeue(session, job.id):
            raise ConflictError(f"Execution {job.id} has just been resumed.")
    return job.id


async def can_resume(database: Database, execution: int) -> bool:
    async with database.session() as session:
        return not await _refusal(session, await _what_goes_on(session, execution))


async def preview_resume(database: Database, execution: int) -> ResumePreview:
    await executions.job(database, execution)  # that it exists
    async with database.session() as session:
        job = await _what_goes_on(session, execution)
        refusal, shown = await _refusal(session, job), await listing.show(session, job.id)
    stopped = [step for step in shown.steps if step.status in ("failed", "cancelled")]
    return ResumePreview(
        execution=shown,
        skippable=stopped if job.action == "rollback" else (),
        refusal=refusal,
        basis=fingerprint(job.id, job.resumes),
    )


async def _what_goes_on(session: Session, execution: int) -> Job:
    """What was left half undone comes first, or running it again would double its effects."""
    unfinished = await rollbacks.failed_compensation(session, execution)
    return await executions.job(session, unfinished or execution)


async def _refusal(session: Session, job: Job) -> str | None:
    try:
        await _check(session, job)
    except UsageError as error:
        return str(error)
    return None


async def _check(session: Session, job: Job) -> None:
    if job.status not in ("failed", "cancelled"):
        state = f"is {job.status}" if job.status != "succeeded" else "has succeeded"
        raise ConflictError(f"Execution {job.id} {state}, so there is nothing to resume.")
    if job.parent_id:
        raise UsageError(f"Execution {job.id} is a child. Resume its root, {job.root_id}.")
    if job.root_id != job.id and not (await executions.job(session, job.root_id)).has_ended:
        raise ConflictError(f"Wait for execution {job.root_id} to end first.")
    if job.taken_over_by and job.action != "backfill":
        raise ConflictError(taken_over(job))
    if job.action in ("rollback", "redo") and job.undone != "none":
        raise ConflictError(f"Execution {job.id} has been taken back, so it cannot be resumed.")
    if job.undoes_itself or await rollbacks.has_been_undone(session, job.id):
        raise ConflictError(f"Execution {job.id} has been rolled back. Run {job.target} again.")


async def _skip(
    session: Session, job: Job, name: str, reason: str | None, user: str | None
) -> None:
    if job.action != "rollback":
        raise UsageError("Only a step of a rollback can be skipped.")
    if not reason:
        raise UsageError("Say how the step was mended, with --reason.")
    failed = [
        step
        for step in await rollbacks.compensations(session, job.id)
        if step.status in ("failed", "cancelled")
    ]
    for step in failed:
        if name in (str(step.id), step.task, step.stage, (step.stage or "").partition(".")[2]):
            # Nobody can mend a table by hand. Its rows are still there, so its run still stands.
            loads = [
                load for run in await runs.standing(session, [step.undoes]) for load in run.loads
            ]
            is_alone = sum(it.id == step.id for it in failed) == 1
            is_undone = is_alone and all(load.file for load in loads)
            if is_undone:
                serials = {load.id: load.id for load in loads}
                await runs.mark_undone(session, step.undoes, step.id, serials)
            note = f"Mended by hand{f' by {user}' if user else ''}: {reason}"
            await rollbacks.mend_by_hand(session, step.id, note, is_undone=is_undone)
            return
    hint = "".join(f" That is {step.task or step.stage}." for step in failed)
    raise UsageError(f"{name} is not the step at which execution {job.id} stopped.{hint}")
