"""The value that a cursor reads from, for back ends that cannot compute with PostgreSQL's types."""

from datetime import UTC, datetime, timedelta
from decimal import MAX_PREC, Context, Decimal

INTEGERS = ("smallint", "integer", "bigint")
FRACTIONS = ("numeric", "real", "double precision")
TIMES = ("date", "timestamp without time zone", "timestamp with time zone")


def lower_bound(type_: str, mark: str, lookback: float) -> Decimal | datetime | str:
    """The mark less the lookback. A time is in UTC, and has no zone."""
    if type_ in (*INTEGERS, *FRACTIONS):
        return Context(prec=MAX_PREC).subtract(Decimal(mark), Decimal(repr(lookback)))
    if type_ not in TIMES:
        return mark
    time = datetime.fromisoformat(mark)
    try:
        if time.tzinfo:
            time = time.astimezone(UTC).replace(tzinfo=None)
        return time - timedelta(seconds=lookback)
    except OverflowError:
        return datetime.min  # noqa: DTZ901
