"""The limit on the size of a row."""

from functools import reduce
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from rerail.schemas.errors import StepError
from rerail.workers.sources.arrays import first, texts
from rerail.workers.sources.batches import Batch
from rerail.workers.sources.places import Place

MAX_ROW_BYTES = 64 << 20


def row_past_limit(place: Place, advice: str = "") -> StepError:
    return place.error(f"the row is past the limit of {MAX_ROW_BYTES >> 20} MB.{advice}")


def check_row_sizes(batch: Batch) -> None:
    """For formats in which a row's size shows only once it is unpacked."""
    if batch.rows.get_total_buffer_size() > MAX_ROW_BYTES:
        columns: Any = (texts(batch.rows, name) for name in batch.rows.schema.names)
        sizes = reduce(pc.add, (pc.binary_length(values).fill_null(0) for values in columns))
        if (row := first(pc.greater(sizes, pa.scalar(MAX_ROW_BYTES)))) is not None:
            raise row_past_limit(batch.place(row))
