"""Sends a step to the code that does its kind of work."""

from rerail.schemas.executions import StepResult
from rerail.schemas.steps import Publish, RunStage
from rerail.workers.checks.at_commit import publish_if_checks_pass
from rerail.workers.runtime.context import Attempt
from rerail.workers.stages.runner import run_stage


async def perform(attempt: Attempt) -> StepResult:
    match work := attempt.claim.work:
        case RunStage():
            return await run_stage(attempt, work)
        case Publish():  # the rest is what follows any step that publishes
            return await publish_if_checks_pass(attempt, work)
        case _:  # a command that starts its own worker seldom needs these, which are slow to import
            from rerail.workers.runtime.other_work import perform_other_work

            return await perform_other_work(attempt)
