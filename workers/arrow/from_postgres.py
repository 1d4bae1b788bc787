"""PostgreSQL's rows as Arrow batches: one process saves them to a file, and any may read it."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import BinaryIO, cast

import pyarrow as pa
from pyarrow import csv

from rerail.postgres import Session, quote
from rerail.schemas.tables import Column
from rerail.storage.settings import settings_of
from rerail.workers.arrow.schema import INSTANT, arrow_schema
from rerail.workers.sources.batches import BATCH_BYTES

_PARSING = csv.ParseOptions(newlines_in_values=True, ignore_empty_lines=False)


async def save_rows(
    session: Session, relation: str, columns: Sequence[Column], path: Path
) -> pa.Schema:
    """`relation` may be read twice, so it must give the same rows both times."""
    schema = await arrow_schema(session, relation, columns)
    path.with_suffix(".schema").write_bytes(schema.serialize().to_pybytes())
    async with settings_of(session, {"extra_float_digits": "1"}):  # a server may be set to round
        await session.connection.copy_from_query(
            select_for(schema, relation), output=path, format="csv"
        )
    return schema


def read_rows(path: Path) -> pa.RecordBatchReader:
    """What `save_rows` left there."""
    schema = pa.ipc.read_schema(pa.py_buffer(path.with_suffix(".schema").read_bytes()))

    def batches() -> Iterator[pa.RecordBatch]:
        with path.open("rb") as file:
            while block := _whole_rows(file):
                yield from parse_rows(block, schema).to_batches()

    return pa.RecordBatchReader.from_batches(schema, batches())


def select_for(schema: pa.Schema, relation: str) -> str:
    return f"select {', '.join(map(_selected, schema))} from {relation} r"


def _selected(field: "pa.Field[pa.DataType]") -> str:
    """In a form that does not depend on the server's settings."""
    name = quote(field.name)
    if field.type == INSTANT:
        return f"{name} at time zone 'UTC'"
    return f"encode({name}, 'hex')" if field.type == pa.binary() else name


def _whole_rows(file: BinaryIO) -> bytes:
    """Arrow's own blocks fail on a long row, and can lose a line break at their edge."""
    parts = [file.read(BATCH_BYTES) + file.readline()]
    quotes = parts[0].count(b'"')
    while quotes % 2 and (line := file.readline()):
        parts.append(line)
        quotes += line.count(b'"')
    return b"".join(parts)


def parse_rows(block: bytes, schema: pa.Schema) -> pa.Table:
    """Whole rows of `select_for`, as COPY writes them in CSV."""
    block = b"-\n" + block  # a line to skip: at the very start, U+FEFF would be dropped as a BOM
    table = csv.read_csv(
        cast(BinaryIO, pa.BufferReader(block)),
        csv.ReadOptions(
            column_names=schema.names, skip_rows=1, block_size=len(block) + 1, use_threads=False
        ),
        _PARSING,
        csv.ConvertOptions(
            column_types={field.name: _as_read(field.type) for field in schema},
            null_values=[""],
            true_values=["t"],
            false_values=["f"],
            strings_can_be_null=True,
            quoted_strings_can_be_null=False,
        ),
    )
    for position, field in enumerate(schema):
        if field.type == pa.binary():
            values = [v if v is None else bytes.fromhex(v) for v in table[position].to_pylist()]
            table = table.set_column(position, field, pa.array(values, pa.binary()))
    return table.cast(schema)


def _as_read(type_: pa.DataType) -> pa.DataType:
    """The type that the CSV reader is to give, on the way to this one."""
    if type_ == INSTANT:
        return pa.timestamp("us")
    return pa.string() if type_ == pa.binary() or pa.types.is_decimal256(type_) else type_
