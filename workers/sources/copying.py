"""Arrow rows into a scratch table: in binary while their values allow that, and then as text."""

from collections.abc import AsyncIterator, Generator, Iterable, Sequence
from typing import NamedTuple

import pyarrow as pa

from rerail.storage.scratch import CopyFormat, Scratch
from rerail.workers.sources import binary_format
from rerail.workers.sources.copy_format import encoded


class Chunk(NamedTuple):
    form: CopyFormat
    data: bytes


def chunks_of(
    batches: Iterable[pa.RecordBatch], types: Sequence[str]
) -> Generator[Chunk, None, None]:
    """Numbers, dates and times must have been checked to fit their types."""
    is_binary = True
    for rows in filter(len, batches):
        if is_binary and (data := binary_format.packed(rows, types)):
            yield Chunk("binary", data)
        else:
            is_binary = False
            yield Chunk("text", encoded(rows))


async def copy_chunks(scratch: Scratch, names: Sequence[str], chunks: AsyncIterator[Chunk]) -> int:
    """In one COPY for each format; the number of rows."""
    chunk, rows = await anext(chunks, None), 0

    async def while_in(form: CopyFormat) -> AsyncIterator[bytes]:
        nonlocal chunk
        if form == "binary":
            yield binary_format.HEADER
        while chunk and chunk.form == form:
            yield chunk.data
            chunk = await anext(chunks, None)
        if form == "binary":
            yield binary_format.TRAILER

    while chunk:
        rows += await scratch.copy(names, while_in(chunk.form), chunk.form)
    return rows
