"""The tasks whose effects are outside the database: Python hooks and notifications."""

from pydantic import JsonValue

from rerail.ledger import schedules, steps
from rerail.notifications import notify
from rerail.schemas.executions import StepResult
from rerail.schemas.notices import Message
from rerail.schemas.records import Run
from rerail.schemas.steps import CallHook, Notify
from rerail.storage import runs
from rerail.storage.runs import FencedError
from rerail.words import count
from rerail.workers.hooks.calls import call_task
from rerail.workers.incremental.by_tick import may_read_start
from rerail.workers.runtime.context import Attempt


async def run_hook(attempt: Attempt, work: CallHook) -> StepResult:
    claim, database = attempt.claim, attempt.database
    state = await runs.checkpoint(database, claim.hook_key, work.python)

    async def checkpoint(progress: JsonValue) -> None:
        state["progress"] = progress
        if not await runs.save_state(database, claim.id, state, claim.attempt):
            raise FencedError

    called = await call_task(
        attempt,
        work.python,
        progress=state.get("progress"),
        on_start=lambda: begin_effect(attempt),
        on_checkpoint=checkpoint,
    )
    warnings = await _of_lost_ticks(attempt) if may_read_start(called.params_read) else []
    result = StepResult(result=called.value, warnings=warnings)
    return await commit_effect(attempt, runs.Commit(result, state=state))


async def _of_lost_ticks(attempt: Attempt) -> list[str]:
    """Its effects may not bear a call for each, so those are left to the user."""
    if (lost := await schedules.passed_over(attempt.database, attempt.claim.root_id)) is None:
        return []
    ticks, start, end = lost
    return [
        f"It reads `start`, and was not called for {count(ticks, 'skipped or missed tick')}. Run "
        f"its process with --param start={start} --param end={end}. To have every tick, give "
        "the schedule `overlap: queue` and `catch_up: all`."
    ]


async def undo_hook(attempt: Attempt, undo: str, run: Run) -> None:
    async def checkpoint(progress: JsonValue) -> None:
        await runs.save_state(attempt.database, run.step_id, {"progress": progress}, None)

    await call_task(
        attempt,
        undo,
        is_undo=True,
        result=run.result.result if run.result else None,
        progress=run.state.get("progress"),
        on_checkpoint=checkpoint,
    )


async def send(attempt: Attempt, work: Notify) -> StepResult:
    await begin_effect(attempt)
    key = f"rerail-{attempt.claim.hook_key.hex}"  # the same in every attempt
    await notify(work.url, Message(work.title, work.message, "info", key))
    return await commit_effect(attempt, runs.Commit(StepResult()))


async def begin_effect(attempt: Attempt) -> None:
    """Put the intent on record, so that the task is undone however it ends."""
    if attempt.claim.can_be_undone:
        async with attempt.database.transaction(on_users_tables=False) as session:
            if not await runs.begin_task(session, attempt.claim):
                raise FencedError
            await steps.note_effect(session, attempt.claim.id)
    elif not await runs.begin_task(attempt.database, attempt.claim):
        raise FencedError


async def commit_effect(attempt: Attempt, commit: runs.Commit) -> StepResult:
    await runs.commit(attempt.database, attempt.claim, commit)
    return commit.result
