"""Whether a figure is the sum of those above it, however they are displayed."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from decimal import Decimal
from math import factorial

from rerail.workers.sources.inference.amounts import CURRENCY

_MANY = 10  # parts or digits, past which nothing is left to chance


def odds_against_chance(total: str, parts: Sequence[str]) -> int:
    """Roughly. It is 0 if they do not add up, and 1 if the total only repeats a value."""
    for found, *numbers in _readings(total, *parts):
        terms = sum(map(bool, numbers))
        if terms and abs(found - sum(numbers)) <= _rounding(found, numbers):
            digits = len(found.normalize().as_tuple().digits)
            return factorial(min(terms, _MANY)) * int(10 ** min(digits, _MANY)) if terms > 1 else 1
    return 0


def outweighs(total: str, parts: Sequence[str]) -> bool:
    """As the sum of a long table does its last rows."""
    readings = _readings(total, *parts)
    return any(abs(found) > sum(map(abs, numbers)) > 0 for found, *numbers in readings)


def _rounding(total: Decimal, parts: Sequence[Decimal]) -> Decimal:
    """How far off the sum of figures may be that were rounded for display."""
    last_place = min(int(number.as_tuple().exponent) for number in (total, *parts))
    if last_place >= 0:
        return Decimal(0)
    return min((len(parts) + 1) * Decimal("0.5").scaleb(last_place), abs(total) / 10)


def _readings(*texts: str) -> Iterator[list[Decimal]]:
    """Under each decimal mark that reads them all."""
    for mark in ".,":
        with suppress(ArithmeticError):
            yield [+_number(text, mark) for text in texts]  # the sign refuses a vast exponent


def _number(text: str, mark: str) -> Decimal:
    signed = re.sub(CURRENCY, "", text).replace("(", "-").replace("\N{MINUS SIGN}", "-")
    return Decimal(re.sub(rf"[^\w{mark}-]", "", signed).replace(",", "."))
