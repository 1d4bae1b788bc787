"""Cuts the range of a backfill into the windows of its batches. Pure."""

import re
from calendar import monthrange
from collections.abc import Callable, Iterator
from contextlib import suppress
from datetime import UTC, date, datetime, timedelta, tzinfo
from decimal import Decimal
from itertools import count, islice, pairwise, takewhile

from rerail.schemas.values import as_seconds

MOST_BATCHES = 10_000

_NUMBER = re.compile(r"-?[0-9]{1,30}(\.[0-9]{1,30})?")
_MONTHS = re.compile(r"([0-9]{1,4}) *mo")
_DAY = timedelta(days=1)


def batches(
    start: str, end: str, every: str | None, zone: tzinfo | None = None
) -> list[tuple[str, str]]:
    """Times that name no zone are in `zone`, or else are left to the window's column."""
    are_numbers = _NUMBER.fullmatch(start) and _NUMBER.fullmatch(end)
    found = _numbers(start, end, every) if are_numbers else _times(start, end, every or "1d", zone)
    bounds = list(islice(found, MOST_BATCHES + 2))
    if len(bounds) < 2:
        raise ValueError(f"its end, {end}, must come after its start, {start}")
    if len(bounds) > MOST_BATCHES + 1:
        raise ValueError(
            f"that is more than {MOST_BATCHES:,} batches. Give a longer `every`, or a shorter range"
        )
    return list(pairwise(bounds))


def _numbers(start: str, end: str, every: str | None) -> Iterator[str]:
    first, last = Decimal(start), Decimal(end)
    if every and not (_NUMBER.fullmatch(every) and Decimal(every) > 0):
        raise ValueError("every must be a number above 0, since the range is of numbers")
    step = Decimal(every) if every else last - first
    bounds = takewhile(lambda it: it < last, (first + step * n for n in count()))
    yield from (f"{bound:f}" for bound in bounds)
    yield end


def _times(start: str, end: str, every: str, zone: tzinfo | None) -> Iterator[str]:
    first, last = _time(start), _time(end)
    zone = first.tzinfo or last.tzinfo or zone
    first, last = (it.replace(tzinfo=it.tzinfo or zone) for it in (first, last))
    later, keeps_time_of_day = _stepping(first, every)
    as_dates = keeps_time_of_day and not zone and _is_date(start) and _is_date(end)

    def written(time: datetime) -> str:
        return (time.date() if as_dates else time).isoformat()

    with suppress(OverflowError):  # the end comes before that
        bounds = takewhile(lambda it: _instant(it) < _instant(last), map(later, count()))
        yield from map(written, bounds)
    yield written(last)


def _stepping(first: datetime, every: str) -> tuple[Callable[[int], datetime], bool]:
    """The start of each batch by its number. Days and months go by the calendar."""
    if (months := _MONTHS.fullmatch(every)) and int(months[1]):
        return lambda number: _months_after(first, number * int(months[1])), True
    try:
        step = timedelta(seconds=float(str(as_seconds(every))))
    except (ValueError, OverflowError):
        step = timedelta(0)
    if not step:
        raise ValueError("every must be a duration such as 15m, 12h, 1d, 1w or 1mo")
    if not (step % _DAY and first.tzinfo):
        return lambda number: first + step * number, not step % _DAY
    return lambda number: (_instant(first) + step * number).astimezone(first.tzinfo), False


def _months_after(time: datetime, months: int) -> datetime:
    year, month = divmod(time.year * 12 + time.month - 1 + months, 12)
    if year > date.max.year:
        raise OverflowError
    return time.replace(year, month + 1, min(time.day, monthrange(year, month + 1)[1]))


def _time(text: str) -> datetime:
    with suppress(ValueError):
        if 1 < (time := datetime.fromisoformat(text)).year < date.max.year:
            return time
    raise ValueError(f"{text[:50]!r} is not a time such as 2027-03-01 or 2027-03-01T06:00")


def _is_date(text: str) -> bool:
    return len(text) == len("2027-03-01")


def _instant(time: datetime) -> datetime:
    """Local times in the repeated autumn hour compare wrongly."""
    return time.astimezone(UTC) if time.tzinfo else time
