"""Finding the value that PostgreSQL refused.

The server's own account counts lines of what was sent, not of the file, and is worded in the
server's language. So the rows are sent again, in halves, until one value is left.
"""

from collections.abc import AsyncIterator

import asyncpg
import pyarrow as pa

from rerail.schemas.errors import StepError
from rerail.storage.scratch import Scratch
from rerail.workers.sources.batches import Batch
from rerail.workers.sources.copy_format import encoded
from rerail.workers.sources.places import Cell, shortened

REJECTIONS = (
    asyncpg.DataError,
    asyncpg.IntegrityConstraintViolationError,  # from a domain
    asyncpg.ProgramLimitExceededError,
    asyncpg.PostgresSyntaxError,  # from types with a grammar, such as tsquery
)

_REASON_CHARACTERS = 160


async def raise_if_rejected(batch: Batch, rows: pa.RecordBatch, scratch: Scratch) -> None:
    """`rows` are those of the batch, converted for the scratch table."""
    reason = await _refusal(rows, scratch)
    if reason is None:
        return
    start, stop = 0, len(rows)
    while stop - start > 1:
        middle = (start + stop) // 2
        if await _refusal(rows[start:middle], scratch):
            stop = middle
        else:
            start = middle
    for name in batch.rows.schema.names:
        if name in rows.schema.names and await _refusal(rows[start:stop].select([name]), scratch):
            cell = batch.cell(name, start)
            refuse_nul(cell)
            raise rejection_error(cell, reason)
    raise batch.place(start).error(
        f"PostgreSQL refuses the row: {reason}. List some columns under `exclude_columns`."
    )


def rejection_error(cell: Cell, reason: str) -> StepError:
    return cell.error(
        f"is refused by PostgreSQL: {reason}. "
        f"Mend it, or declare `columns: {{{cell.column}: text}}`."
    )


def refuse_nul(cell: Cell) -> None:
    if "\0" in cell.value:
        raise cell.error(
            "holds a NUL, which PostgreSQL cannot store. "
            f"Mend it, or set `exclude_columns: [{cell.column}]`."
        )


async def copy_accepted(rows: pa.RecordBatch, scratch: Scratch, start: int = 0) -> dict[int, str]:
    """Add the rows that PostgreSQL takes. For each of the others, the reason."""
    if not len(rows) or (reason := await _refusal(rows, scratch)) is None:
        return {}
    if len(rows) == 1:
        return {start: f"PostgreSQL refused the row: {reason}."}
    half = len(rows) // 2
    refused = await copy_accepted(rows[:half], scratch, start)
    return refused | await copy_accepted(rows[half:], scratch, start + half)


async def _refusal(rows: pa.RecordBatch, scratch: Scratch) -> str | None:
    async def chunks() -> AsyncIterator[bytes]:
        yield encoded(rows)

    try:
        async with scratch.session.savepoint():
            await scratch.copy(rows.schema.names, chunks())
    except REJECTIONS as error:
        return shortened(" ".join(error.args[0].split()), _REASON_CHARACTERS)
    return None
