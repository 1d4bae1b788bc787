"""Patterns for the parts of dates and times, which match only days that exist."""

from collections.abc import Callable

_MONTHS = (
    *("jan(?:uary)?", "feb(?:ruary)?", "mar(?:ch)?", "apr(?:il)?", "may", "june?", "july?"),
    *("aug(?:ust)?", "sep(?:t|tember)?", "oct(?:ober)?", "nov(?:ember)?", "dec(?:ember)?"),
)
_FOURTH = "(?:0[48]|[2468][048]|[13579][26])"

HOUR = r"(?:[01]?\d|2[0-3])"
HOUR_OF_12 = "(?:0?[1-9]|1[0-2])"
SIXTY = r"[0-5]\d"
FRACTION = r"\d{1,6}0*"  # PostgreSQL would round anything finer
HALF_OF_DAY = "[AaPp][Mm]"
ZONE = r"(?:Z|UTC|GMT|[-+](?:0\d|1[0-5])(?::?[0-5]\d)?)"

_SECONDS = rf"(?::{SIXTY}(?:\.{FRACTION})?)?"
CLOCK = f"(?:{HOUR}:{SIXTY}{_SECONDS}|{HOUR_OF_12}:{SIXTY}{_SECONDS} ?{HALF_OF_DAY})"
TIME = f"[ T]{CLOCK}"


def existing_days(
    spell: Callable[[dict[str, str]], str], *, zero: str = "0?", loose: bool = False
) -> str:
    """`spell` arranges the parts, which are keyed by their strptime letters.

    `zero` is what stands before a single digit. A `loose` pattern has each part only once.
    """
    year, short_year = r"[1-9]\d{3}|0[1-9]\d\d|00[1-9]\d|000[1-9]", r"\d\d"
    leap, short_leap = rf"\d\d{_FOURTH}|{_FOURTH}00", f"00|{_FOURTH}"
    every_month = range(1, 13)
    cases = [
        (year, short_year, every_month, rf"1\d|2[0-8]|{zero}[1-9]"),
        (year, short_year, [month for month in every_month if month != 2], "29|30"),
        (year, short_year, [1, 3, 5, 7, 8, 10, 12], "31"),
        (leap, short_leap, [2], "29"),
    ]
    if loose:
        cases = [(year, short_year, every_month, rf"[12]\d|3[01]|{zero}[1-9]")]
    spellings = []
    for long, short, months, days in cases:
        numbers = "|".join(str(month) if month > 9 else f"{zero}{month}" for month in months)
        names = "(?i:" + "|".join(_MONTHS[month - 1] for month in months) + ")"
        parts = {"Y": long, "y": short, "m": numbers, "b": names, "d": days}
        spellings.append(spell({letter: f"(?:{part})" for letter, part in parts.items()}))
    return "(?:" + "|".join(spellings) + ")"
