"""Runs a stage of any kind, in one transaction: it decides, writes and commits."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import assert_never

from rerail.ledger import rollbacks
from rerail.schemas.decisions import Change, Situation
from rerail.schemas.errors import StepError
from rerail.schemas.executions import StepResult
from rerail.schemas.stages import AnalysisStage, ExportStage, ModelStage, QueryStage, SourceStage
from rerail.schemas.steps import RunStage
from rerail.storage import runs
from rerail.storage.renaming import follow_name
from rerail.storage.situations import Situations
from rerail.workers.branches.taking_over import can_repeat_rebuild, find_offers, taken_over
from rerail.workers.incremental.gaps import with_gaps
from rerail.workers.publication import publish_for_another
from rerail.workers.runtime.context import Attempt
from rerail.workers.runtime.transaction import Transaction, transaction
from rerail.workers.stages.run import StageRun
from rerail.workers.stages.select import run_query

_LACKS_PARAMS = "It is a history whose runs take parameters, so it is not run without --param."
_NOT_REBUILT = "Its rebuild in the branch is out of date, so it goes on from production's rows."


async def run_stage(attempt: Attempt, work: RunStage) -> StepResult:
    stage = attempt.stage
    outputs = [*map(attempt.addresses.of, stage.outputs)]
    assert not attempt.catalog.branch or all(it.branch or it.execution for it in outputs)
    while True:
        async with transaction(attempt, outputs, stage.inputs, stage) as within:
            others = {
                name: it.dataset.changeset
                for name, it in within.outputs.items()
                if it.dataset.changeset and it.dataset.changeset != attempt.claim.changeset
            }
            if not others:
                return await _run(within, work)
        for name, changeset in others.items():
            await publish_for_another(attempt, name, changeset)


async def _run(within: Transaction, work: RunStage) -> StepResult:
    attempt = within.attempt
    await _follow_renames(within)
    found = Situations(within.survey, attempt.database, attempt.warehouse)
    rebuilds, notes = work.rebuilds, []
    if work.takes_over:
        offers = await find_offers(within, work.takes_over)
        if result := await taken_over(within, found, offers):
            return result
        if await can_repeat_rebuild(within, offers):
            rebuilds = "everything"
        elif any(it.since.is_asked and it.since.fork for it in offers.by_table.values()):
            notes.append(_NOT_REBUILT)
    if work.lacks_params and rebuilds == "nothing":
        return await within.record(runs.Commit(StepResult(action="skip", notes=[_LACKS_PARAMS])))
    situations = await found.of(attempt.stage, attempt.claim.params, rebuilds)
    if work.is_batch:
        situations = {table: replace(it, is_batch=True) for table, it in situations.items()}
    if attempt.stage.kind != "export":
        await _refuse_if_overtaken(attempt, situations)

    async def write(chosen: Mapping[str, Situation], warnings: Sequence[str]) -> StepResult:
        run = StageRun(within, chosen)
        run.warnings += warnings
        run.notes += notes
        await run.checks.check_logic()
        await fill(run)
        return await run.commit()

    return await with_gaps(within, situations, write)


async def fill(run: StageRun) -> None:
    if any(it.is_volatile for it in run.inputs.values()):  # it may read users' views
        await run.align_views()
    match stage := run.attempt.stage:  # a cold command imports only the kinds that it runs
        case SourceStage():
            from rerail.workers.stages.source import run_source

            await run_source(run, stage)
        case QueryStage():
            await run_query(run, stage)
        case ModelStage():
            from rerail.workers.dbt.models import run_model

            await run_model(run, stage)
        case AnalysisStage():
            from rerail.workers.stages.analysis import run_analysis

            await run_analysis(run, stage)
        case ExportStage():
            from rerail.workers.stages.export import run_export

            await run_export(run, stage)
        case _:
            assert_never(stage)


async def _follow_renames(within: Transaction) -> None:
    """An apply renames the tables in Rerail's own database, and leaves the others to their runs."""
    for name, locked in within.outputs.items():
        if not within.attempt.addresses.of(name).labels(locked.dataset):
            _, latest = await within.attempt.versions.latest()
            renamed = await follow_name(within.session, locked.dataset, latest)
            within.outputs[name] = locked._replace(dataset=renamed)


async def _refuse_if_overtaken(attempt: Attempt, situations: dict[str, Situation]) -> None:
    """A step that is resumed must not replace what was asked for later."""
    for it in (each for situation in situations.values() for each in situation.inputs):
        if Change.EARLIER in it.change:
            raise StepError(
                f"Another run has since written the table from later rows of {it.name}, and this "
                "older one must not replace that. Ask for a new run."
            )
    is_other = any(
        it.then
        and not it.then.shape.keeps_rows
        and (it.is_edited or it.now.params != it.then.params)
        for it in situations.values()
    ) or any(it.has_later_ticks for it in situations.values())
    would_double = any(it.doubled_windows for it in situations.values())
    if not ((is_other or would_double) and attempt.claim.resumes) or attempt.stage_work.is_batch:
        return
    last = await runs.last_of_stage(
        attempt.warehouse, attempt.addresses.writer(attempt.stage.name), committed=True
    )
    # By its step, since this execution may have taken that run over.
    origins = await rollbacks.origins(attempt.database, [last.step_id] if last else [])
    for later in (it for it in origins.values() if it.execution_id > attempt.claim.execution_id):
        if would_double:
            raise StepError(
                "The table has the rows of this window by now, and this older execution must not "
                "append them again. Ask for a new run."
            )
        raise StepError(
            f"Execution {later.execution_id} has since written the table, with another definition "
            "or other parameters, and this older one must not replace that. Ask for a new run."
        )
