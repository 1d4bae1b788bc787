"""Runs a source: extracts what is new, and writes it by the table strategy."""

from rerail.ledger import datasets
from rerail.schemas.catalog import SourceStage
from rerail.schemas.definitions import Source
from rerail.schemas.tables import Column
from rerail.workers.sources.declared import declared_types
from rerail.workers.sources.digests import digests_of
from rerail.workers.sources.extraction import Asked, Extraction
from rerail.workers.sources.selection import Mode
from rerail.workers.stages.run import StageRun
from rerail.workers.stages.target import Target
from rerail.workers.tables.arrival import Arrival
from rerail.workers.tables.columns import in_kept_order
from rerail.workers.tables.strategies import scratch_for


async def run_source(run: StageRun, stage: SourceStage) -> None:
    source, target = stage.definition, run.targets[stage.name]
    table, how = target.table, target.how
    continues = table.before.built and table.before.kind == "table" and not run.scope.is_rebuild
    state = run.previous.state.get("source") if run.previous and continues else None
    asked = Asked(
        scratch_for(table, how),
        known=table.layout.columns if continues else (),
        state=state if isinstance(state, dict) else {},
        only_columns=how.write == "layout",
    )
    # Each kind brings libraries that are slow to import.
    if source.postgres:
        from rerail.workers.sources.postgres import extract_postgres

        extraction = await extract_postgres(source, asked)
    elif source.python:
        from rerail.workers.sources.python import extract_python

        extraction = await extract_python(run.attempt, source, asked)
    else:
        extraction = await _extract_files(run, source, target, asked, continues)
    held = [name for name in source.exclude_columns if name in table.layout.names]
    if held and how.write in ("append", "merge") and table.before.built:
        run.notes.append(
            f"The table still has {', '.join(held)}, from before `exclude_columns` named that. "
            f"To remove it: rerail rebuild {run.attempt.as_typed(stage.name)}"
        )
    if extraction.state:
        run.state["source"] = dict(extraction.state)
    if extraction.columns is None:
        declared = await declared_types(source.columns, asked.scratch) if run.is_redefined else {}
        present = [name for name in table.layout.names if name in declared]
        await target.keep([Column(name=name, type=declared[name]) for name in present])
        return
    arrival = Arrival(
        asked.scratch.name,
        in_kept_order(asked.known, extraction.columns),
        asked.scratch if extraction.columns else None,
        extraction.rows,
        declared=(*source.columns,),
        all_keys=extraction.all_keys,
        reread_by=source.key if source.cursor and how.write == "append" else (),
    )
    await target.write(arrival)


async def _extract_files(
    run: StageRun, source: Source, target: Target, asked: Asked, continues: bool
) -> Extraction:
    from rerail.workers.sources.files import extract_files

    session, dataset = run.session, target.table.before
    loaded = await datasets.loaded_files(session, dataset.id) if continues else {}
    mode, options = _mode(run, source, target, continues), digests_of(source).options
    if mode == "new" and run.is_redefined and any(it.options != options for it in loaded.values()):
        run.notes.append(
            "Rows that were loaded with other options stay as they are. To read all files again: "
            f"rerail rebuild {run.attempt.as_typed(target.name)}"
        )
    extraction = await extract_files(
        source,
        await run.attempt.folder(),
        asked.scratch,
        known=asked.known,
        loaded=loaded,
        mode=mode,
        parts=bool(source.key),
    )
    run.files = extraction.files
    if extraction.touched:
        await datasets.touch_files(session, dataset.id, extraction.touched)
    if extraction.files and dataset.kind == "table":
        await datasets.add_files(session, dataset.id, target.table.tick, extraction.files)
    return extraction


def _mode(run: StageRun, source: Source, target: Target, continues: bool) -> Mode:
    if source.delete_missing:
        return "newest"
    match target.how.write:
        case "layout":
            return "columns"
        case "append" | "merge" if continues:
            return "new"
        case "overwrite" if continues and not run.is_redefined:
            return "all_if_changed"
    return "all"
