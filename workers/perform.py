"""Sends a step to the code that does its kind of work."""

from typing import assert_never

from rerail.schemas.catalog import AnalysisStage, ExportStage, QueryStage, SourceStage
from rerail.schemas.executions import StepResult
from rerail.schemas.steps import CallHook, Compensate, Decide, Notify, Rehearse, RunChild, RunStage
from rerail.workers.compensation import compensate, rehearse
from rerail.workers.conditions import decide
from rerail.workers.context import Attempt
from rerail.workers.stages.analysis import run_analysis
from rerail.workers.stages.export import put_in_place, run_export
from rerail.workers.stages.run import stage_run
from rerail.workers.stages.select import write_select
from rerail.workers.stages.source import run_source
from rerail.workers.tasks import run_hook, send


async def perform(attempt: Attempt) -> StepResult:
    match work := attempt.claim.work:
        case RunStage():
            return await _run_stage(attempt, work.rebuild)
        case CallHook():
            return await run_hook(attempt, work)
        case Notify():
            return await send(attempt, work)
        case Decide():
            await decide(attempt, work.process)
            return StepResult()
        case RunChild():
            raise AssertionError("coordinators start children")
        case Compensate():
            return await compensate(attempt, work)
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
                await write_select(run, stage.name, stage.sql)
            case AnalysisStage():
                await run_analysis(run, stage)
            case ExportStage():
                await run_export(run, stage)
            case _:
                assert_never(stage)
        return await run.commit()
