"""Whole records as columns of text. Only an empty field without quotes is NULL."""

from functools import lru_cache

import pyarrow as pa
from pyarrow import csv

# Arrow hands every text to another thread, which takes longer than splitting a short one.
_SHORT_BYTES = 1 << 13


@lru_cache(maxsize=16)  # the files of one source mostly share a header
def text_schema(names: tuple[str, ...]) -> pa.Schema:
    return pa.schema([(name, pa.string()) for name in names])


def split_fields(records: bytes, delimiter: str, schema: pa.Schema) -> pa.RecordBatch:
    """Empty lines are left out. Raises ValueError for a record with too few or too many fields."""
    is_simple = len(records) < _SHORT_BYTES and b'"' not in records
    return (by_python if is_simple else by_arrow)(records, delimiter, schema)


def by_python(records: bytes, delimiter: str, schema: pa.Schema) -> pa.RecordBatch:
    """For records without quotes."""
    separator = delimiter.encode()
    rows = [line.split(separator) for line in records.splitlines() if line]
    columns = [
        pa.array([field or None for field in fields], pa.string())
        for _, *fields in zip(schema.names, *rows, strict=True)
    ]
    return pa.record_batch(columns, schema=schema)


def by_arrow(records: bytes, delimiter: str, schema: pa.Schema) -> pa.RecordBatch:
    # Arrow would drop a leading BOM from the first value, and refuses an empty text.
    records = b"\n" + records
    table = csv.read_csv(
        pa.BufferReader(records),
        csv.ReadOptions(use_threads=False, block_size=len(records) + 1, column_names=schema.names),
        csv.ParseOptions(delimiter=delimiter, newlines_in_values=b'"' in records),
        csv.ConvertOptions(
            column_types=schema,
            check_utf8=False,
            null_values=[""],
            strings_can_be_null=True,
            quoted_strings_can_be_null=False,
        ),
    )
    parsed = table.to_batches()
    return parsed[0] if parsed else pa.RecordBatch.from_pylist([], schema)
