"""Rows from one server's COPY straight into the other's."""

import asyncio
import re
from collections.abc import AsyncGenerator, Sequence
from contextlib import aclosing, nullcontext

from rerail.storage.scratch import CopyFormat, Scratch
from rerail.workers.sources.bad_rows.rejects import Rejects
from rerail.workers.sources.lossless import filling, refusal
from rerail.workers.sources.postgres.remote import Remote
from rerail.workers.sources.postgres.types import Fetched
from rerail.workers.sources.rejections import REJECTIONS

_CHUNKS_AHEAD = 4


async def transfer(
    remote: Remote,
    fetched: Sequence[Fetched],
    rows: str,
    into: Scratch,
    rejects: Rejects | None = None,
) -> int:
    """Create the scratch table and fill it. `rows` is what follows FROM."""
    columns = [each.column for each in fetched]
    select = f"select {', '.join(each.expression for each in fetched)} from {rows}"
    converted = [each.column.name for each in fetched if not each.is_exact]
    form: CopyFormat = "text" if converted else "binary"
    try:
        async with (
            into.reading_portable_text() if converted else nullcontext(),
            filling(into, columns, converted, rejects),
            aclosing(_chunks(remote, select, form)) as chunks,
        ):
            return await into.copy([column.name for column in columns], chunks, form)
    except REJECTIONS as error:
        place = re.search(r"\bcolumn (.+?): ", getattr(error, "context", None) or "")
        raise refusal(place[1] if place else None, error) from None


async def _chunks(remote: Remote, select: str, form: CopyFormat) -> AsyncGenerator[bytes, None]:
    waiting = asyncio.Queue[bytes | None](_CHUNKS_AHEAD)

    async def fetch() -> Exception | None:
        failure = None
        try:
            await remote.copy(select, form, waiting.put)
        except Exception as error:
            failure = error
        await waiting.put(None)
        return failure

    fetching = asyncio.create_task(fetch())
    try:
        while (chunk := await waiting.get()) is not None:
            yield chunk
        if failure := await fetching:
            raise failure
    finally:
        fetching.cancel()
        await asyncio.wait([fetching])
