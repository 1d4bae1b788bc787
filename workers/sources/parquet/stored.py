"""The values that need not be made text, since PostgreSQL is sure to hold them as they are."""

from datetime import date
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from rerail.workers.arrow.spelling import Array

_DAYS = range((date.min - date(1970, 1, 1)).days, (date.max - date(1970, 1, 1)).days + 1)
_MICROSECONDS_A_DAY = 86_400 * 10**6


def as_stored(values: Any) -> "Array | None":
    type_ = values.type
    if pa.types.is_timestamp(type_):
        try:
            values = values.cast(pa.timestamp("us", type_.tz))
        except pa.ArrowInvalid:
            return None
        return values if _in_calendar(values.view(pa.int64()), _MICROSECONDS_A_DAY) else None
    if pa.types.is_date32(type_):
        return values if _in_calendar(values.view(pa.int32()), 1) else None
    is_float = pa.types.is_float32(type_) or pa.types.is_float64(type_)
    is_exact = pa.types.is_signed_integer(type_) or pa.types.is_decimal128(type_)
    return values if is_float or is_exact or pa.types.is_boolean(type_) else None


def _in_calendar(times: Any, units_a_day: int) -> bool:
    return all((end or 0) // units_a_day in _DAYS for end in pc.min_max(times).as_py().values())
