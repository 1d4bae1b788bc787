"""Giving columns that came from Python the types that they had before."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import replace
from functools import partial

from rerail.postgres import quote
from rerail.schemas.tables import Column
from rerail.storage.arrival import Arrival
from rerail.storage.columns import common_type
from rerail.storage.scratch import Scratch
from rerail.storage.survival import first_value, lost_in_change
from rerail.workers.arrow.spelling import FLOATS
from rerail.workers.sources.rejections import REJECTIONS


async def with_types_restored(arrival: Arrival, sent_as_text: Sequence[Column]) -> Arrival:
    """A text column takes its namesake's type, if that would write every value just as it is."""
    scratch = arrival.scratch
    if scratch is None:
        return arrival
    columns = [await _restored(column, sent_as_text, scratch) for column in arrival.columns]
    return await _retyped(arrival, columns, scratch)


async def with_known_types(arrival: Arrival, known: Sequence[Column]) -> Arrival:
    """A column takes its namesake's type, if every value can go there and come back the same.

    Fractions that come to a column of integers are `numeric`, which holds both.
    """
    scratch = arrival.scratch
    if scratch is None:
        return arrival
    settled = {column.name: column for column in known if not column.provisional}
    columns = []
    for new in arrival.columns:
        old = settled.get(new.name, new)
        lost = partial(lost_in_change, scratch.session, scratch.name, new, old.type)
        if old.type != new.type and await _finds_none(lost, scratch):
            columns.append(old)
        elif new.type in FLOATS and common_type(old.type, "numeric") == "numeric":
            columns.append(Column(name=new.name, type="numeric"))
        else:
            columns.append(new)
    return await _retyped(arrival, columns, scratch)


async def _retyped(arrival: Arrival, columns: Sequence[Column], scratch: Scratch) -> Arrival:
    pairs = zip(arrival.columns, columns, strict=True)
    await scratch.retype([new for old, new in pairs if new != old])
    return replace(arrival, columns=tuple(columns))


async def _restored(column: Column, sent_as_text: Sequence[Column], scratch: Scratch) -> Column:
    if column.type == "text":
        types = (sent.type for sent in sent_as_text if sent.name == column.name)
        for type_ in dict.fromkeys(types):
            if type_ == "text" or await _is_written_alike(column.name, type_, scratch):
                return column.model_copy(update={"type": type_})
    return column


async def _is_written_alike(column: str, type_: str, scratch: Scratch) -> bool:
    name = quote(column)
    differs = f"format('%s', {name}::{type_}) collate \"C\" <> {name}"
    differing = partial(first_value, scratch.session, scratch.name, column, differs)
    return await _finds_none(differing, scratch)


async def _finds_none(search: Callable[[], Awaitable[str | None]], scratch: Scratch) -> bool:
    try:
        async with scratch.session.savepoint():
            return await search() is None
    except REJECTIONS:
        return False
