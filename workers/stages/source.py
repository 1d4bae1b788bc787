"""Runs a source: extracts what is new, and writes it by the table strategy."""

from dataclasses import replace
from typing import TYPE_CHECKING

from rerail.schemas.decisions import Change, InputChange, Situation, decide
from rerail.schemas.definitions import Source
from rerail.schemas.records import Dataset
from rerail.schemas.stages import SourceStage
from rerail.schemas.tables import Column
from rerail.storage import files, retractions
from rerail.workers.incremental.gathering import Gathering
from rerail.workers.retraction.refetched import refuse_rows_in_doubt, without_retracted_rows
from rerail.workers.sources.arrived import Arrived
from rerail.workers.sources.bad_rows.rejects import Rejects
from rerail.workers.sources.declared import declared_types
from rerail.workers.sources.extraction import STATE, Asked, Extraction
from rerail.workers.stages.excluded_text import refuse_former_rejects
from rerail.workers.stages.overlap import track_overlap
from rerail.workers.stages.rejects import write_rejects
from rerail.workers.stages.run import StageRun
from rerail.workers.stages.target import Target
from rerail.workers.writes.strategies import scratch_for

if TYPE_CHECKING:
    from rerail.workers.sources.deliveries.delivery import Delivery

FETCHED = InputChange("its source", Change.UNKNOWN, is_read_in_part=True)


async def run_source(run: StageRun, stage: SourceStage) -> None:
    if retraction := run.attempt.stage_work.retracts:
        from rerail.workers.retraction.steps import retract

        await retract(run, stage, retraction)
        return
    source = stage.definition
    await refuse_former_rejects(run, source)
    run.state = await retractions.in_force(run.session, run.survey, stage, run.state)
    delivery = await _delivery(run, stage) if source.file else None
    change = delivery.change if delivery else FETCHED
    own = run.survey.standing(stage.name, stage.name).own
    if not delivery and retractions.differ(own, run.state):  # its cursor has passed those rows
        run.situations = {
            name: replace(it, rebuilds="derived") for name, it in run.situations.items()
        }
    if stage.rejects and _starts_afresh_alone(run.situations[stage.rejects]):
        change = change._replace(change=change.change | Change.REPLACED)
    if not await _load(run, stage, delivery, change):
        await _load(run, stage, delivery, change._replace(change=change.change | Change.REPLACED))


async def _load(
    run: StageRun, stage: SourceStage, delivery: "Delivery | None", change: InputChange
) -> bool:
    """False if it has written nothing, since all files have to be loaded again."""
    source, target = stage.definition, await run.target(stage.name, change)
    asked = _asked(run, source, target)
    if asked.rejects:
        await asked.rejects.start()
    if delivery:
        if (extraction := await _from_files(run, target, delivery, asked)) is None:
            return False
    else:
        extraction = await _fetched(run, source, asked, target)
        extraction = await without_retracted_rows(run, source, asked, extraction)
        if target.how.is_asked:
            await refuse_rows_in_doubt(run, asked, extraction)
        if asked.rejects and extraction.columns:
            await asked.rejects.take_failing(asked.scratch.name, extraction.columns)
            extraction = replace(extraction, rows=extraction.rows - asked.rejects.taken)
    if stage.rejects and source.bad_rows and asked.rejects:
        rejects = await run.target(stage.rejects, change)
        rejects.params_read = extraction.params_read
        await write_rejects(run, rejects, asked.rejects, extraction, source.bad_rows)
    target.params_read = extraction.params_read
    await _write(run, source, target, asked, extraction)
    return True


def _starts_afresh_alone(rejects: Situation) -> bool:
    """As after a drop. Derived rejects equal their rebuild only if all rows are read again."""
    return not rejects.now.history and decide(rejects).action == "rebuild"


