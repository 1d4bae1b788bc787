"""Conditions on a cursor. They read more than was asked for, wherever less could skip a row."""

from datetime import date, datetime
from decimal import Decimal
from math import floor

from rerail.workers.sources.database.bounds import (
    UNITS_IN_A_SECOND,
    UNIX_SECONDS,
    lower_bound,
    units_in_a_second,
)
from rerail.workers.sources.database.sqlite.types import ISO_DATE, TIMESTAMP

NUMBER = "numeric"

_SECONDS_ACROSS_ZONES = 26 * 3600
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
    """If it is a Unix time, other rows may have coarser units."""
    if not Decimal(mark).is_finite():
        return "1"
    unit, bound = units_in_a_second(mark), lower_bound(NUMBER, mark, lookback)
    assert isinstance(bound, Decimal)
    # Only an integer is sure to be read exactly.
    whole = min(floor(bound), _LARGEST_INTEGER)
    if whole < -_LARGEST_INTEGER:
        return "1"
    coarser = (
        f"{cursor} between {whole * it // unit} and {UNIX_SECONDS.stop * it}"
        for it in UNITS_IN_A_SECOND
        if it < unit
    )
    return " or ".join([f"{cursor} >= {whole}", *coarser])
