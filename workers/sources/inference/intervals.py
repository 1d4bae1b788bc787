"""Whether an interval keeps all of a value. PostgreSQL drops what is below its last field."""

import re
from collections.abc import Iterator
from fractions import Fraction

# An interval counts months, days and seconds apart. Each unit by how its names start, with which
# of the three it counts, and how many of them it is.
_MONTHS, _DAYS, _SECONDS = range(3)
_UNITS: dict[str, tuple[int, Fraction | int]] = {
    "mic|us": (_SECONDS, Fraction(1, 10**6)),
    "millis|ms": (_SECONDS, Fraction(1, 1000)),
    "mil": (_MONTHS, 12_000),
    "c": (_MONTHS, 1200),
    "dec": (_MONTHS, 120),
    "y": (_MONTHS, 12),
    "mo": (_MONTHS, 1),
    "w": (_DAYS, 7),
    "d": (_DAYS, 1),
    "h": (_SECONDS, 3600),
    "m": (_SECONDS, 60),
    "": (_SECONDS, 1),
}
_NUMBER = r"\d{1,30}\.?\d{0,30}|\.\d{1,30}"
_PART = re.compile(
    rf"(\d+)-(\d+)(?:-(\d+))?|(\d+):(\d+)(?::({_NUMBER})|(\.\d+))?|({_NUMBER})\s*([a-z]*)"
)


def keeps_all(text: str, last_field: str, places: int) -> bool:
    """`places` are those of its seconds. What is no interval at all is left to PostgreSQL."""
    totals = [Fraction()] * 3
    for count, unit in _parts(text.lower(), last_field):
        counted, size = _unit(unit)
        whole, rest = divmod(count * size, 1)
        if rest and counted == _MONTHS and size > 1:  # a part of a year is rounded to months
            return False
        if counted == _MONTHS:
            totals[_MONTHS] += whole
            counted, (whole, rest) = _DAYS, divmod(rest * 30, 1)
        totals[counted] += whole
        totals[_SECONDS] += rest * 86_400 if counted == _DAYS else rest
    last, size = _unit(last_field)
    finest = Fraction(1, 10**places) if last_field == "second" else size
    return not (totals[last] % finest or any(totals[last + 1 :]))


def _parts(text: str, last_field: str) -> Iterator[tuple[Fraction, str]]:
    """Each number with its unit."""
    if text.lstrip().startswith("p"):  # in ISO 8601, an M before the T is a month
        days, _, time = text.partition("t")
        text = f"{days.replace('m', 'mon')} {time}"
    for found in _PART.finditer(text):
        *fields, count, unit = found.groups()
        if fields[6]:  # 1:02.5 is minutes and seconds
            fields[3:] = None, fields[3], fields[4] + fields[6], None
        units = ("year", "month", "day", "hour", "minute", "second")
        yield from ((Fraction(it), name) for it, name in zip(fields, units, strict=False) if it)
        if count:
            is_before_time = re.match(r"\s*[-+]?\d+:", text[found.end() :])
            yield Fraction(count), unit or ("day" if is_before_time else last_field)


def _unit(name: str) -> tuple[int, Fraction | int]:
    return next(unit for start, unit in _UNITS.items() if re.match(start, name))
