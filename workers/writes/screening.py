"""Decides which of the arriving columns and rows are to be written at all."""

from collections.abc import Sequence
from dataclasses import replace

from rerail.postgres import Session, quote
from rerail.schemas.errors import StepError
from rerail.schemas.tables import Column, Layout
from rerail.storage.arrival import Arrival
from rerail.storage.columns import converted, row_text
from rerail.storage.scratch import Scratch
from rerail.workers.writes.keys import one_row_per_key, refuse_ties
from rerail.workers.writes.scd2.versioning import check_arriving
from rerail.workers.writes.writing import Slice, Writing


async def screened(
    arrival: Arrival, kept: tuple[Column, ...], how: Writing, scratch: Scratch
) -> Arrival:
    session, scratch = scratch.session, arrival.scratch or scratch
    if not arrival.columns:  # a hook gave no rows, and so no columns either
        if not kept:
            return Arrival("(select limit 0)", ())
        arrival = Arrival(f"(select {converted(Layout(columns=kept), (), '')} limit 0)", kept)
    if kept and not how.is_asked and how.settings.new_columns != "add":
        arrival = await _without_new_columns(session, arrival, kept, how)
    if how.write == "layout":
        await arrival.discard(session, "true")
    if how.slice or how.key or how.keeps_equal_rows:
        arrival = await arrival.in_scratch(scratch)
    if how.slice:
        await keep_within(session, arrival, how.slice)
    if how.is_versioned:
        check_arriving(how.settings, arrival.columns)
        await refuse_ties(session, arrival, how.key, how.settings.latest_by)
    elif how.key:
        await one_row_per_key(scratch, arrival, how.key, how.settings.latest_by)
    return arrival


async def _without_new_columns(
    session: Session, arrival: Arrival, kept: Sequence[Column], how: Writing
) -> Arrival:
    known = {*(column.name for column in kept), *arrival.declared}
    new = [column.name for column in arrival.columns if column.name not in known]
    if new and how.settings.new_columns == "fail":
        raise StepError(
            f"New columns: {', '.join(new)}. Set `new_columns` to add or ignore, or rebuild it."
        )
    if new and arrival.scratch:
        drops = ", ".join(f"drop {quote(name)}" for name in new)
        await session.execute(f"alter table {arrival.relation} {drops}")
    return replace(arrival, columns=tuple(c for c in arrival.columns if c.name in known))


async def keep_within(session: Session, arrival: Arrival, part: Slice) -> None:
    """An input that is read whole, as in a left join, can give rows of other groups too."""
    beyond = " and ".join(
        f"not {condition}" if condition.startswith("exists") else f"{condition} is not true"
        for condition in part.conditions(arrival.columns)
    )
    if part.outside is None:
        await arrival.discard(session, beyond)
        return
    text = row_text([column.name for column in arrival.columns], "heap")
    select = f"select left({text}, 200) from {arrival.relation} heap where {beyond} limit 1"
    for (row,) in await session.select(select):
        raise StepError(f"A row {part.outside}", rows=[row])
