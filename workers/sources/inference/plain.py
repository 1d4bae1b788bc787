"""Quick proofs that all values are written in the plainest way, as those of most columns are.

A pattern takes several times as long, and Arrow compiles it again for each column of each batch.
"""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from rerail.workers.sources import arrays
from rerail.workers.sources.arrays import Texts

_ZERO, _MINUS = b"0-"
_FIRST_FEW = 32
_DAY_AND_HOUR = len("2027-03-01 09")  # which Arrow takes for a time


def are_numbers(values: Texts, most_digits: int | None = None) -> bool:
    """Such as 0, -12 and 3.50. With `most_digits`, integers alone."""
    values = arrays.without_nulls(values)
    characters = np.frombuffer(arrays.characters(values), np.uint8)
    starts, lengths = arrays.starts(values), arrays.lengths(values)
    if not (len(values) and lengths.all()):
        return False
    is_negative = characters.take(starts) == _MINUS
    marks, before_point = np.count_nonzero(is_negative), lengths
    if most_digits is None:
        points = arrays.point_positions(values)
        if (points == lengths - 1).any():
            return False
        marks += np.count_nonzero(points >= 0)
        before_point = np.where(points < 0, lengths, points)
    digits = before_point - is_negative
    return bool(
        np.count_nonzero(characters - _ZERO > 9) == marks
        and digits.min() > 0
        and (most_digits is None or digits.max() <= most_digits)
        and not ((characters.take(starts + is_negative) == _ZERO) & (digits > 1)).any()
    )


def are_iso(values: Texts, type_: pa.DataType) -> bool:
    """Such as 2027-03-01 and, for a timestamp, 2027-03-01 09:30 or 2027-03-01T09:30:15.25."""
    try:
        values[:_FIRST_FEW].cast(type_)  # each value that fails is slow
        values.cast(type_)
    except pa.ArrowInvalid:
        return False
    return (
        not (arrays.lengths(values) == _DAY_AND_HOUR).any()
        and not pc.starts_with(values, "0000").true_count
    )
