"""Spark's and Hive's timestamps. Arrow reads them as nanoseconds, or as microseconds.

As nanoseconds, those outside 1677 to 2262 wrap around. As microseconds, finer ones are cut.
"""

from bisect import bisect_left
from collections.abc import Collection, Iterator
from typing import IO, Any, Literal

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from rerail.workers.sources.names import plain_name
from rerail.workers.sources.places import Place

Unit = Literal["us", "ns"]


def exact_unit(
    stream: IO[bytes], metadata: pq.FileMetaData, kept: Collection[str], start: Place
) -> Unit:
    """`kept` are the headings of the columns that are loaded."""

    def batches(unit: Unit) -> Iterator[pa.RecordBatch]:
        file = pq.ParquetFile(
            stream, metadata=metadata, pre_buffer=False, coerce_int96_timestamp_unit=unit
        )
        return iter(file.iter_batches(columns=headings, use_threads=False))

    columns = map(metadata.schema.column, range(metadata.num_columns))
    paths = [column.path for column in columns if column.physical_type == "INT96"]
    headings = [it for it in kept if any(f"{path}.".startswith(f"{it}.") for path in paths)]
    if not headings:
        return "ns"
    wraps, cut = False, None
    for fine, coarse in zip(batches("ns"), batches("us"), strict=True):
        for heading in headings:
            wraps |= any(map(_is_far, _times(coarse.column(heading))))
            if not cut and _is_cut(fine.column(heading), coarse.column(heading)):
                cut = start.below(_first_cut(fine.column(heading), coarse.column(heading))), heading
        start = start.below(len(fine))
    if wraps and cut:
        raise cut[0].error(
            "PostgreSQL keeps whole microseconds, and beside times outside 1677 to 2262 this one "
            f"cannot be read as text. Round it, or set `exclude_columns: [{plain_name(cut[1])}]`.",
            column=plain_name(cut[1]),
        )
    return "us" if wraps else "ns"


def _times(values: Any) -> Iterator[Any]:
    """As counts, from whatever lists, structs and maps they are in."""
    if pa.types.is_timestamp(values.type):
        yield values.view(pa.int64())
    elif pa.types.is_struct(values.type):
        for field in values.flatten():
            yield from _times(field)
    elif pa.types.is_map(values.type):
        entries = pa.struct([values.type.key_field, values.type.item_field])
        yield from _times(values.cast(pa.list_(entries)))
    elif pa.types.is_nested(values.type):
        yield from _times(values.flatten())


def _is_far(microseconds: Any) -> bool:
    return bool((pc.max(pc.abs(microseconds)).as_py() or 0) >= 2**63 // 1000)


def _is_cut(fine: Any, coarse: Any) -> bool:
    """The product wraps around just as the nanoseconds did."""
    pairs = zip(_times(fine), _times(coarse), strict=True)
    return any(pc.not_equal(ns, pc.multiply(us, 1000)).true_count for ns, us in pairs)


def _first_cut(fine: Any, coarse: Any) -> int:
    rows = range(len(fine))
    return bisect_left(rows, True, key=lambda row: _is_cut(fine[: row + 1], coarse[: row + 1]))
