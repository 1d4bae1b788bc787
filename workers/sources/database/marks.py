"""Which of a cursor's highest values the next read starts from. Pure.

A mistaken high value would hide every row that is written until the cursor passes it. A mark that
is too low only has some rows read again. So a value that may be mistaken is no mark.
"""

from collections.abc import Sequence
from datetime import UTC, datetime, timedelta
from decimal import Decimal
from itertools import pairwise

_MOST_DOUBTED = 1000  # rows. With more of them, it is the cursor that has moved
_NEIGHBOURS = 100  # the values below a gap that show how far apart they usually are
_WIDE_GAP = 100  # times that
ROWS_LOOKED_AT = _MOST_DOUBTED + _NEIGHBOURS

# How far a time with no zone may be from UTC.
AHEAD_OF_UTC, BEHIND_UTC = timedelta(hours=14), timedelta(hours=-12)


def time_from_now(offset: timedelta) -> str:
    return (datetime.now(UTC) + offset).strftime("%Y-%m-%d %H:%M:%S.%f")


def is_before(value: str, time: str) -> bool:
    return not value[:5].isdigit() and value.replace("T", " ") < time


def mark_of_local_times(highest: Sequence[str]) -> str | None:
    """The highest that has passed in every zone."""
    passed = time_from_now(BEHIND_UTC)
    marks = (it for row, it in enumerate(highest) if row >= _MOST_DOUBTED or is_before(it, passed))
    return next(marks, None)


def mark_of_numbers(highest: Sequence[str], lookback: float) -> str | None:
    """The highest that no wide gap parts from the rest, unless the lookback spans that."""
    texts = {Decimal(it): it for it in highest}
    values, doubted = [*texts], len({*map(Decimal, highest[:_MOST_DOUBTED])})
    for place in range(min(doubted, len(values) - 1), 0, -1):
        first, *others = values[place : place + _NEIGHBOURS]
        # With only one value below it, a gap is measured by the size of that.
        widest = (
            _WIDE_GAP * (first - others[-1]) / len(others) if others else abs(first) + _WIDE_GAP
        )
        if values[place - 1] - first > max(widest, Decimal(lookback)):
            return texts[first]
    return next(iter(highest), None)


def rows_up_to(mark: str | None, highest: Sequence[str]) -> int:
    return sum(Decimal(it) <= Decimal(mark) for it in highest) if mark else 0


def still_holds(mark: str, rows_then: int, highest: Sequence[str]) -> bool:
    """With no further row below an earlier mark, a gap there only shows that rows have gone."""
    return Decimal(mark) in map(Decimal, highest) and rows_up_to(mark, highest) <= rows_then


def was_mistaken(mark: str, highest: Sequence[str], lookback: float) -> bool:
    """Whether an earlier mark, which no row has passed, now shows to be far above the rest."""
    if not highest or Decimal(highest[0]) > Decimal(mark):
        return False
    return Decimal(mark_of_numbers([mark, *highest], lookback) or mark) < Decimal(mark)


def misordered_numbers(highest: Sequence[str]) -> tuple[str, str] | None:
    """Of text that is all digits: a value, and a greater number that sorts before it."""
    if not all(it.isascii() and it.isdigit() for it in highest):
        return None
    return next(((a, b) for a, b in pairwise(highest) if Decimal(a) < Decimal(b)), None)
