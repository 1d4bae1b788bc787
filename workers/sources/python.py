"""A Python source, from its hook to rows in a scratch table."""

from rerail.schemas.definitions import Source
from rerail.workers.arrow.restoring import with_known_types
from rerail.workers.hooks.calls import call_source
from rerail.workers.runtime.context import Attempt
from rerail.workers.sources.arrived import Arrived
from rerail.workers.sources.declared import declared_types
from rerail.workers.sources.extraction import Asked, Extraction


async def extract_python(attempt: Attempt, source: Source, asked: Asked) -> Extraction:
    declared = await declared_types(source.columns, asked.scratch)
    arrival, state, kinds = await call_source(attempt, source, asked, declared)
    last = asked.arrived or Arrived()
    last.check_swap(f"What {source.hook} gave", source, asked.known, kinds)
    known = [column for column in asked.known if column.name not in declared]
    async with asked.scratch.reading_portable_text():
        arrival = await with_known_types(arrival, known)
    # A layout leaves no rows, so the hook must count none as loaded.
    return Extraction(
        list(arrival.columns),
        arrival.rows,
        state={} if asked.only_columns else state,
        arrived=last.followed_by(asked.known, kinds),
    )
