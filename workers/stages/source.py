"""Runs a source: extracts what is new, and writes it by the table strategy."""

from typing import Literal

from rerail.ledger import datasets
from rerail.schemas.catalog import SourceStage
from rerail.schemas.definitions import Source
from rerail.schemas.tables import Column
from rerail.workers.sources.declared import declared_types
from rerail.workers.sources.files import extract_files
from rerail.workers.stages.run import StageRun
from rerail.workers.tables.arrival import Arrival
from rerail.workers.tables.columns import in_kept_order
from rerail.workers.tables.scratch import Scratch
from rerail.workers.tables.strategies import scratch_for
from rerail.workers.tables.table import Table


async def run_source(run: StageRun, stage: SourceStage) -> None:
    source, session, table = stage.definition, run.session, await run.table(stage.name)
    continues = table.before.built and table.before.kind == "table" and not run.rebuild
    known = table.layout.columns if continues else ()
    scratch = scratch_for(table, run.how(table))
    extraction = await extract_files(
        source,
        await run.attempt.folder(run.session),
        scratch,
        known=known,
        loaded=await datasets.loaded_files(session, table.before.id) if continues else {},
        mode=_mode(stage, run, continues),
        parts=bool(source.key),
    )
    if extraction.touched:
        await datasets.touch_files(session, table.before.id, extraction.touched)
    if extraction.columns is None:
        await run.write(table, await _no_rows(table, source, scratch) if run.is_redefined else None)
        return
    columns = in_kept_order(known, extraction.columns)
    arrival = Arrival(scratch.name, columns, scratch, extraction.rows, (*source.columns,))
    await run.write(table, arrival)
    run.files = extraction.files
    if extraction.files and table.before.kind == "table":
        await datasets.add_files(session, table.before.id, table.tick, extraction.files)


async def _no_rows(table: Table, source: Source, scratch: Scratch) -> Arrival:
    """With nothing new to load, a new key or declared type still has to take effect."""
    declared = await declared_types(source.columns, scratch)
    columns = tuple(
        Column(name=column.name, type=declared[column.name]) if column.name in declared else column
        for column in table.layout.columns
    )
    await scratch.create(columns)
    return Arrival(scratch.name, columns, scratch, declared=(*declared,))


def _mode(
    stage: SourceStage, run: StageRun, continues: bool
) -> Literal["new", "all", "all_if_changed", "columns"]:
    match stage.definition.table_strategy:
        case "layout":
            return "columns"
        case "append" | "merge" if continues:
            return "new"
        case "overwrite" if continues and not run.is_redefined:
            return "all_if_changed"
    return "all"
