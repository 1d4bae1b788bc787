"""Conditions on a cursor. They read more than was asked for, wherever less could skip a row."""

from datetime import date, datetime
from decimal import Decimal
from math import floor

from rerail.workers.sources.database.bounds import lower_bound
from rerail.workers.sources.database.sqlite.types import ISO_DATE, TIMESTAMP

NUMBER = "numeric"

_SECONDS_ACROSS_ZONES = 26 * 3600
_UNIX_SECONDS = range(10**9, 5 * 10**9)  # from 2001 to 2128
_UNITS_IN_A_SECOND = (1, 10**3, 10**6, 10**9)
_LARGEST_INTEGER = 2**63 - 1


def type_as_cursor(value: str) -> str:
    """SQL for NUMBER, TIMESTAMP, NULL for a NULL, or else `other`."""
    return f"""case
        when typeof({value}) in ('integer', 'real') then '{NUMBER}'
        when typeof({value}) = 'text' and {value} glob '{ISO_DATE}*' then '{TIMESTAMP}'
        when {value} is not null then 'other' end"""


def from_time(cursor: str, mark: str, lookback: float) -> str:
    """Times are text, in any notation and zone. Only their dates sort as the times do."""
    try:
        day = date.fromisoformat(mark[:10])
    except ValueError:
        return "1"
    bound = lower_bound(TIMESTAMP, day.isoformat(), lookback + _SECONDS_ACROSS_ZONES)
    assert isinstance(bound, datetime)
    return f"{cursor} collate binary >= '{bound.date()}'"


def from_number(cursor: str, mark: str, lookback: float) -> str:
    """A Unix time counts its lookback in seconds, and other rows may have coarser units."""
    number = Decimal(mark)
    if not number.is_finite():
        return "1"
    unit = next((it for it in _UNITS_IN_A_SECOND if floor(number) // it in _UNIX_SECONDS), 1)
    bound = lower_bound(NUMBER, mark, lookback * unit)
    assert isinstance(bound, Decimal)
    # Only an integer is sure to be read exactly.
    whole = min(floor(bound), _LARGEST_INTEGER)
    if whole < -_LARGEST_INTEGER:
        return "1"
    coarser = (
        f"{cursor} between {whole * it // unit} and {_UNIX_SECONDS.stop * it}"
        for it in _UNITS_IN_A_SECOND
        if it < unit
    )
    return " or ".join([f"{cursor} >= {whole}", *coarser])
