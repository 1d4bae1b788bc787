"""Parquet, one row group at a time."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import BinaryIO

import pyarrow as pa
import pyarrow.parquet as pq

from rerail.workers.arrow.from_postgres import parse_rows, select_for
from rerail.workers.arrow.schema import arrow_schema
from rerail.workers.exports.contents import JSON_TYPES, Contents
from rerail.workers.exports.sink import Write, sink_to

_ROW_GROUP_BYTES = 32 << 20  # in memory
_ROW_GROUP_ROWS = 120_000  # a group is encoded while the server sends the next
_DICTIONARY_BYTES = 256 << 10  # each group finds out anew that a column has too many values


async def write_parquet(contents: Contents, path: Path) -> int:
    schema = await arrow_schema(contents.session, contents.relation, contents.columns)
    stored = pa.schema(
        field.with_type(pa.json_()) if column.type in JSON_TYPES else field
        for field, column in zip(schema, contents.columns, strict=True)
    )
    async with sink_to(path, partial(_row_groups, schema, stored)) as sink:
        return await sink.copy(contents.session, select_for(schema, contents.relation))


@contextmanager
def _row_groups(read: pa.Schema, stored: pa.Schema, file: BinaryIO) -> Iterator[Write]:
    held: list[pa.Table] = []
    size = 0

    def flush() -> None:
        nonlocal size
        if held:
            writer.write_table(pa.concat_tables(held))
        held.clear()
        size = 0

    def write(rows: bytes) -> None:
        nonlocal size
        held.append(parse_rows(rows, read).cast(stored))
        size += held[-1].get_total_buffer_size()
        if size >= _ROW_GROUP_BYTES or sum(map(len, held)) >= _ROW_GROUP_ROWS:
            flush()

    with pq.ParquetWriter(file, stored, dictionary_pagesize_limit=_DICTIONARY_BYTES) as writer:
        yield write
        flush()
