"""A Parquet file as batches, each column with the type that the file gives it."""

import os
from collections.abc import Iterator, Mapping, Sequence
from typing import IO, Any

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from rerail.schemas.definitions import Source
from rerail.schemas.errors import StepError
from rerail.schemas.tables import MAX_COLUMNS
from rerail.workers.arrow.spelling import Array, Spelled, spell_arrow
from rerail.workers.sources.arrays import Texts, cleaned, first
from rerail.workers.sources.batches import BATCH_BYTES, Batch, Keep, record_batch
from rerail.workers.sources.limits import MAX_ROW_BYTES, check_row_sizes, row_past_limit
from rerail.workers.sources.names import column_names
from rerail.workers.sources.parquet.int96 import exact_unit
from rerail.workers.sources.parquet.opening import opened
from rerail.workers.sources.parquet.stored import as_stored
from rerail.workers.sources.places import Place

_SIGNATURE = b"PAR1"
_SMALLEST_VALUE_BYTES = 8  # once it is text, however well it was packed


def read_parquet(stream: IO[bytes], file: str, source: Source, keep: Keep) -> Iterator[Batch]:
    start = Place(file, 1, "row")
    try:
        metadata = pq.read_metadata(stream)
        headings = metadata.schema.to_arrow_schema().names
        _check_headings(headings, file)
        names = zip(headings, column_names(tuple(headings)), strict=True)
        kept = {heading: name for heading, name in names if keep(name)}
        parquet = opened(stream, metadata, exact_unit(stream, metadata, kept, start))
        for rows in _row_batches(parquet, list(kept), start):
            yield _batch(rows, kept, start, source)
            start = start.at(start.line + len(rows))
    except (pa.ArrowException, OSError) as error:
        cause = " ".join(str(error).split()).rstrip(".")
        advice = "Write it again." if _has_its_end(stream) else "Is the file complete?"
        raise start.error(f"the Parquet cannot be read: {cause}. {advice}") from None


def _has_its_end(stream: IO[bytes]) -> bool:
    stream.seek(-len(_SIGNATURE), os.SEEK_END)
    return stream.read() == _SIGNATURE


def _check_headings(headings: Sequence[str], file: str) -> None:
    if len(headings) > MAX_COLUMNS:
        raise StepError(f"{file}: {len(headings):,} columns are past the limit of {MAX_COLUMNS:,}.")
    if len(set(headings)) < len(headings):
        raise StepError(f"{file}: two columns have the same name. Rename one.")


def _row_batches(
    parquet: pq.ParquetFile, headings: list[str], start: Place
) -> Iterator[pa.RecordBatch]:
    yield pa.RecordBatch.from_pylist([], parquet.schema_arrow).select(headings)
    for index in range(parquet.num_row_groups):
        group = parquet.metadata.row_group(index)
        row_bytes = group.total_byte_size // max(group.num_rows, 1)
        if row_bytes > MAX_ROW_BYTES:
            raise row_past_limit(start)
        size = _rows_at_once(row_bytes + _SMALLEST_VALUE_BYTES * group.num_columns)
        for rows in parquet.iter_batches(size, [index], headings, use_threads=False):
            step = _rows_at_once(sum(map(_longest_repeat, rows.columns)))
            yield from (rows[row : row + step] for row in range(0, len(rows), step))
        start = start.at(start.line + group.num_rows)


def _rows_at_once(row_bytes: int) -> int:
    return max(1, BATCH_BYTES // max(row_bytes, 1))


def _longest_repeat(values: Any) -> int:
    if not pa.types.is_dictionary(values.type) or pa.types.is_primitive(values.type.value_type):
        return 0
    return int(pc.max(pc.binary_length(values.dictionary)).as_py() or 0)


def _batch(rows: pa.RecordBatch, names: Mapping[str, str], start: Place, source: Source) -> Batch:
    columns: dict[str, Array] = {}
    types = {}
    for heading, name in names.items():
        values = rows.column(heading)
        is_dated = pa.types.is_timestamp(values.type) or pa.types.is_date(values.type)
        if pa.types.is_temporal(values.type) and source.columns.get(name) == "text":
            values = values.cast(pa.string())  # with any nanoseconds
        if not source.nulls and (stored := as_stored(values)) is not None:
            columns[name], spelled = stored, spell_arrow(values[:0])
        else:
            spelled = _spelled(values, start, name)
            if is_dated:
                _refuse_far_times(spelled.texts, start, name)
            columns[name] = cleaned(spelled.texts, source)
        if spelled.types:
            types[name] = min(spelled.types)
    batch = Batch(record_batch(columns, len(rows)), start.below, types=types)
    check_row_sizes(batch)
    return batch


def _spelled(values: Array, start: Place, name: str) -> Spelled:
    if isinstance(values, pa.DictionaryArray):
        values = values.dictionary_decode()
    try:
        return spell_arrow(values)
    except (ValueError, TypeError, OverflowError, KeyError) as error:
        if len(values) <= 1:
            raise start.error(_advised(error, values, name), column=name) from None
        half = len(values) // 2  # the half that holds the value raises
        _spelled(values[:half], start, name)
        _spelled(values[half:], start.below(half), name)
        raise


def _advised(error: Exception, values: Array, name: str) -> str:
    cause = str(error.args[0] if error.args else error).partition(". ")[0].rstrip(".")
    if pa.types.is_temporal(values.type):
        return f"{cause}. Round it, or declare `columns: {{{name}: text}}`."
    return f"{cause}. Convert it, or set `exclude_columns: [{name}]`."


def _refuse_far_times(texts: Texts, start: Place, name: str) -> None:
    """Arrow writes them with a minus, or as "<value out of range>"."""
    is_far = pc.or_(pc.less(texts, pa.scalar("0001")), pc.greater(texts, pa.scalar(":")))
    if (row := first(is_far)) is not None:
        raise start.below(row).error(
            f"the year is not from 1 to 32767. Mend it, or set `exclude_columns: [{name}]`.",
            column=name,
        )
