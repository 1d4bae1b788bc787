"""Matching arriving rows with a table's, by key."""

from contextlib import AbstractAsyncContextManager, nullcontext

from rerail.postgres import column_list, quote
from rerail.schemas.errors import StepError
from rerail.schemas.executions import RowCounts
from rerail.schemas.tables import Layout
from rerail.storage import datasets, files
from rerail.storage.arrival import Arrival
from rerail.storage.columns import converted, row_text
from rerail.storage.settings import settings_of
from rerail.storage.table import SMALL, Table
from rerail.storage.tags import FILE, LOAD, RANK
from rerail.workers.writes.bad_keys import BadKeys
from rerail.workers.writes.flags import is_flagged
from rerail.workers.writes.keys import key_text, same_key, text_in_layout, two_rows_error
from rerail.workers.writes.writing import Writing

# The planner would scan the whole table for as little as a twentieth of its keys. Looking them up
# in order is quicker until they are a good part of it.
_LOOK_UP_BELOW = 1 / 3
_BY_INDEX = {"enable_hashjoin": "off", "enable_mergejoin": "off"}


async def merge(table: Table, arrival: Arrival, how: Writing) -> RowCounts:
    session, key = table.session, column_list(table.layout.key)
    await session.execute(
        f"set local default_statistics_target = 10; analyze {arrival.relation} ({key})"
    )
    rows, missing = in_layout(table, arrival), 0
    if not how.contract.history and how.contract.follows == "inserts" and how.contract.shape.inputs:
        await _refuse_second_rows(table, rows, how)
    if at_stake := how.own_rows if how.settings.delete_missing else arrival.withdrawn:
        complete = f"select from {arrival.all_keys or rows} arriving"
        is_missing = f"{at_stake} and not exists ({complete} where {same_key(table.layout.key)})"
        if arrival.bad_keys and how.contract.history:  # a derived table equals its rebuild
            bad_keys = BadKeys(table, table.layout.key, arrival.bad_keys)
            is_missing += f" and {bad_keys.lack_it}"
            await bad_keys.refuse_doubt(f"select from {table.name} heap where {is_missing}")
        missing = await table.take_out(is_missing)
    async with looking_up(table, arrival.rows):
        rows = f"({rows} order by {key})" if _are_few(table, arrival.rows) else rows
        counts = await _apply(table, rows, arrival, how)
        if how.notes_repeats and counts.inserted + counts.updated < arrival.rows:
            await note_repeats(table, rows, how)
    return counts.model_copy(update={"deleted": counts.deleted + missing})


def _are_few(table: Table, keys: int) -> bool:
    return SMALL < keys < table.rows * _LOOK_UP_BELOW


def looking_up(table: Table, keys: int) -> AbstractAsyncContextManager[None]:
    """Has joins find that many keys of the table by its index, if that is quicker."""
    return settings_of(table.session, _BY_INDEX) if _are_few(table, keys) else nullcontext()


async def _apply(table: Table, rows: str, arrival: Arrival, how: Writing) -> RowCounts:
    """Take out the rows that differ or are flagged, then put in those whose key is not there."""
    layout, settings = table.layout, how.settings
    applies = has_key = same_key(layout.key)
    is_live, deleted = "true", 0
    if settings.latest_by and (how.contract.history or not settings.delete_missing):
        # A row that arrives late loses, just as it would have in one batch with the newer one.
        kept, new = (f"{side}.{quote(settings.latest_by)}" for side in ("heap", "arriving"))
        applies += f" and ({kept} is null or {kept} <= {new} or {arrival.withdrawn or 'false'})"
    if settings.deleted_when:
        flagged = is_flagged(layout.columns, how.settings, "arriving")
        deleted = await table.take_out(f"{applies} and {flagged}", using=f"{rows} arriving")
        is_live = f"not {flagged}"
        if tombstones := how.tombstones(table, layout.columns):
            await tombstones.add(rows, flagged)
            is_live += f" and not {tombstones.outrank('arriving')}"
    is_outdated = f"({differs(layout)} or {arrival.rewritten or 'false'})"
    updated = await table.take_out(f"{applies} and {is_outdated}", using=f"{rows} arriving")
    is_absent = f"not exists (select from {table.name} heap where {has_key})"
    written = await table.put_in(rows, layout.columns, f"{is_live} and {is_absent}", arrival.tags)
    return RowCounts(inserted=written - updated, updated=updated, deleted=deleted)


