"""Leaves out retracted rows. A cursor fetches those at its edge again, and a rebuild all."""

from collections.abc import Mapping
from dataclasses import replace

from pydantic import JsonValue

from rerail.postgres import quote
from rerail.schemas.definitions import Source
from rerail.schemas.errors import StepError
from rerail.schemas.records import Dataset
from rerail.schemas.retractions import retractions_in
from rerail.storage import retracted_rows, retractions
from rerail.words import count
from rerail.workers.sources.database.progress import held_back
from rerail.workers.sources.extraction import Asked, Extraction, cursor_of
from rerail.workers.stages.run import StageRun

# The cursor of a dlt source compares numbers in quotes as numbers.
_AS_NUMBER = "substring(it.value from '^-?[0-9]+(?:[.][0-9]+)?$')::numeric desc nulls last,"


async def without_retracted_rows(
    run: StageRun, source: Source, asked: Asked, extraction: Extraction
) -> Extraction:
    """While one of them has the highest cursor value, the mark stays, or it would hide others."""
    present, rows = {it.name for it in extraction.columns or ()}, extraction.rows
    arrived = asked.scratch.name
    layouts = {it.columns for it in retractions_in(run.state) if not it.had_no_cursor} - {()}
    if not (present and layouts):
        return extraction
    stored = await _where_recorded(run)
    if gain := extraction.gain:  # or an earlier version would be given their values
        for names in layouts:
            await retracted_rows.leave_out(run.session, stored.id, gain.relation, present, names)
    column = cursor_of(source, extraction.state, present)
    cursor = quote(column) if column and column in present else "null::int"
    is_dlt_text = source.dlt and any(
        (it.name, it.type) == (column, "text") for it in extraction.columns or ()
    )
    highest = (
        f"select it.value::text from (select {cursor} as value from {arrived}) it"
        f" where it.value is not null order by {_AS_NUMBER if is_dlt_text else ''}"
        " it.value desc limit 1"
    )
    mark = await run.session.select(highest)
    for names in layouts:
        rows -= await retracted_rows.leave_out(run.session, stored.id, arrived, present, names)
    if rows < extraction.rows and await run.session.select(highest) != mark:
        return replace(extraction, rows=rows, state=_held_back(source, asked, extraction, rows))
    return replace(extraction, rows=rows)


async def refuse_rows_in_doubt(run: StageRun, asked: Asked, extraction: Extraction) -> None:
    """In a rebuild. With no cursor they may be the retracted rows, or later ones that are equal."""
    present = {it.name for it in extraction.columns or ()}
    layouts = {it.columns for it in retractions_in(run.state) if it.had_no_cursor}
    for names in layouts if present else ():
        table, arrived = (await _where_recorded(run)).id, asked.scratch.name
        if rows := await retracted_rows.leave_out(run.session, table, arrived, present, names):
            raise StepError(
                f"The rebuild would load {count(rows, 'retracted row')} again. Mend or leave out "
                "those where they come from. To have them back, roll the retract back, or "
                f"`rerail drop {run.attempt.as_typed(run.attempt.stage.name)}` and run it."
            )


async def _where_recorded(run: StageRun) -> Dataset:
    stage = run.attempt.stage
    stored = (await retractions.where_recorded(run.session, run.survey, stage)).table(stage.name)
    assert stored is not None
    return stored


def _held_back(
    source: Source, asked: Asked, extraction: Extraction, rows: int
) -> Mapping[str, JsonValue]:
    if not source.dlt:
        return held_back(asked.state, extraction.state)
    if rows and source.table_strategy != "merge":  # held back, it would append these again
        raise StepError(
            f"Of what {source.dlt} gave, a retracted row has the highest cursor value, which would "
            "hide later rows. Leave it out with `add_filter`, or wait for a newer row."
        )
    return asked.state
