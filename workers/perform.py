"""Sends a step to the code that does its kind of work."""

from typing import assert_never

from rerail.schemas.catalog import ExportStage, QueryStage, SourceStage
from rerail.schemas.executions import StepResult
from rerail.schemas.steps import Compensate, Rehearse, RunStage
from rerail.workers.compensation import compensate, rehearse
from rerail.workers.context import Attempt
from rerail.workers.stages.export import put_in_place, run_export
from rerail.workers.stages.query import run_query
from rerail.workers.stages.run import stage_run
from rerail.workers.stages.source import run_source


async def perform(attempt: Attempt) -> StepResult:
    match work := attempt.claim.work:
        case RunStage():
            return await _run_stage(attempt, work.rebuild)
        case Compensate():
            return await compensate(attempt, work.step)
        case Rehearse():
            await rehearse(attempt.database, await attempt.folder(), work.steps)
            return StepResult()
        case _:
            assert_never(work)


async def complete(attempt: Attempt) -> None:
    """What no transaction covers. It follows the commit, whichever attempt made that."""
    if isinstance(attempt.claim.work, RunStage) and isinstance(attempt.stage, ExportStage):
        await put_in_place(attempt, attempt.database, attempt.claim.id)


async def _run_stage(attempt: Attempt, rebuild: bool) -> StepResult:
    async with stage_run(attempt, rebuild=rebuild) as run:
        match stage := attempt.stage:
            case SourceStage():
                await run_source(run, stage)
            case QueryStage():
                await run_query(run, stage)
            case ExportStage():
                await run_export(run, stage)
            case _:
                assert_never(stage)
        return await run.commit()
