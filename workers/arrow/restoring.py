"""Giving columns that came from Python the types that they had before."""

from collections.abc import Sequence
from dataclasses import replace

from rerail.postgres import quote
from rerail.schemas.tables import Column
from rerail.storage.arrival import Arrival
from rerail.storage.scratch import Scratch
from rerail.workers.sources.rejections import REJECTIONS


async def with_types_restored(arrival: Arrival, sent_as_text: Sequence[Column]) -> Arrival:
    """A text column takes its namesake's type, if that would write every value just as it is."""
    scratch = arrival.scratch
    if scratch is None:
        return arrival
    columns = [await _restored(column, sent_as_text, scratch) for column in arrival.columns]
    return await _retyped(arrival, columns, scratch)


async def with_known_types(arrival: Arrival, known: Sequence[Column]) -> Arrival:
    """A column takes its namesake's type, if every value can go there and come back the same."""
    scratch = arrival.scratch
    if scratch is None:
        return arrival
    settled = {column.name: column for column in known if not column.provisional}
    columns = []
    for new in arrival.columns:
        old, name = settled.get(new.name, new), quote(new.name)
        changed = f"{name}::text::{old.type}::text::{new.type} <> {name}"
        columns.append(old if old.type != new.type and await _never(changed, scratch) else new)
    return await _retyped(arrival, columns, scratch)


async def _retyped(arrival: Arrival, columns: Sequence[Column], scratch: Scratch) -> Arrival:
    changes = [
        f"alter {quote(new.name)} type {new.type} using {quote(new.name)}::text::{new.type}"
        for old, new in zip(arrival.columns, columns, strict=True)
        if new != old
    ]
    if changes:
        await scratch.session.execute(f"alter table {scratch.name} {', '.join(changes)}")
    return replace(arrival, columns=tuple(columns))


async def _restored(column: Column, sent_as_text: Sequence[Column], scratch: Scratch) -> Column:
    if column.type == "text":
        types = (sent.type for sent in sent_as_text if sent.name == column.name)
        for type_ in dict.fromkeys(types):
            if type_ == "text" or await _survives(column.name, type_, scratch):
                return column.model_copy(update={"type": type_})
    return column


async def _survives(column: str, type_: str, scratch: Scratch) -> bool:
    name = quote(column)
    rewritten = f"format('%s', {name}::{type_}) collate \"C\""
    return await _never(f"{rewritten} <> {name}", scratch)


async def _never(condition: str, scratch: Scratch) -> bool:
    try:
        async with scratch.session.savepoint():
            return not await scratch.session.select(
                f"select from {scratch.name} where {condition} limit 1"
            )
    except REJECTIONS:
        return False
