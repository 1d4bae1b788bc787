"""Reads a server's or a hook's values as their declared types, or fails if one loses something."""

from collections.abc import AsyncIterator, Collection, Sequence
from contextlib import asynccontextmanager

import asyncpg

from rerail.postgres import describe_error, literal, quote
from rerail.schemas.errors import StepError
from rerail.schemas.tables import Column
from rerail.storage.scratch import Scratch
from rerail.storage.survival import first_value, loss_in_reading
from rerail.workers.sources.bad_rows.rejects import Rejects
from rerail.workers.sources.places import shown
from rerail.workers.sources.rejections import REJECTIONS

_FIX = "another type under `columns`"


@asynccontextmanager
async def filling(
    scratch: Scratch, columns: Sequence[Column], converted: Collection[str], rejects: Rejects | None
) -> AsyncIterator[None]:
    """Create the table for the block to fill. `converted` columns get another type's values.

    COPY would round those, so they arrive as text wherever it could. With `rejects`, all of them
    do, and the rows that do not fit are set aside.
    """
    losses = {
        column: loss or "false"
        for column in columns
        if column.name in converted
        and (
            (loss := await loss_in_reading(scratch.session, quote(column.name), column.type))
            or rejects
        )
    }
    await scratch.create(
        [Column(name=it.name, type="text") if it in losses else it for it in columns]
    )
    yield
    for column, loss in losses.items():
        if rejects:
            await rejects.take(scratch.name, columns, await _misfits(scratch, column, loss))
        else:
            await _refuse_loss(scratch, column, loss)
    try:
        await scratch.retype([*losses])
    except REJECTIONS as error:  # a value is not of its type at all
        raise refusal(" or ".join(column.name for column in losses), error) from None


def refusal(
    column: str | None, error: asyncpg.PostgresError, advice: str | None = None
) -> StepError:
    return StepError(
        f"{f'Column {column}' if column else 'A column'} cannot hold a value: "
        f"{describe_error(error)}. {advice or f'Declare {_FIX}.'}"
    )


def loss_error(column: Column, value: str) -> StepError:
    return StepError(
        f"Column {column.name}: {shown(value)} would not survive as {column.type}. Round or "
        f"convert it in the source's SQL or code, or declare {_FIX}."
    )


async def _misfits(scratch: Scratch, column: Column, loss: str) -> str:
    """A SELECT of the rows whose text the type refuses or changes, each with the reason."""
    name, session = quote(column.name), scratch.session
    try:
        async with session.savepoint():
            await session.execute(
                f"select count({name}::{column.type}), count({loss}) from {scratch.name}"
            )
        is_unfit = loss
    except REJECTIONS:  # then each value has to be tried alone, which is far slower
        body = (
            f"begin perform {name}::{column.type}; return {loss};"
            " exception when data_exception or integrity_constraint_violation"
            " or program_limit_exceeded or syntax_error then return true; end"
        )
        await session.execute(
            "drop function if exists pg_temp.is_unfit;"
            f"create function pg_temp.is_unfit({name} text) returns boolean"
            f" strict language plpgsql as {literal(body)}"
        )
        is_unfit = f"pg_temp.is_unfit({name})"
    before, after = literal(f"Column {column.name}: "), literal(f" does not fit {column.type}.")
    reason = f"{before} || to_json(left({name}, 60)) || {after}"
    return f"select ctid, {reason} from {scratch.name} where {is_unfit}"


async def _refuse_loss(scratch: Scratch, column: Column, loss: str) -> None:
    try:
        lost = await first_value(scratch.session, scratch.name, column.name, loss)
    except REJECTIONS as error:
        raise refusal(column.name, error) from None
    if lost is not None:
        raise loss_error(column, lost)