async def _write(
    run: StageRun, source: Source, target: Target, asked: Asked, extraction: Extraction
) -> None:
    table, how = target.table, target.how
    held = [name for name in source.exclude_columns if name in table.layout.names]
    if held and not how.replaces_own_rows and table.before.built:
        await table.drop_columns(held)
        run.notes.append(
            f"The table no longer has {', '.join(held)}, which `exclude_columns` names. The values "
            "go with this run's undo data."
        )
    run.state.pop(STATE, None)
    if extraction.state:
        run.state[STATE] = dict(extraction.state)
    run.state.pop("arrived", None)
    if extraction.arrived and target.situation.now.shape.keeps_rows:
        run.state["arrived"] = extraction.arrived.model_dump(mode="json")
    if extraction.columns is None:
        is_edited = target.situation.is_edited
        declared = await declared_types(source.columns, asked.scratch) if is_edited else {}
        present = [name for name in table.layout.names if name in declared]
        await target.keep([Column(name=name, type=declared[name]) for name in present])
        return
    arrival = extraction.arrival(source, asked)
    arrival.overlap = track_overlap(run, target, source, extraction)
    target.is_sifted = bool(asked.rejects and not extraction.gain)
    await target.write(arrival)


def _asked(run: StageRun, source: Source, target: Target) -> Asked:
    table, how = target.table, target.how
    # An overwrite is a rebuild each time, but its columns and its hook's state go on until an edit.
    is_routine = not (target.situation.now.shape.keeps_rows or target.situation.is_edited)
    starts_afresh = how.is_asked or (how.rebuild and not is_routine)
    now, then = target.situation.now, target.situation.then
    is_same_origin = then is not None and then.shape.origin == now.shape.origin
    state = run.state.get(STATE) if is_same_origin and not starts_afresh else None
    is_continued = now.shape.keeps_rows and not starts_afresh
    scratch, columns = scratch_for(table, how), table.layout.given if table.before.built else ()
    kept = columns if is_continued else ()
    return Asked(
        scratch,
        known=() if starts_afresh else columns,
        rejects=Rejects(scratch.another("rejects"), source, kept) if source.bad_rows else None,
        typed=_typed_columns(run.survey.table(target.name)) if source.bad_rows else (),
        state=state if isinstance(state, dict) else {},
        only_columns=how.write == "layout",
        arrived=Arrived.model_validate(run.state.get("arrived", {})) if is_continued else None,
    )


def _typed_columns(stored: Dataset | None) -> list[Column]:
    """In a rebuild, the values that were set aside would otherwise make these text."""
    columns = stored.layout.given if stored and stored.built else ()
    return [column for column in columns if column.type != "text"]


async def _fetched(run: StageRun, source: Source, asked: Asked, target: Target) -> Extraction:
    # Each kind brings libraries that are slow to import.
    if source.database_url:
        from rerail.workers.sources.database.extract import extract_database

        return await extract_database(source, asked, await run.attempt.folder())
    from rerail.workers.sources.python import extract_by_tick, extract_python

    extent = target.extent
    if extent.is_empty:
        return Extraction(None, state=asked.state, arrived=asked.arrived)
    if extent.is_one_part(run.attempt.claim.params):
        return await extract_python(run.attempt, source, asked)
    gathering = Gathering(target.table, target.how)
    return await extract_by_tick(run.attempt, source, asked, extent.parts, gathering)


async def _delivery(run: StageRun, stage: SourceStage) -> "Delivery":
    from rerail.workers.sources.deliveries.delivery import Delivery

    folder, situation = await run.attempt.folder(), run.situations[stage.name]
    return await Delivery.found(run.session, run.survey, stage, folder, situation, run.state)


async def _from_files(
    run: StageRun, target: Target, delivery: "Delivery", asked: Asked
) -> Extraction | None:
    from rerail.workers.sources.deliveries.instalments import extract_again
    from rerail.workers.sources.deliveries.replay import Replay
    from rerail.workers.sources.deliveries.revision import Revision
    from rerail.workers.sources.files import extract_files

    selection = await delivery.selection(target.decision)
    table, how = target.table, target.how
    if selection is delivery.news and how.write == "scd2":
        replay = Replay(run.session, table.before, delivery, selection)
        if await replay.is_needed_by_files():
            return None
        extraction = await extract_files(delivery.source, selection, asked)
        if await replay.is_needed_by_rows(table, extraction.arrival(delivery.source, asked), how):
            return None
    elif selection is delivery.news:
        extraction = await Revision(table, how, asked, delivery, selection).extract()
    elif (how.notes_repeats or how.is_versioned) and (stored := run.survey.table(target.name)):
        extraction = await extract_again(stored.id, delivery.source, selection, asked)
    else:
        extraction = await extract_files(delivery.source, selection, asked)
    run.files = extraction.files
    if selection.touched:
        await files.touch(run.session, table.before.id, selection.touched)
    run.notes += delivery.notes_on_renames(selection)
    return extraction
