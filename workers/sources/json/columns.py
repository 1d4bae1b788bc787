"""JSON values, from their spans in a text to columns. No number meets a float on the way."""

from typing import Any, NamedTuple, cast

import msgspec
import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from rerail.workers.sources.arrays import Texts, characters, first_mismatch, lengths, nulled
from rerail.workers.sources.batches import JSON_STRING, CellTypes
from rerail.workers.sources.inference.numbers import BIGINT
from rerail.workers.sources.json.outline import Offsets

# The kinds of value. Each has a bit of its own, so that one number tells all those of a column.
Kinds = NDArray[np.uint8]
NULL, STRING, NUMBER, BOOLEAN, NESTED = 0, 1, 2, 4, 8

_TYPES = {STRING: JSON_STRING, NUMBER: "numeric", BOOLEAN: "boolean", NESTED: "jsonb"}
_KIND_BY_FIRST_CHARACTER = np.full(256, NUMBER, np.uint8)
_KIND_BY_FIRST_CHARACTER[[*b'n"tf{[']] = NULL, STRING, BOOLEAN, BOOLEAN, NESTED, NESTED
_DIGITS_THAT_FIT_BIGINT = 18
_STRINGS = msgspec.json.Decoder(list[str])


class Column(NamedTuple):
    values: Texts
    types: CellTypes

    def part(self, rows: slice) -> "Column":
        types = self.types if isinstance(self.types, str) else self.types[rows]
        return Column(self.values[rows], types)


class Spans:
    """Parts of a text, in their order in it. None is copied until it is taken."""

    def __init__(self, text: bytes, starts: Offsets, stops: Offsets) -> None:
        # Arrow's strings lie end to end, so each gap between two spans is a string too.
        offsets = np.full(2 * len(starts) + 1, len(text), np.int32)
        offsets[:-1:2], offsets[1::2] = starts, stops
        buffers: Any = [None, pa.py_buffer(offsets.data), pa.py_buffer(text)]
        self._with_gaps = pa.Array.from_buffers(pa.binary(), len(offsets) - 1, buffers)

    def take(self, indices: Offsets, nulls: NDArray[np.bool_] | None = None) -> Texts:
        self._with_gaps.validate(full=True)  # spans out of order would crash Arrow
        taken: Any = pa.array(
            2 * indices, mask=nulls if nulls is not None and nulls.any() else None
        )
        return cast(Texts, pc.take(self._with_gaps, taken, boundscheck=False).view(pa.string()))


class Cells(NamedTuple):
    """A table's values as they are written, but strings without their quotes."""

    texts: Texts  # one column after the other
    kinds: Kinds  # by column and row

    def columns(self) -> list[Column]:
        rows = self.kinds.shape[1]
        return [
            _column(self.texts.slice(number * rows, rows), self.kinds[number], present)
            for number, present in enumerate(np.bitwise_or.reduce(self.kinds, axis=1).tolist())
        ]


class Values:
    """Those of a text, numbered in their order in it."""

    def __init__(self, text: bytes, starts: Offsets, stops: Offsets) -> None:
        self.kinds = _KIND_BY_FIRST_CHARACTER.take(np.frombuffer(text, np.uint8).take(starts))
        is_string = self.kinds == STRING
        self._spans = Spans(text, starts + is_string, stops - is_string)

    def cells(self, indices: Offsets) -> Cells:
        """Given which value stands in each column and row, or -1 for none."""
        kinds = np.append(self.kinds, np.uint8(NULL)).take(indices)
        return Cells(self._spans.take(indices.ravel(), nulls=kinds.ravel() == NULL), kinds)


def _column(values: Texts, kinds: Kinds, present: int) -> Column:
    """`present` has the bit of each kind that occurs."""
    if present in (NULL, STRING):
        return Column(_unescaped(values), JSON_STRING)
    if present == NUMBER:
        return Column(values, _number_type(values))
    if present in _TYPES:
        return Column(values, _TYPES[present])
    types = _TYPES | {NUMBER: _number_type(values.filter(pa.array(kinds == NUMBER)))}
    by_kind = pa.array([types.get(kind) for kind in range(NESTED + 1)])
    strings = nulled(values, pa.array(kinds != STRING))
    return Column(pc.coalesce(_unescaped(strings), values), by_kind.take(kinds))


def _number_type(numbers: Texts) -> str:
    written = characters(numbers)
    if b"." in written or b"e" in written or b"E" in written:
        return "numeric"
    is_short = lengths(numbers).max(initial=0) <= _DIGITS_THAT_FIT_BIGINT
    return "bigint" if is_short or first_mismatch(numbers, BIGINT) is None else "numeric"


def _unescaped(strings: Texts) -> Texts:
    """Those with escapes are decoded together, as one JSON array."""
    if b"\\" not in characters(strings):
        return strings
    is_escaped: Any = pc.match_substring(strings, "\\").fill_null(False)
    escaped = strings.filter(is_escaped)
    joined: Any = pc.binary_join(pa.ListArray.from_arrays([0, len(escaped)], escaped), '","')
    texts = _STRINGS.decode(b'["%b"]' % characters(joined)) if len(escaped) else []
    return pc.replace_with_mask(strings, is_escaped, pa.array(texts, pa.string()))
