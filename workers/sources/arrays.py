"""The Arrow operations on columns of text that sources use. Patterns are RE2."""

from typing import TypeAlias, cast

import pyarrow as pa
import pyarrow.compute as pc

Texts: TypeAlias = pa.StringArray

_SPACES = " \t\N{NO-BREAK SPACE}"
_NULL = pa.nulls(1, pa.string())[0]


def texts(rows: pa.RecordBatch, name: str) -> Texts:
    return cast(Texts, rows.column(name))


def is_all_null(values: Texts) -> bool:
    return values.null_count == len(values)


def has_empty(values: Texts) -> bool:
    return bool(pc.min(pc.binary_length(values)).as_py() == 0)


def first(flags: pa.BooleanArray) -> int | None:
    """The position of the first true flag."""
    return pc.indices_nonzero(flags)[0].as_py() if flags.true_count else None


def matching(values: Texts, pattern: str) -> pa.BooleanArray:
    return pc.match_substring_regex(values, f"^(?:{pattern})$")


def first_mismatch(values: Texts, pattern: str) -> int | None:
    return first(pc.invert(matching(values, pattern)))


def replaced(values: Texts, pattern: str, replacement: str) -> Texts:
    return pc.replace_substring_regex(values, pattern, replacement)


def trimmed(values: Texts) -> Texts:
    return pc.utf8_trim(values, _SPACES)


def nulled(values: Texts, where: pa.BooleanArray) -> Texts:
    return cast(Texts, pc.if_else(where, _NULL, values)) if where.true_count else values


def without_words(values: Texts, words: tuple[str, ...]) -> Texts:
    """With NULL in place of each of these words."""
    return nulled(values, pc.is_in(values, pa.array(words, pa.string())))
