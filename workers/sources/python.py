"""A Python source, from its hook to rows in a scratch table."""

from collections.abc import Sequence
from dataclasses import replace

from rerail.schemas.definitions import Source
from rerail.schemas.errors import StepError
from rerail.schemas.tables import Column
from rerail.storage.columns import common_type
from rerail.workers.arrow.restoring import with_known_types
from rerail.workers.arrow.spelling import NUMBERS
from rerail.workers.hooks.calls import call_source
from rerail.workers.incremental.by_tick import reads_tick, refuse_possible_snapshot
from rerail.workers.incremental.extent import Extent
from rerail.workers.incremental.gathering import Gathering
from rerail.workers.runtime.context import Attempt
from rerail.workers.sources.arrived import Arrived
from rerail.workers.sources.extraction import Asked, Extraction


async def extract_python(attempt: Attempt, source: Source, asked: Asked) -> Extraction:
    fetched = await call_source(attempt, source, asked)
    last = asked.arrived or Arrived()
    last.check_swap(f"What {source.hook} gave", source, asked.known, fetched.kinds)
    known = [column for column in asked.known if column.name not in source.columns]
    async with asked.scratch.reading_portable_text():
        arrival = await with_known_types(fetched.arrival, known)
    if source.keeps_rows:
        _refuse_other_types(source, known, arrival.columns)
    # A layout leaves no rows, so the hook must count none as loaded.
    return Extraction(
        list(arrival.columns),
        arrival.rows,
        state={} if asked.only_columns else fetched.state,
        arrived=last.followed_by(asked.known, fetched.kinds),
        params_read=fetched.params_read,
    )


async def extract_by_tick(
    attempt: Attempt, source: Source, asked: Asked, ticks: Sequence[Extent], gathering: Gathering
) -> Extraction:
    """Each call starts from the state that the one before it has left."""
    each = replace(asked, scratch=asked.scratch.another("tick"))
    params_read: list[str] = []
    for tick in ticks:
        found = await extract_python(attempt.with_params(tick.params), source, each)
        if source.table_strategy == "append":
            refuse_possible_snapshot(tick, found.params_read or ())
        await gathering.add(found.arrival(source, each), tick)
        each = replace(each, state=found.state, arrived=found.arrived)
        params_read += found.params_read or ()
        if not reads_tick(params_read):
            break
    arrival = gathering.arrival
    if arrival.columns:
        arrival = await arrival.in_scratch(asked.scratch)
    return replace(
        found,
        columns=[*arrival.columns],
        rows=arrival.rows,
        precedence=arrival.precedence,
        parts=arrival.parts,
        params_read=params_read,
    )


def _refuse_other_types(source: Source, kept: Sequence[Column], given: Sequence[Column]) -> None:
    """As when the first strings of a column all happened to be dates, and a later one is not."""
    types = {column.name: column.type for column in kept if not column.provisional}
    for new in given:
        if not (new.provisional or common_type(types.get(new.name, new.type), new.type)):
            holding_both = "numeric" if {types[new.name], new.type} <= NUMBERS else "text"
            raise StepError(
                f"Column {new.name} holds {types[new.name]}, and {source.hook} gave {new.type}. "
                f"Mend the values, or declare `columns: {{{new.name}: {holding_both}}}`."
            )
