"""Arrow rows in COPY's binary format, which spares the server the parsing of every value.

A column is either of Arrow's counterpart to its type, or text that has been checked to fit it.
Arrow reads fewer spellings than PostgreSQL does, and gives the same meaning to those that it reads.
"""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, TypeAlias

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from rerail.storage.columns import without_size
from rerail.workers.sources.arrays import characters, lengths, numbers, point_positions

HEADER = b"PGCOPY\n\xff\r\n\0" + bytes(8)
TRAILER = b"\xff\xff"

# One number for each row, or the same for all. It is written with the width of its type.
Word: TypeAlias = NDArray[Any] | np.generic

_DAYS_BEFORE_2000 = 10_957  # PostgreSQL counts from then, and Arrow from 1970
_MICROSECONDS_BEFORE_2000 = _DAYS_BEFORE_2000 * 86_400 * 10**6
_NULLS_AS_NOTHING = pc.JoinOptions(null_handling="replace", null_replacement="")
_NULL_LENGTH = np.int32(-1)
_NO_SEPARATOR = pa.scalar(b"")

# A numeric is written in groups of four decimal digits, counted from its point.
_GROUP = 10_000
_NEGATIVE = 0x4000
_MOST_PLACES = 0x3FFF
_PADDINGS = np.array([1, 1000, 100, 10], np.uint64)  # that fill a last group of 4, 1, 2 or 3 digits


def packed(rows: pa.RecordBatch, types: Sequence[str]) -> bytes | None:
    """None if there is a type or a value that only PostgreSQL can read."""
    kinds = [*map(without_size, types)]
    if not _PACKERS.keys() >= {*kinds}:
        return None
    # Joining costs as much for each piece as for its bytes, so neighbouring words become one.
    pieces: list[Any] = []
    words: list[Word] = [np.int16(len(kinds))]
    for values, kind in zip(rows.columns, kinds, strict=True):
        try:
            content = _PACKERS[kind](values)
        except (pa.ArrowInvalid, OverflowError):
            return None
        if isinstance(content, list) and not values.null_count:
            words += [np.int32(sum(word.itemsize for word in content)), *content]
            continue
        is_valid = numbers(values.is_valid().cast(pa.uint8()), np.bool_)
        if isinstance(content, list):
            validity = pa.py_buffer(np.packbits(is_valid, bitorder="little").data)
            content = _side_by_side(content, len(rows), validity)
        words.append(np.where(is_valid, lengths(content), _NULL_LENGTH))
        pieces += [_side_by_side(words, len(rows)), content]
        words = []
    pieces += [_side_by_side(words, len(rows))] if words else []
    join: Any = pc.binary_join_element_wise
    return characters(join(*pieces, _NO_SEPARATOR, options=_NULLS_AS_NOTHING))


def _side_by_side(words: Sequence[Word], rows: int, validity: pa.Buffer | None = None) -> Any:
    records = np.empty(rows, [("", word.dtype.newbyteorder(">")) for word in words])
    for name, word in zip(records.dtype.names or (), words, strict=True):
        records[name] = word
    ends = np.arange(0, records.nbytes + 1, records.itemsize, dtype=np.int32)
    buffers: Any = [validity, pa.py_buffer(ends.data), pa.py_buffer(records.view(np.uint8).data)]
    return pa.Array.from_buffers(pa.binary(), rows, buffers)


def _integers(values: Any, dtype: type[np.integer]) -> list[Word]:
    return [numbers(values.cast(pa.from_numpy_dtype(np.dtype(dtype))), dtype)]


def _floats(values: Any, dtype: type[np.floating]) -> list[Word]:
    """There are many NaNs, and rows are compared byte for byte."""
    floats = numbers(values.cast(pa.from_numpy_dtype(np.dtype(dtype))), dtype)
    return [np.where(np.isnan(floats), dtype("nan"), floats)]


def _booleans(values: Any) -> list[Word]:
    return [numbers(values.cast(pa.bool_()).cast(pa.uint8()), np.uint8)]


def _dates(values: Any) -> list[Word]:
    return [numbers(values.cast(pa.date32()), np.int32) - _DAYS_BEFORE_2000]


def _timestamps(values: Any, zone: str | None) -> list[Word]:
    return [numbers(values.cast(pa.timestamp("us", zone)), np.int64) - _MICROSECONDS_BEFORE_2000]


def _texts(values: Any) -> Any:
    return values.view(pa.binary())


def _jsonb(values: Any) -> Any:
    return _texts(pc.binary_replace_slice(values, 0, 0, "\1"))  # the version of its format


def _numerics(values: Any) -> list[Word]:
    """The server drops the groups of zeros that bring all values to one length."""
    signed, places = _digits_and_places(values)
    digits = numbers(signed.fill_null(0) if signed.null_count else signed, np.int64)
    if not 0 <= places.min() <= places.max() <= _MOST_PLACES:
        raise OverflowError
    padding = _PADDINGS[places & 3]
    rest, last = np.divmod(np.abs(digits).view(np.uint64), _GROUP // padding)
    groups = [last * padding]
    while rest.any():
        higher = rest // _GROUP
        groups.insert(0, rest - higher * _GROUP)
        rest = higher
    weight = len(groups) - 1 - (places + 3) // 4
    parts = [np.int16(len(groups)), weight, (digits < 0) * np.int16(_NEGATIVE), places, *groups]
    return [part.astype(np.int16) for part in parts]


def _digits_and_places(values: Any) -> tuple[Any, NDArray[np.int32] | np.int32]:
    """1.50 is 150, with two places."""
    if pa.types.is_decimal128(values.type):
        return values.view(pa.decimal128(38, 0)).cast(pa.int64()), np.int32(values.type.scale)
    points = point_positions(values)
    places = np.where(points < 0, 0, lengths(values) - points - 1)
    if (most := int(places.max())) and most == places.min():  # as in amounts of money
        digits = pc.binary_replace_slice(values, -most - 1, -most, "")
        return digits.cast(pa.int64()), np.int32(most)
    return pc.replace_substring(values, ".", "").cast(pa.int64()), places


# Each gives the words of a value, or else its bytes.
_PACKERS: dict[str, Callable[[Any], Any]] = {
    "smallint": partial(_integers, dtype=np.int16),
    "integer": partial(_integers, dtype=np.int32),
    "bigint": partial(_integers, dtype=np.int64),
    "real": partial(_floats, dtype=np.float32),
    "double precision": partial(_floats, dtype=np.float64),
    "numeric": _numerics,
    "boolean": _booleans,
    "date": _dates,
    "timestamp without time zone": partial(_timestamps, zone=None),
    "timestamp with time zone": partial(_timestamps, zone="UTC"),
    **dict.fromkeys(["text", "character varying", "character", "json"], _texts),
    "jsonb": _jsonb,
}
