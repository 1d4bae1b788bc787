"""Opens a changeset: takes over the held work in its tables, and pins the other tables it reads."""

from collections.abc import Mapping, Sequence

from rerail.ledger import due_windows, executions, turns
from rerail.schemas import takeovers
from rerail.schemas.errors import StepError
from rerail.schemas.executions import StepResult
from rerail.schemas.records import Dataset, Run
from rerail.schemas.stages import SourceStage
from rerail.schemas.steps import Open
from rerail.storage import changesets, datasets, runs, surveys
from rerail.words import some
from rerail.workers.compensation import discard
from rerail.workers.runtime.context import Attempt


async def open_changeset(attempt: Attempt, work: Open) -> StepResult:
    claim, catalog = attempt.claim, attempt.catalog
    assert claim.changeset is not None
    survey = await surveys.survey(
        attempt.warehouse, attempt.addresses, (), [*work.writes, *work.reads], surveys.EVERYTHING
    )
    written = [table for name in work.writes if (table := survey.table(name))]
    has_taken_over = await _take_over(attempt, written, claim.changeset)
    pinned = {
        table.id: [*map(attempt.addresses.writer, catalog.writers[name])] if claim.resumes else []
        for name in work.reads
        for address in attempt.addresses.of_input(name)
        if (table := survey.datasets.get(address.key))
    }
    async with attempt.warehouse.transaction(on_users_tables=False) as session:
        await runs.hold_fence(session, claim)
        await changesets.pin(session, claim, pinned)
    if work.writes:
        resources = [catalog.resource(name, claim.placement) for name in work.writes]
        await turns.forget_held(attempt.database, resources)
    return StepResult(changed=has_taken_over)


async def _take_over(attempt: Attempt, tables: Sequence[Dataset], own: str) -> bool:
    """Whether any rows have become this changeset's."""
    claim, warehouse = attempt.claim, attempt.warehouse
    former = {table.changeset for table in tables if table.changeset} - {own}
    for changeset in [*former]:
        owner = await changesets.owner(warehouse, changeset)
        if owner and owner.is_complete and owner.root == claim.root_id:
            former.remove(changeset)  # it is a sibling task's, which is about to publish it
    if not former:
        return False
    held, ids = await changesets.held_runs(warehouse, former), {table.id for table in tables}
    reads = await changesets.unsound_reads(warehouse, [it.step_id for it in held], [*former, own])
    outdated = {read.step for read in reads if read.is_undone}
    written = await datasets.by_id(warehouse, {it.dataset_id for run in held for it in run.loads})
    expired = {
        run.step_id
        for run in held
        if all(load.id <= written[load.dataset_id].pruned_to for load in run.loads)
    }
    for run in takeovers.plan(held, ids, outdated, expired).kept:
        if await _has_changed_file(attempt, run):
            outdated.add(run.step_id)
    kept, discarded = takeovers.plan(held, ids, outdated, expired)
    kept_steps = {run.step_id: run for run in kept}
    for read in reads:
        if read.step in kept_steps and read.held_in not in (None, own, *former):
            raise StepError(
                f"Execution {kept_steps[read.step].execution_id} has held rows here that were made "
                f"from held rows of {read.table}. Run that first, or roll the execution back."
            )
    await executions.note_takeover(
        attempt.database,
        claim.execution_id,
        {run.execution_id for run in (*kept, *discarded)},
        _notes(attempt, kept, [run for run in discarded if run.step_id not in expired]),
    )
    for run in discarded:
        await _owe_windows(attempt, run, written)
        await discard(attempt, run, [written[load.dataset_id].key for load in run.loads])
    await executions.note_discarded(attempt.database, [run.step_id for run in discarded])
    async with warehouse.transaction(on_users_tables=False) as session:
        await runs.hold_fence(session, claim)
        await changesets.hand_over(session, kept_steps, former, claim)
    return bool(kept)


async def _owe_windows(attempt: Attempt, run: Run, tables: Mapping[int, Dataset]) -> None:
    """Nobody has asked for the window of a discarded run to go, so it becomes a gap."""
    name_of = attempt.catalog.name_of
    for load in run.loads:
        if load.contract and load.contract.window and run.stage_id:
            table = name_of(tables[load.dataset_id].definition_id)
            debtor = due_windows.debtor(attempt.addresses, name_of(run.stage_id), table)
            await due_windows.add(attempt.database, [debtor], [load.contract.window])


async def _has_changed_file(attempt: Attempt, run: Run) -> bool:
    """Of a history. A file that is gone may have been archived or withdrawn, so that fails."""
    stage = attempt.catalog.stages.get(attempt.catalog.name_of(run.stage_id or ""))
    files = run.result.files if run.result and run.is_history else ()
    if not (files and isinstance(stage, SourceStage) and stage.definition.file):
        return False
    from rerail.workers.sources.deliveries.delivery import compare_files

    folder = await attempt.folder(attempt.catalog.id_of(stage.project))
    changed, gone = await compare_files(stage.definition, folder, files)
    if gone:
        holder = await executions.job(attempt.database, run.execution_id)
        root = await executions.job(attempt.database, holder.root_id)
        go_on = f"`rerail resume {root.id}`, `rerail publish {root.id}`, or " * root.is_held
        raise StepError(
            f"Execution {holder.id} holds {some(gone)} in {stage.name}, and the file is gone. To "
            f"keep its rows: {go_on}put it back. To drop them: `rerail rollback --execution "
            f"{holder.id}`."
        )
    return bool(changed)


def _notes(attempt: Attempt, kept: Sequence[Run], discarded: Sequence[Run]) -> list[str]:
    def of(chosen: Sequence[Run]) -> str:
        names = sorted({attempt.catalog.name_of(run.stage_id or "") for run in chosen})
        whose = some([str(id_) for id_ in sorted({run.execution_id for run in chosen})])
        return f"the held loads of {some(names)} from execution {whose}"

    reloaded = [run for run in discarded if run.is_history]
    return [
        *([f"It takes over {of(kept)}."] if kept else []),
        *([f"It discards {of(reloaded)}, since what they read has changed."] if reloaded else []),
    ]
