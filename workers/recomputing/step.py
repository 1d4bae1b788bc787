"""The step that undoes a group of runs at once."""

from collections.abc import Sequence

from rerail.schemas.executions import Output, StepResult
from rerail.schemas.records import Dataset, Load, Run
from rerail.schemas.steps import Compensate
from rerail.storage import changesets, datasets, placed, runs
from rerail.storage.recipes import NoRecipeError, Recipes
from rerail.storage.surveys import Locked
from rerail.workers import compensation
from rerail.workers.recomputing import files, tables
from rerail.workers.recomputing.replay import Replay
from rerail.workers.runtime.context import Attempt
from rerail.workers.runtime.transaction import Transaction, transaction


async def recompute(attempt: Attempt, work: Compensate) -> StepResult:
    async with transaction(attempt, compensation.addresses(work.datasets)) as within:
        session = within.session
        if not (found := await runs.standing(session, work.steps)):
            return await within.record(runs.Commit(StepResult(notes=[compensation.ALREADY_UNDONE])))
        recipes = Recipes(attempt.database, session, attempt.versions, found)
        try:
            undo = _of_file if found[0].has_file else _of_tables
            record = await undo(within, recipes, found, work.recomputes)
        except NoRecipeError as why:
            raise NoRecipeError(f"It can no longer be computed again: {why}.") from None
        record.result = record.result.model_copy(update={"recomputed": True})
        await within.record(record)
        for run in found if attempt.claim.placement else ():
            await placed.take_back_expiries(attempt.database, session, run.step_id)
        return record.result


async def _of_file(
    within: Transaction, recipes: Recipes, found: Sequence[Run], _: Sequence[int]
) -> runs.Commit:
    session = within.session
    notes = await files.restore(within.attempt, session, recipes, found)
    locked = {it.dataset.id: it for it in within.outputs.values()}
    for run in found:
        (load,) = run.loads
        dataset, serial = locked[load.dataset_id]
        dataset = await compensation.without_export(session, dataset, load)
        locked[dataset.id] = Locked(dataset, serial)
        await runs.mark_undone(session, run.step_id, within.attempt.claim.id, {load.id: serial})
    result = StepResult(outputs=found[0].undoing, notes=notes or [files.WRITTEN_AGAIN])
    return runs.Commit(result, datasets=[it.dataset for it in locked.values()])


async def _of_tables(
    within: Transaction, recipes: Recipes, found: Sequence[Run], expired: Sequence[int]
) -> runs.Commit:
    session, claim = within.session, within.attempt.claim
    replay, ready = Replay(within.attempt, session), []
    # First, since one of these tables may be an input of another.
    for dataset, serial in (it for it in within.outputs.values() if it.dataset.id in expired):
        restoration = await recipes.of_table(dataset)
        rows = await replay.rows(restoration.recipe, restoration.recipe.layout or dataset.layout)
        ready.append((dataset, serial, restoration, rows))
    outputs = [it for run in found for it in await _undo_the_rest(within, run, expired)]
    restored, undos = [], []
    for before, serial, restoration, rows in ready:
        loads = [it for run in found for it in run.loads if it.dataset_id == before.id]
        dataset, undo = await tables.restore(session, before, serial, loads, restoration, rows)
        for run in found:
            own = {it.id: serial for it in run.loads if it.dataset_id == dataset.id}
            await runs.mark_undone(session, run.step_id, claim.id, own)
        changeset = before.changeset and await changesets.left_in(session, dataset.id, 0)
        restored.append(dataset.model_copy(update={"changeset": changeset or claim.changeset}))
        undos += [undo] if undo else []
        outputs += [_output(within.attempt, dataset, undo)] if undo else []
    await replay.clear_up()
    result = StepResult(outputs=outputs, notes=[_note(dataset) for dataset in restored])
    return runs.Commit(result, datasets=restored, loads=undos)


async def _undo_the_rest(within: Transaction, run: Run, expired: Sequence[int]) -> list[Output]:
    """An analysis may have other stores, whose undo data is still kept."""
    rest = run.model_copy(
        update={"loads": [it for it in run.loads if it.dataset_id not in expired]}
    )
    undone = await compensation.undo_and_save(within, rest) if rest.loads else []
    for dataset, _ in undone:
        serial = await datasets.next_serial(within.session)
        within.outputs[dataset.definition_id] = Locked(dataset, serial)
    return [_output(within.attempt, dataset, undo) for dataset, undo in undone if undo]


def _output(attempt: Attempt, dataset: Dataset, undo: Load) -> Output:
    placement = attempt.claim.placement
    location = dataset.location(attempt.warehouse.name)
    return Output(
        write="undo", rows=undo.counts, location=location, track=placement and placement.track
    )


def _note(table: Dataset) -> str:
    return f"{table.name} was computed again, since its undo data had expired."