async def note_repeats(table: Table, rows: str, how: Writing) -> None:
    """Of the arriving rows that tie with an earlier row or tombstone, and left it as it was."""
    number = files.number_of_row(await files.unnumbered_loads(table))

    def pairs(earlier: str, condition: str) -> str:
        return (
            f"select arriving.{FILE}, {number} from {rows} arriving join {earlier} heap"
            f" on {condition} where heap.{LOAD} <> {table.serial} and arriving.{FILE} <> {number}"
        )

    selects = [pairs(table.name, f"{same_key(table.layout.key)} and {how.ties()}")]
    if tombstones := how.tombstones(table, table.layout.columns):
        selects.append(pairs(tombstones.standing, tombstones.ties("heap", "arriving")))
    await files.note_repeats(table, " union all ".join(selects))


async def _refuse_second_rows(table: Table, rows: str, how: Writing) -> None:
    """A rebuild reads all rows at once, and so cannot let the later of two win."""
    key, latest_by = table.layout.key, how.settings.latest_by
    clash = f"{same_key(key)} and {differs(table.layout)} and {how.ties()}"
    for (value,) in await table.session.select(
        f"select {key_text(key, 'heap')} from {rows} arriving"
        f" join {table.name} heap on {clash} limit 1"
    ):
        later_wins = " To let the later run win, give the table `history: true`."
        raise two_rows_error(key, value, latest_by, later_wins)


def differs(layout: Layout) -> str:
    """A condition on `heap` and `arriving`. Byte for byte, since not every type has an equality."""
    sides = (f"row({column_list(layout.names, side)})::record" for side in ("heap", "arriving"))
    return " *<> ".join(sides)


def unseen(table: Table, arrival: Arrival) -> str:
    """A condition on `arriving`: the table does not have this version of the row."""
    if (overlap := arrival.overlap) is None:
        return "true"
    text, cursor = row_text(table.layout.names, "heap"), quote(overlap.cursor)
    same_version = (
        f"{text} = {text_in_layout(table.layout, arrival, 'arriving')}"
        f" or heap.{LOAD} < {overlap.comparable_from}"
        f" and heap.{cursor} is not distinct from arriving.{cursor}"
    )
    has_key = same_key(overlap.key)
    return f"not exists (select from {table.name} heap where {has_key} and ({same_version}))"


async def refuse_keys_of_others(table: Table, arrival: Arrival, how: Writing) -> None:
    """In a store, a key belongs to the analysis that wrote it."""
    key = how.key
    for value, load in await table.session.select(
        f"select {key_text(key, 'heap')}, heap.{LOAD}"
        f" from {in_layout(table, arrival)} arriving join {table.name} heap on {same_key(key)}"
        f" where not ({how.own_rows}) limit 1"
    ):
        writer, store = await datasets.writer(table.session, load), how.table
        owner = writer and how.catalog.name_of(writer)
        if_gone = f" If that analysis is gone: rerail rebuild {how.as_typed}" if owner else ""
        raise StepError(
            f"The key ({', '.join(key)}) = ({value}) of {store} belongs to "
            f"{owner or 'another analysis'}, so {how.stage} cannot write it. Add a column to the "
            f"key that tells them apart.{if_gone}"
        )


def in_layout(table: Table, arrival: Arrival) -> str:
    """Of rows that are in a scratch table."""
    values = converted(table.layout, arrival.columns, "given", FILE, RANK)
    return f"(select {values} from {arrival.relation} given)"
