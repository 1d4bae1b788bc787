"""Which values Excel can hold exactly. Any other is written as text."""

import re
import sys
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime, timedelta
from typing import NamedTuple, TypeAlias

from rerail.schemas.tables import Column
from rerail.workers.exports.contents import BOOLEAN, DATE_OR_TIME, NUMBER

_DIGITS = 15  # Excel shows any further digit as 0
_MOST_DECIMALS = 30  # in a number format
_NUMERAL = re.compile(r"-?(\d+)(?:\.(\d+))?")
_DAY_ZERO = datetime.fromisoformat("1899-12-30")
_FIRST_TRUE_DAY = datetime.fromisoformat("1900-03-01")  # Excel has a 29 February before it


class Number(NamedTuple):
    value: float
    shown_as: str  # a number format


Cell: TypeAlias = Number | bool | str


class _AllDigits(float):
    """XlsxWriter formats a number with 16 digits, and a float may need 17."""

    def __format__(self, _: str) -> str:
        return repr(self)


def converter(column: Column, category: str) -> Callable[[str], Cell]:
    """From PostgreSQL's text for the column's values."""
    if column.type in ("real", "double precision"):
        return _float
    by_category: dict[str, Callable[[str], Cell]] = {
        BOOLEAN: lambda text: text == "true",
        NUMBER: _decimal,
        DATE_OR_TIME: _moment,
    }
    return by_category.get(category, str)


def _float(text: str) -> Cell:
    value = _AllDigits(text)
    is_ordinary = not value or sys.float_info.min <= abs(value) <= sys.float_info.max
    return Number(value, "General") if is_ordinary else text


def _decimal(text: str) -> Cell:
    if not (numeral := _NUMERAL.fullmatch(text)):
        return text
    whole, decimals = numeral[1], numeral[2] or ""
    significant = (whole + decimals.rstrip("0")).lstrip("0")
    if len(significant) > _DIGITS or len(decimals.rstrip("0")) > _MOST_DECIMALS:
        return text
    if len(decimals) > _DIGITS:  # the padding of a division
        return Number(float(text), "General")
    return Number(float(text), f"0.{'0' * len(decimals)}" if decimals else "0")


def _moment(text: str) -> Cell:
    with suppress(ValueError):  # such as a time of day, or infinity
        moment = datetime.fromisoformat(text)
        if not moment.tzinfo and moment >= _FIRST_TRUE_DAY and moment.microsecond % 1000 == 0:
            clock = " hh:mm:ss.000" if moment.microsecond else " hh:mm:ss" if " " in text else ""
            days = _AllDigits((moment - _DAY_ZERO) / timedelta(days=1))
            return Number(days, f"yyyy-mm-dd{clock}")
    return text
