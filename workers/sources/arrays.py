"""The Arrow operations on columns of text that sources use. Patterns must suit RE2 and `re`."""

import re
from collections.abc import Callable, Iterator
from functools import cache
from typing import Any, TypeAlias, cast

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from rerail.schemas.definitions import FileOptions
from rerail.workers.arrow.spelling import Array, spell_arrow

Texts: TypeAlias = pa.StringArray

_FEW = 64
_STEP = 256
_SPACES = " \t\N{NO-BREAK SPACE}"
_EMPTY = pa.array([""])


def texts(rows: pa.RecordBatch, name: str) -> Texts:
    return as_texts(rows.column(name))


def as_texts(values: Array) -> Texts:
    return values if isinstance(values, pa.StringArray) else spell_arrow(values).texts


def characters(values: Texts) -> bytes:
    """All the values, end to end. A NULL may have left some of its own."""
    buffers: Any = values.buffers()
    ends = _offsets(values)
    return bytes(buffers[2][int(ends[0]) : int(ends[-1])])


def lengths(values: Texts) -> NDArray[np.int32]:
    """In bytes, as they lie in `characters`."""
    ends = _offsets(values)
    return ends[1:] - ends[:-1]


def starts(values: Texts) -> NDArray[np.int32]:
    """In `characters`."""
    ends = _offsets(values)
    return ends[:-1] - ends[:1]


def _offsets(values: Any) -> NDArray[np.int32]:
    return np.frombuffer(values.buffers()[1], np.int32, len(values) + 1, 4 * values.offset)


def numbers(values: Any, dtype: type[np.generic]) -> NDArray[Any]:
    """Of an array of this width, without a copy. Where a value is NULL, it means nothing."""
    return np.frombuffer(values.buffers()[1], dtype, values.offset + len(values))[values.offset :]


def point_positions(values: Texts) -> NDArray[np.int32]:
    """That of the first point in each value, or -1."""
    found: Any = pc.find_substring(values, ".")
    return numbers(found.fill_null(-1) if found.null_count else found, np.int32)


def without_nulls(values: Texts) -> Texts:
    return values.drop_null() if values.null_count else values


def is_all_null(values: Array) -> bool:
    return values.null_count == len(values)


def has_empty(values: Texts) -> bool:
    return not lengths(without_nulls(values)).all()


def has_text(values: Texts) -> bool:
    return bool(pc.max(pc.binary_length(values)).as_py())


def first(flags: pa.BooleanArray) -> int | None:
    """The position of the first true flag."""
    return pc.indices_nonzero(flags)[0].as_py() if flags.true_count else None


def positions(flags: pa.BooleanArray) -> list[int]:
    return cast(list[int], pc.indices_nonzero(flags).to_pylist())


def every(find_first: Callable[[Texts], int | None], values: Texts) -> Iterator[int]:
    """All the rows that a search for the first would find. It looks at few rows for each."""
    start = find_first(values)
    while start is not None and start < len(values):
        if (found := find_first(values[start : start + _STEP])) is not None:
            yield start + found
        start += _STEP if found is None else found + 1


def matching(values: Texts, pattern: str) -> pa.BooleanArray:
    return pc.match_substring_regex(values, f"^(?:{pattern})$")


def first_valid(values: Array) -> int:
    return (first(values.is_valid()) or 0) if values.null_count else 0


def first_text(values: Texts) -> str | None:
    return values[first_valid(values)].as_py() if len(values) else None


def matches(text: str, pattern: str) -> bool:
    return _compiled(pattern).fullmatch(text) is not None


def likely_mismatch(values: Texts, pattern: str) -> int | None:
    """As `first_mismatch`, but quicker if one of the first values is one."""
    row = first_mismatch(values[:_FEW], pattern)
    return first_mismatch(values, pattern) if row is None and len(values) > _FEW else row


def first_mismatch(values: Texts, pattern: str) -> int | None:
    if len(values) <= _FEW:  # Arrow compiles a pattern for every call; Python keeps it
        fits = _compiled(pattern).fullmatch
        listed = enumerate(values.to_pylist())
        return next((row for row, value in listed if value is not None and not fits(value)), None)
    if _all_match(values, pattern):
        return None
    return first(pc.invert(pc.match_substring_regex(values, f"^(?:{pattern})$")))


def _all_match(values: Texts, pattern: str) -> bool:
    """In one match, which is far quicker than one for each. No pattern may match a NUL."""
    if b"\0" in characters(values):
        return False
    ended = pa.concat_arrays([without_nulls(values), _EMPTY])
    as_list: Any = pa.ListArray.from_arrays([0, len(ended)], ended)
    joined = cast(Texts, pc.binary_join(as_list, "\0"))
    return bool(pc.match_substring_regex(joined, rf"^(?:(?:{pattern})\x00)*$").true_count)


@cache
def _compiled(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.ASCII)


def matches_whole(data: bytes, pattern: str) -> bool:
    return bool(pc.match_substring_regex(pa.array([data]), f"^(?:{pattern})$").true_count)


def replaced(values: Texts, pattern: str, replacement: str) -> Texts:
    return pc.replace_substring_regex(values, pattern, replacement)


def trimmed(values: Texts) -> Texts:
    return pc.utf8_trim(values, _SPACES)


def nulled(values: Texts, where: pa.BooleanArray) -> Texts:
    if not where.true_count:
        return values
    # Given a single NULL and a slice, Arrow before version 24 returns the wrong characters.
    return pc.if_else(where, pa.nulls(len(values), values.type), values)


def without_words(values: Texts, words: tuple[str, ...]) -> Texts:
    """With NULL in place of each of these words."""
    return nulled(values, pc.is_in(values, pa.array(words, pa.string())))


def cleaned(values: Texts, options: FileOptions) -> Texts:
    if options.trim:
        values = trimmed(values)
    return without_words(values, options.nulls) if options.nulls else values
