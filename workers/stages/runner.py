"""Runs a stage of any kind, in one transaction."""

from dataclasses import replace
from typing import assert_never

from rerail.ledger import executions
from rerail.schemas.catalog import AnalysisStage, ExportStage, QueryStage, SourceStage
from rerail.schemas.errors import StepError
from rerail.schemas.executions import StepResult
from rerail.schemas.steps import RunStage
from rerail.workers.context import Attempt
from rerail.workers.incremental import history
from rerail.workers.incremental.changed import params_read
from rerail.workers.incremental.choice import choose_scope
from rerail.workers.incremental.memory import IN_STATE, Memory
from rerail.workers.incremental.previous import last_run
from rerail.workers.incremental.scope import Scope
from rerail.workers.inputs import require_built
from rerail.workers.stages.analysis import run_analysis
from rerail.workers.stages.export import run_export
from rerail.workers.stages.run import StageRun
from rerail.workers.stages.select import write_select
from rerail.workers.stages.source import run_source
from rerail.workers.stages.windows import guarding_windows
from rerail.workers.transaction import Transaction, transaction


async def run_stage(attempt: Attempt, work: RunStage) -> StepResult:
    stage, insists = attempt.stage, work.insists or work.full_load is not None
    outputs = [*map(attempt.dataset, stage.outputs)]
    async with transaction(attempt, outputs, attempt.inputs(stage.inputs)) as within:
        within = replace(within, opened=within.opened._replace(previous=await last_run(within)))
        require_built(stage.inputs, within.opened.inputs)
        memory = Memory.of(attempt, None if insists else within.opened.previous)
        keeps_history = not insists and await history.keeps_history(within, memory)
        if keeps_history and stage.inputs:
            await history.refuse_undone_rows(within)
        if attempt.claim.attempt > 1:
            await _refuse_if_overtaken(within)
        if insists or (work.rebuild and not keeps_history):
            scope = Scope(is_rebuild=True)
        else:
            scope = await choose_scope(within, memory, keeps_history=keeps_history)
        run = await StageRun.begin(within, scope)
        if stage.load == "changed":
            run.state["params"] = params_read(attempt)
        if scope.is_idle and run.previous and all(d.built for d, _ in run.outputs.values()):
            run.state = dict(run.previous.state)
            for target in run.targets.values():
                await target.keep()
        elif scope.is_rebuild and stage.load == "window":
            async with guarding_windows(run, is_at_risk=not insists and bool(memory.overwritten)):
                await fill(run)
        else:
            await fill(run)
        _remember(run, memory)
        if keeps_history and stage.kind != "source":
            run.notes += history.notes(within)
        return await run.commit()


async def fill(run: StageRun) -> None:
    match stage := run.attempt.stage:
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


def _remember(run: StageRun, memory: Memory) -> None:
    has_written = any(target.counts for target in run.targets.values())
    if has_written and run.attempt.catalog.collects_snapshots(run.attempt.stage.name):
        memory = memory.with_snapshot()
    if remembered := memory.model_dump(mode="json", exclude_defaults=True):
        run.state[IN_STATE] = remembered


async def _refuse_if_overtaken(within: Transaction) -> None:
    """A step that is resumed, or back from a crash, must not replace what was asked for later."""
    attempt, last = within.attempt, within.opened.previous
    if last is None or last.execution_id <= attempt.claim.execution_id or last.result is None:
        return
    if all(output.write != "overwrite" for output in last.result.outputs):
        return
    params = (await executions.job(attempt.database, last.execution_id)).params
    if (last.fingerprint, params) != (attempt.stage.fingerprint, attempt.claim.params):
        raise StepError(
            f"Execution {last.execution_id} has since written the table, with another definition "
            "or other parameters, and this older one must not replace that. Ask for a new run."
        )
