"""Leaves one row for each key among the arriving rows, or says why it cannot."""

from collections.abc import Sequence

import asyncpg

from rerail.postgres import Session, column_list, quote
from rerail.schemas.errors import StepError
from rerail.schemas.tables import Layout
from rerail.storage.arrival import Arrival
from rerail.storage.columns import converted, require, row_text
from rerail.storage.rows import writer_of_row
from rerail.storage.scratch import Scratch
from rerail.storage.table import Table
from rerail.storage.tags import FILE, LOAD


def text_in_layout(layout: Layout, arrival: Arrival, of: str) -> str:
    """What `row_text` would be for an arriving row, once it was in the table."""
    return f"(select row(it.*)::text from (select {converted(layout, arrival.columns, of)}) it)"


def same_key(key: Sequence[str]) -> str:
    return " and ".join(f"heap.{name} = arriving.{name}" for name in map(quote, key))


def key_text(key: tuple[str, ...], of: str) -> str:
    values = ", ".join(f"coalesce({of}.{quote(name)}::text, 'NULL')" for name in key)
    return f"concat_ws(', ', {values})"


async def one_row_per_key(
    scratch: Scratch, arrival: Arrival, key: tuple[str, ...], latest_by: str | None
) -> None:
    session = scratch.session
    require("key", key, arrival.columns)
    require("latest_by", [latest_by] if latest_by else [], arrival.columns)
    await _refuse_null_keys(session, scratch.name, key)
    try:
        async with session.savepoint():  # the quickest proof that there is nothing to do
            await scratch.index_uniquely(key)
    except asyncpg.UniqueViolationError:
        names = [it.name for it in arrival.columns]
        losers = await _losers(session, scratch.name, names, key, latest_by, arrival.precedence)
        arrival.rows -= await session.execute(
            f"delete from {scratch.name} where ctid in ({losers})"
        )


async def refuse_ties(
    session: Session, arrival: Arrival, key: tuple[str, ...], latest_by: str | None
) -> None:
    """For scd2, which keeps all rows of a key, and so has to know their order."""
    await _refuse_null_keys(session, arrival.relation, key)
    rows, time = f"{arrival.relation} arriving", [*filter(None, [latest_by])]
    for name in time:
        select = f"select {key_text(key, 'arriving')} from {rows} where {quote(name)} is null"
        for (value,) in await session.select(f"{select} limit 1"):
            raise StepError(
                f"A row of the key ({', '.join(key)}) = ({value}) has NULL in {name}, its "
                "`latest_by`, so its version would have no time."
            )
    place = column_list([*key, *time, FILE])
    text = row_text([it.name for it in arrival.columns], "arriving")
    for (value,) in await session.select(
        f"select {key_text(key, 'arriving')} from {rows} where ({place}) in ("
        f" select {place} from {rows} group by {place} having count(*) > 1"
        f") group by {place} having min({text}) <> max({text}) order by {place} limit 1"
    ):
        raise two_rows_error(key, value, latest_by)


async def superseded(table: Table, key: tuple[str, ...], latest_by: str | None) -> str:
    """A condition on `heap`, for the rows that a merge by this key would have replaced."""
    session, names = table.session, table.layout.names
    await _refuse_null_keys(session, table.name, key)
    # A key is one writer's.
    losers = await _losers(
        session, table.name, names, key, latest_by, LOAD, also_by=writer_of_row()
    )
    return f"heap.ctid in ({losers})"


async def _refuse_null_keys(session: Session, relation: str, key: tuple[str, ...]) -> None:
    if found := await session.select(
        f"select {key_text(key, 'arriving')} from {relation} arriving"
        f" where num_nulls({column_list(key)}) > 0 limit 1"
    ):
        raise StepError(f"A row has NULL in its key: ({', '.join(key)}) = ({found[0][0]}).")


async def _losers(
    session: Session,
    relation: str,
    names: list[str],
    key: tuple[str, ...],
    latest_by: str | None,
    arrival: str | None,
    also_by: str = "0",
) -> str:
    """A SELECT of the `ctid` of all but one row of each key. The later `arrival` wins a tie."""
    columns = column_list(key)
    ranking = [f"{quote(latest_by)} desc nulls last"] if latest_by else []
    ranking += [f"{arrival} desc"] if arrival else []
    order = f"order by {', '.join(ranking)}" if ranking else ""
    window = f"(partition by {columns}, {also_by} {order})"
    if found := await session.select(
        f"select {key_text(key, 'ranked')} from ("
        f" select {columns}, {also_by} as _rerail_group,"
        f" {row_text(names, 'arriving')} as _rerail_text,"
        f" rank() over {window} as _rerail_rank from {relation} arriving"
        f") ranked where _rerail_rank = 1 group by {columns}, _rerail_group"
        f" having min(_rerail_text) <> max(_rerail_text) order by {columns} limit 1"
    ):
        raise two_rows_error(key, found[0][0], latest_by)
    ranked = f"select ctid, row_number() over {window} from {relation}"
    return f"select ctid from ({ranked}) ranked where row_number > 1"


def two_rows_error(
    key: tuple[str, ...], value: str, latest_by: str | None, more: str = ""
) -> StepError:
    fix = (
        f"They have the same {latest_by} too; remove one."
        if latest_by
        else "Remove one, or name the column that picks the winner in `latest_by`."
    )
    return StepError(f"Two different rows have the key ({', '.join(key)}) = ({value}). {fix}{more}")
