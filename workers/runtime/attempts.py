"""One attempt at a step, from its claim to its report."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from datetime import timedelta
from functools import partial
from typing import Literal

import asyncpg

from rerail.ledger import steps
from rerail.postgres import TRANSIENT_ERRORS, describe_error
from rerail.schemas import outages
from rerail.schemas.destinations import HOME
from rerail.schemas.errors import RerailError, StepError
from rerail.schemas.executions import StepResult
from rerail.schemas.steps import Claim, Publish, RunStage
from rerail.storage import runs
from rerail.storage.reshaping import ReadersInTheWayError
from rerail.storage.runs import FencedError
from rerail.workers.checks.at_commit import publish_if_checks_pass
from rerail.workers.conditions import NotWantedError
from rerail.workers.destinations import admission
from rerail.workers.publication import DeliveryError, complete
from rerail.workers.runtime.context import Attempt
from rerail.workers.runtime.leases import LOST, Leases
from rerail.workers.samples import findings_of
from rerail.workers.stages.runner import run_stage

log = logging.getLogger("rerail.worker")

_Ending = Literal["failed", "cancelled", "retry"]


async def carry_out(attempt: Attempt, leases: Leases, goes_on: Callable[[], bool]) -> Claim | None:
    """The claim of the next step, if this one succeeds and the worker then `goes_on`."""
    claim = attempt.claim
    if claim.needed_sites and not await _is_admitted(attempt):
        return None
    if claim.stop:
        await _settle(attempt, claim.stop, claim.error if claim.stop == "failed" else None)
        return None
    work = asyncio.create_task(_once(attempt))
    with leases.holding(claim, work):
        try:
            result = await work
            # After a skip, a coordinator can settle all the steps that follow at once.
            is_followed_up = claim.may_be_skipped and result.action == "skip"
            return await _succeed(attempt, result, goes_on=goes_on() and not is_followed_up)
        except NotWantedError:
            await steps.finish(attempt.database, claim, "skipped", StepResult())
        except FencedError:
            await _give_up(attempt)
        except ReadersInTheWayError as readers:
            await steps.postpone(attempt.database, claim, str(readers))
        except asyncio.CancelledError as cancellation:
            if _is_cancelled_itself():  # the worker is leaving: spare the next one the lease
                with suppress(*TRANSIENT_ERRORS):
                    await steps.interrupt(attempt.database, claim.id, claim.attempt, "Interrupted.")
                raise
            await (
                _give_up(attempt) if LOST in cancellation.args else _settle(attempt, "cancelled")
            )
        except TRANSIENT_ERRORS as error:
            await steps.interrupt(
                attempt.database, claim.id, claim.attempt, str(error), _pause(claim)
            )
        except Exception as error:
            await _settle(
                attempt, _after_failure(claim), _explain(error, claim), findings_of(error)
            )
    return None


async def _is_admitted(attempt: Attempt) -> bool:
    """By its destination. If not, the step has been handed back or ended."""
    claim, ledger = attempt.claim, attempt.database
    if claim.stop and claim.site == HOME:  # the ledger has all that is needed to settle it
        return True
    try:
        await admission.admit(attempt)
        return True
    except TRANSIENT_ERRORS as away:
        if admission.may_wait(claim):
            await steps.await_destination(ledger, claim, outages.waiting_for(away))
            return False
        problem = str(away) if claim.stop == "cancelled" else outages.given_up(away)
    except Exception as error:
        problem = _explain(error, claim)
    if claim.site == HOME:
        await _settle(attempt, _after_failure(claim), problem)
    elif claim.follows_doubt:
        unknown = "Whether it had committed there is not known; `rerail resume` finds out."
        await _report(attempt, "failed", f"{problem}\n{unknown}")
    else:
        await _report(attempt, claim.stop or _after_failure(claim), problem)
    return False


async def _once(attempt: Attempt) -> StepResult:
    return await complete(attempt, await _committed(attempt))


async def _committed(attempt: Attempt) -> StepResult:
    """Do the work, unless an earlier attempt turns out to have committed it."""
    if attempt.claim.attempt > 1:
        committed = await runs.fence(attempt.warehouse, attempt.claim, for_good=False)
        if committed is not None:
            return committed
    seconds = attempt.claim.settings.timeout
    try:
        async with asyncio.timeout(seconds) as deadline:
            return await perform(attempt)
    except TimeoutError:
        if deadline.expired():
            raise StepError(f"It timed out after {seconds:g} s.") from None
        raise


async def perform(attempt: Attempt) -> StepResult:
    match work := attempt.claim.work:
        case RunStage():
            return await run_stage(attempt, work)
        case Publish():  # the rest is what follows any step that publishes
            return await publish_if_checks_pass(attempt, work)
        case _:  # a command that starts its own worker seldom needs these, which are slow to import
            from rerail.workers.runtime.other_work import perform_other_work

            return await perform_other_work(attempt)


async def _settle(
    attempt: Attempt, status: _Ending, error: str | None = None, findings: StepResult | None = None
) -> None:
    """End a step that did not finish. The commit record decides whether it succeeded after all."""
    claim = attempt.claim
    try:
        committed = await runs.fence(attempt.warehouse, claim, for_good=True)
    except (RerailError, *TRANSIENT_ERRORS) as lost:
        if claim.site == HOME:
            raise
        await steps.interrupt(attempt.database, claim.id, claim.attempt, str(lost), _pause(claim))
        return
    if committed is None:
        await _report(attempt, status, error, findings)
        return
    # The fence now stands above this attempt.
    beyond = replace(attempt, claim=claim.model_copy(update={"attempt": claim.attempt + 1}))
    try:
        await _succeed(attempt, await complete(beyond, committed))
    except FencedError:
        await _give_up(attempt)
    except (StepError, asyncpg.PostgresError) as problem:
        if isinstance(problem, TRANSIENT_ERRORS):
            raise
        if isinstance(problem, ReadersInTheWayError) and status == "cancelled":
            await steps.finish(attempt.database, claim, "cancelled", committed)
            return
        result = problem.result if isinstance(problem, DeliveryError) else committed
        await steps.finish(attempt.database, claim, "failed", result, _explain(problem, claim))


async def _report(
    attempt: Attempt, status: _Ending, error: str | None, findings: StepResult | None = None
) -> None:
    claim = attempt.claim
    log.warning("%s: %s", claim.stage or claim.task, error or status, extra=claim.for_log)
    if status == "retry":
        await steps.retry(attempt.database, claim, error or "")
    else:
        await steps.finish(attempt.database, claim, status, error=error, findings=findings)


async def _give_up(attempt: Attempt) -> None:
    """The step is no longer this attempt's to decide."""
    claim = attempt.claim
    log.warning("This attempt has lost its step", extra=claim.for_log)
    await steps.interrupt(attempt.database, claim.id, claim.attempt, "It was taken over.")


async def _succeed(attempt: Attempt, result: StepResult, *, goes_on: bool = False) -> Claim | None:
    claim, may_be_lost = attempt.claim, attempt.skips_disk
    following = await steps.finish(
        attempt.database, claim, "succeeded", result, goes_on=goes_on, may_be_lost=may_be_lost
    )
    # In the loop's next turn, by when the next request is on its way.
    line = partial(log.info, "%s succeeded", claim.stage or claim.task, extra=claim.for_log)
    asyncio.get_running_loop().call_soon(line)
    return following


def _after_failure(claim: Claim) -> _Ending:
    return "retry" if claim.failures < (claim.settings.retries or 0) else "failed"


def _pause(claim: Claim) -> timedelta:
    return timedelta(seconds=min((2**claim.interruptions - 1) / 4, 5))


def _is_cancelled_itself() -> bool:
    task = asyncio.current_task()
    return task is not None and task.cancelling() > 0


def _explain(error: Exception, claim: Claim) -> str:
    if isinstance(error, RerailError):
        return str(error)
    if isinstance(error, asyncpg.PostgresError):
        return describe_error(error)
    log.exception("A step met an unexpected error", extra=claim.for_log)
    return f"Unexpected {type(error).__name__}: {error}. The worker's log has the traceback."
