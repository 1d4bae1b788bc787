"""Arrow rows as the CSV that COPY reads."""

from contextlib import suppress

import pyarrow as pa
from pyarrow import csv

from rerail.workers.sources.arrays import has_empty, texts

_ROWS_AT_ONCE = 16384
_BARE = csv.WriteOptions(include_header=False, batch_size=_ROWS_AT_ONCE, quoting_style="none")
_QUOTED = csv.WriteOptions(include_header=False, batch_size=_ROWS_AT_ONCE)


def encoded(rows: pa.RecordBatch) -> bytes:
    """Without quotes where possible: that is quicker to write, and for the server to read."""
    if not _needs_quotes(rows):
        with suppress(pa.ArrowInvalid):  # a value holds a comma, a quote or a line break
            return _written(rows, _BARE)
    return _written(rows, _QUOTED)


def _needs_quotes(rows: pa.RecordBatch) -> bool:
    """Bare, empty text would be NULL, and a line of just `\\.` would end the data."""
    return rows.num_columns == 1 or any(
        has_empty(texts(rows, field.name)) for field in rows.schema if field.type == pa.string()
    )


def _written(rows: pa.RecordBatch, options: csv.WriteOptions) -> bytes:
    sink = pa.BufferOutputStream()
    csv.write_csv(rows, sink, options)
    return sink.getvalue().to_pybytes()
