"""The settings under which Arrow reads a Parquet file exactly, and in bounded memory."""

from typing import IO, Any

import pyarrow.parquet as pq

from rerail.workers.sources.batches import BATCH_BYTES
from rerail.workers.sources.parquet.int96 import Unit

_INDEX_BYTES = 3  # at most, in a dictionary of ordinary size; a plain value takes more


def opened(stream: IO[bytes], metadata: pq.FileMetaData, int96_unit: Unit) -> pq.ParquetFile:
    """Text that is mostly repeats stays a dictionary, since it may unpack to any size."""
    groups = [metadata.row_group(n) for n in range(metadata.num_row_groups)]
    repetitive = [
        column.path
        for index, column in enumerate(map(metadata.schema.column, range(metadata.num_columns)))
        if column.physical_type == "BYTE_ARRAY"
        and column.path == column.name
        and all(_is_dictionary(group.column(index)) for group in groups)
    ]
    return pq.ParquetFile(
        stream,
        metadata=metadata,
        read_dictionary=repetitive,
        buffer_size=BATCH_BYTES // 16,  # or a whole row group is read at once
        pre_buffer=False,
        coerce_int96_timestamp_unit=int96_unit,
        page_checksum_verification=True,
    )


def _is_dictionary(chunk: Any) -> bool:
    """Writers start with one, and go on with plain values if it fills up: Arrow would keep all."""
    if not chunk.has_dictionary_page:
        return False
    dictionary_bytes = chunk.data_page_offset - chunk.dictionary_page_offset
    return bool(
        chunk.total_uncompressed_size <= 2 * BATCH_BYTES + _INDEX_BYTES * chunk.num_values
        or 2 * dictionary_bytes >= chunk.total_compressed_size
    )
