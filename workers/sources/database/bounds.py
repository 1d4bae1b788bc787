"""The value that a cursor reads from, for back ends that cannot compute with PostgreSQL's types."""

from datetime import UTC, datetime, timedelta
from decimal import MAX_PREC, Context, Decimal

from rerail.schemas.tables import INTEGER_TYPES

FRACTIONS = ("numeric", "real", "double precision")
TIMES = ("date", "timestamp without time zone", "timestamp with time zone")
UNIX_SECONDS = range(10**9, 5 * 10**9)  # from 2001 to 2128
UNITS_IN_A_SECOND = (1, 10**3, 10**6, 10**9)


def units_in_a_second(mark: str) -> int:
    """1,000 for a number that looks like a Unix time in milliseconds, and so on. Otherwise 1."""
    whole = int(Decimal(mark))
    return next((it for it in UNITS_IN_A_SECOND if whole // it in UNIX_SECONDS), 1)


def lower_bound(type_: str, mark: str, lookback: float) -> Decimal | datetime | str:
    """The mark less the lookback. A time is in UTC, and has no zone."""
    if type_ in (*INTEGER_TYPES, *FRACTIONS):
        units = Decimal(repr(lookback * units_in_a_second(mark)))
        return Context(prec=MAX_PREC).subtract(Decimal(mark), units)
    if type_ not in TIMES:
        return mark
    time = datetime.fromisoformat(mark)
    try:
        if time.tzinfo:
            time = time.astimezone(UTC).replace(tzinfo=None)
        return time - timedelta(seconds=lookback)
    except OverflowError:
        return datetime.min  # noqa: DTZ901
