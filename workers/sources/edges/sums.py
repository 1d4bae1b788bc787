"""Whether a figure is the sum of those above it, however they are displayed."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from decimal import Decimal
from math import ceil, factorial, gcd

from rerail.workers.sources.inference.amounts import CURRENCY

_MANY = 10  # parts, past which nothing is left to chance
_VAST = 100  # digits


def odds_against_chance(total: str, parts: Sequence[str], *, is_strict: bool = False) -> float:
    """Roughly. It is 0 if they do not add up, and 1 if the total only repeats a value.

    1 + 2 = 3 has 6, and 100 + 200 = 300 has 600. If it `is_strict`, both have 6, as do all their
    multiples, and nothing is put down to rounding.
    """
    for found, *numbers in _readings(total, *parts):
        place = min(int(number.as_tuple().exponent) for number in (found, *numbers))
        slack = Decimal(0) if is_strict else _rounding(found, len(numbers), place)
        error = abs(found - sum(numbers))
        terms = sum(map(bool, numbers))
        if not terms or error > slack:
            continue
        if terms == 1:
            return 1
        # Only a figure far above its parts is the less likely for their being many.
        times_largest = abs(found) / max(map(abs, numbers))
        weight = factorial(min(terms, ceil(2 * times_largest), _MANY))
        step = _step([found, *numbers], place) if is_strict else Decimal(1).scaleb(place)
        return max(weight * float(abs(found) / (step + 2 * slack if error else step)), 1)
    return 0


def odds_of_being_largest(total: str, parts: Sequence[str]) -> int:
    """A total is, even if it counts each thing once, or counts rows that are not shown."""
    readings = _readings(total, *parts)
    is_largest = any(found > max(numbers, default=found) for found, *numbers in readings)
    return len(parts) + 1 if is_largest else 1


def outweighs(total: str, parts: Sequence[str]) -> bool:
    """As the sum of a table does its last rows."""
    readings = _readings(total, *parts)
    return any(abs(found) >= sum(map(abs, numbers)) > 0 for found, *numbers in readings)


def _step(numbers: Sequence[Decimal], place: int) -> Decimal:
    """The largest number of which they are all multiples."""
    return Decimal(gcd(*(int(number.scaleb(-place)) for number in numbers))).scaleb(place)


def _rounding(total: Decimal, count: int, place: int) -> Decimal:
    """How far off a sum may be, if it and so many parts were rounded to this place for display."""
    most = abs(total) / (10 if place < 0 else 100)  # small whole numbers are counts, and exact
    return min((count + 1) * Decimal("0.5").scaleb(place), most)


def _readings(*texts: str) -> Iterator[list[Decimal]]:
    """Under each decimal mark that reads them all."""
    for mark in ".,":
        with suppress(ArithmeticError):
            numbers = [_number(text, mark) for text in texts]
            if all(abs(number.adjusted()) < _VAST for number in numbers):
                yield numbers


def _number(text: str, mark: str) -> Decimal:
    signed = re.sub(CURRENCY, "", text).replace("(", "-").replace("\N{MINUS SIGN}", "-")
    return Decimal(re.sub(rf"[^\w{mark}-]", "", signed).replace(",", "."))
