"""Writes the rows that a source has set aside, beside its own and in the same commit."""

from rerail.schemas.definitions import BadRows
from rerail.schemas.errors import StepError
from rerail.schemas.executions import RowCounts
from rerail.storage.arrival import Arrival
from rerail.storage.tags import FILE
from rerail.words import count
from rerail.workers.sources.bad_rows.rejects import COLUMNS, Rejects
from rerail.workers.sources.extraction import Extraction
from rerail.workers.stages.excluded_text import hide_excluded_columns
from rerail.workers.stages.run import StageRun
from rerail.workers.stages.target import Target
from rerail.workers.writes.erased import drop_erased_rejects

_ROWS_SHOWN = 5
_HIDDEN_LINE = "null::text"  # what an exclusion leaves of a line that was set aside before it


async def write_rejects(
    run: StageRun, target: Target, rejects: Rejects, extraction: Extraction, limit: BadRows
) -> None:
    source = run.targets[run.attempt.stage.name]
    table, how, scratch = target.table, target.how, rejects.scratch
    if extraction.columns is None and table.before.built:
        await target.keep()
        target.counts += RowCounts(updated=await hide_excluded_columns(run, target))
        return
    hidden = await hide_excluded_columns(run, target, stay=not how.replaces_own_rows)
    arrival = Arrival(scratch.name, COLUMNS, scratch, tags=(FILE,))
    ((arrival.rows,),) = await run.session.select(f"select count(*) from {scratch.name}")
    await drop_erased_rejects(run.attempt, table, arrival)
    if table.before.built and not how.replaces_own_rows:
        stays = how.own_rows
        is_afresh = source.how.rebuild or source.situation.then is None  # as after a drop
        if is_afresh or extraction.withdrawn_files:
            of_files = f"heap.{FILE} = any(array{[*extraction.withdrawn_files]})"
            is_withdrawn = "true" if is_afresh else of_files
            arrival.withdrawn = f"{how.own_rows} and {is_withdrawn}"
            stays += f" and not {is_withdrawn}"
        if arrival.rows:  # a file that has grown, or a cursor, gives some rows again
            told = f"select {_identity('heap.text')} from {table.name} heap where {stays}"
            is_told = (f"{_identity(text)} in ({told})" for text in ("heap.text", _HIDDEN_LINE))
            await arrival.discard(run.session, " or ".join(is_told))
    if arrival.rows:
        await _refuse_too_many(run, arrival, extraction.rows, limit)
        run.notes.append(f"{count(arrival.rows, 'bad row')} went to {target.name}.")
    await target.write(arrival)
    target.counts += RowCounts(updated=hidden)


def _identity(text: str) -> str:
    return f"md5(row(heap.{FILE}, heap.line, {text})::text)"


async def _refuse_too_many(run: StageRun, bad: Arrival, good: int, limit: BadRows) -> None:
    total = bad.rows + good
    if limit.allows(bad.rows, total):
        return
    first = await run.session.select(
        "select concat(file || ', line ' || line || ': ', reason)"
        f" from {bad.relation} order by file, line limit {_ROWS_SHOWN}"
    )
    past = f"past the `max` of `bad_rows`, {limit.max}" if limit.max is not None else "all of them"
    raise StepError(
        f"{bad.rows:,} of its {count(total, 'row')} {'is' if bad.rows == 1 else 'are'} bad, which "
        f"is {past}. Mend them, or give `bad_rows` a higher `max`.",
        rows=[text for (text,) in first],
    )
