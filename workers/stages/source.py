"""Runs a source: extracts what is new, and writes it by the table strategy."""

from rerail.schemas.catalog import SourceStage
from rerail.schemas.decisions import Change, InputChange
from rerail.schemas.definitions import Source
from rerail.schemas.tables import Column
from rerail.storage import files
from rerail.workers.sources.arrived import Arrived
from rerail.workers.sources.declared import declared_types
from rerail.workers.sources.extraction import STATE, Asked, Extraction
from rerail.workers.stages.overlap import track_overlap
from rerail.workers.stages.run import StageRun
from rerail.workers.stages.target import Target
from rerail.workers.writes.strategies import scratch_for

FETCHED = InputChange("its source", Change.UNKNOWN, is_read_in_part=True)


async def run_source(run: StageRun, stage: SourceStage) -> None:
    source = stage.definition
    if source.file:
        target, asked, extraction = await _from_files(run, stage)
    else:
        target = await run.target(stage.name, FETCHED)
        asked = _asked(run, target)
        extraction = await _fetched(run, source, asked)
    table, how = target.table, target.how
    held = [name for name in source.exclude_columns if name in table.layout.names]
    if held and not how.replaces_own_rows and table.before.built:
        run.notes.append(
            f"The table still has {', '.join(held)}, from before `exclude_columns` named that. "
            f"To remove it: rerail rebuild {run.attempt.as_typed(stage.name)}"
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
    await target.write(arrival)


def _asked(run: StageRun, target: Target) -> Asked:
    table, how = target.table, target.how
    # An overwrite is a rebuild each time, but its columns and its hook's state go on until an edit.
    is_routine = not (target.situation.now.shape.keeps_rows or target.situation.is_edited)
    starts_afresh = how.is_asked or (how.rebuild and not is_routine)
    now, then = target.situation.now, target.situation.then
    is_same_origin = then is not None and then.shape.origin == now.shape.origin
    state = run.state.get(STATE) if is_same_origin and not starts_afresh else None
    is_continued = now.shape.keeps_rows and not starts_afresh
    return Asked(
        scratch_for(table, how),
        known=table.layout.columns if table.before.built and not starts_afresh else (),
        state=state if isinstance(state, dict) else {},
        only_columns=how.write == "layout",
        arrived=Arrived.model_validate(run.state.get("arrived", {})) if is_continued else None,
    )


async def _fetched(run: StageRun, source: Source, asked: Asked) -> Extraction:
    # Each kind brings libraries that are slow to import.
    if source.postgres:
        from rerail.workers.sources.postgres import extract_postgres

        return await extract_postgres(source, asked)
    from rerail.workers.sources.python import extract_python

    return await extract_python(run.attempt, source, asked)


async def _from_files(run: StageRun, stage: SourceStage) -> tuple[Target, Asked, Extraction]:
    from rerail.workers.sources.deliveries import Delivery
    from rerail.workers.sources.files import extract_files
    from rerail.workers.sources.revision import Revision

    folder, situation = await run.attempt.folder(), run.situations[stage.name]
    delivery = await Delivery.found(run.session, run.survey, stage, folder, situation)
    target = await run.target(stage.name, delivery.change)
    asked, selection = _asked(run, target), await delivery.selection(target.decision)
    if selection is delivery.news:
        extraction = await Revision(target.table, target.how, asked, delivery, selection).extract()
    else:
        extraction = await extract_files(stage.definition, selection, asked)
    run.files = extraction.files
    if selection.touched:
        await files.touch(run.session, target.table.before.id, selection.touched)
    run.notes += delivery.notes_on_renames(selection)
    return target, asked, extraction
