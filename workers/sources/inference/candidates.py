"""The notations that a column may turn out to be in, the preferred ones first."""

from collections.abc import Sequence

from rerail.schemas.definitions import FileOptions
from rerail.workers.sources.inference.dates import (
    DATE,
    TIMESTAMP,
    ZONED,
    date_family,
    date_notations,
    formatted_notations,
    is_time,
    iso_notations,
    time_notation,
)
from rerail.workers.sources.inference.notation import ANY_BOOLEAN, BOOLEAN, Notation
from rerail.workers.sources.inference.numbers import INTEGER_BITS, is_number, number_notations


def for_new_column(options: FileOptions) -> Sequence[Notation]:
    dates = (DATE, TIMESTAMP, ZONED)
    notations = [
        *formatted_notations(
            dates, options.date_format, options.earliest_year, declared=False
        ),  # %Y%m%d is no number
        *number_notations(("bigint", "numeric"), options.decimal, declared=False),
        *date_notations(dates, options.date_format, declared=False),
        BOOLEAN,
    ]
    return sorted(notations, key=lambda notation: bool(notation.mixes))


def for_json_strings(options: FileOptions) -> Sequence[Notation]:
    """JSON has its own way to write numbers and booleans, but none for dates."""
    dates = (DATE, TIMESTAMP, ZONED)
    return [
        *formatted_notations(dates, options.date_format, options.earliest_year, declared=False),
        *iso_notations(dates),
    ]


def for_type(kind: str, options: FileOptions, *, declared: bool) -> Sequence[Notation]:
    """Those of the type and of its widenings; none if PostgreSQL is left to read the values."""
    if is_number(kind):
        # Even a declared integer is tried as numeric, or 1.200 could only be read as 1200.
        return number_notations(_number_widenings(kind), options.decimal, declared=declared)
    if date_family(kind):
        types = (DATE, TIMESTAMP) if kind == DATE and not declared else (kind,)
        return [
            *formatted_notations(
                types, options.date_format, options.earliest_year, declared=declared
            ),
            *date_notations(types, options.date_format, declared=declared),
        ]
    if is_time(kind):
        return [time_notation(kind)]
    return [ANY_BOOLEAN if declared else BOOLEAN] if kind == "boolean" else []


def _number_widenings(kind: str) -> tuple[str, ...]:
    if kind in INTEGER_BITS:
        wider = (name for name, bits in INTEGER_BITS.items() if bits >= INTEGER_BITS[kind])
        return (*wider, "numeric")
    return (kind, "numeric") if kind.startswith("numeric(") else (kind,)
