"""The values that PostgreSQL would round or cut in silence, to make them fit a type."""

import re
import struct
from collections.abc import Callable
from contextlib import suppress
from decimal import Decimal
from functools import cache, partial
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from rerail.workers.sources import arrays
from rerail.workers.sources.arrays import Texts
from rerail.workers.sources.inference.intervals import keeps_all

Limit = Callable[[Texts], int | None]  # the first row whose value the type cannot hold

_SIZED = re.compile(r"([a-z ]+)(?:\((\d+)(?:,(-?\d+))?\))?")
_NAME_BYTES = 63
_ZONE = re.compile(r":\d\d(?:\.\d*)?\s*(?:[-+]\d|(?![ap]m\b|bc\b)[a-z])", re.IGNORECASE)


@cache
def limit_of(kind: str) -> Limit | None:
    """For values as PostgreSQL reads them."""
    found = _SIZED.fullmatch(kind)
    family, size, scale = found.groups() if found else (None, None, None)
    match family:
        case "real" | "double precision":
            return partial(_first_rounded_float, is_single=family == "real")
        case "numeric" if size:
            return _numeric_limit(int(size), int(scale or 0))
        case "character varying" | "character" if size:  # even spaces at the end
            return lambda values: _first_above(pc.utf8_length(values), int(size))
        case "character":
            return limit_of("character(1)")
        case "name":
            return lambda values: _first_above(pc.binary_length(values), _NAME_BYTES)
        case "money":
            return partial(arrays.first_mismatch, pattern=r"[^.\x00]*(?:\.\d{0,2}0*\)?)?")
        case "daterange":
            return partial(arrays.first_mismatch, pattern=r"[^:\x00]*")
        case "tsrange":
            return partial(_first_failing, plain="", holds=lambda text: not _ZONE.search(text))
        case str() if family.split()[0] == "interval":
            last_field = "second" if family == "interval" else family.split()[-1]
            holds = partial(keeps_all, last_field=last_field, places=int(size or 6))
            plain = r"[\d: ]*" if last_field == "second" else r"\d*"
            plain = r"[^.\x00]*" if kind == "interval" else plain
            return partial(_first_failing, plain=plain, holds=holds)
    return None


def _first_above(lengths: Any, most: int) -> int | None:
    return arrays.first(pc.greater(lengths, pa.scalar(most)))


def _first_failing(values: Texts, plain: str, holds: Callable[[str], bool]) -> int | None:
    """Values that match `plain` are sure to fit, so only the others are looked at one by one."""
    if arrays.first_mismatch(values, plain) is None:
        return None
    doubtful = arrays.nulled(values, pc.match_substring_regex(values, f"^(?:{plain})$"))
    listed = enumerate(doubtful.to_pylist())
    return next((row for row, text in listed if text is not None and not holds(text)), None)


def _numeric_limit(precision: int, scale: int) -> Limit:
    def holds(text: str) -> bool:
        number = _decimal(text)
        if number is None or not number.is_finite():
            return number is not None and number.is_nan()
        return not number or (number.adjusted() < precision - scale and _places(number) <= scale)

    whole, places = min(precision - scale, 99), min(scale, 99)
    plain = rf"[-+]?0*\d{{0,{whole}}}(?:\.\d{{0,{places}}}0*)?" if min(whole, scale) >= 0 else "0"
    return partial(_first_failing, plain=plain, holds=holds)


def _first_rounded_float(values: Texts, *, is_single: bool) -> int | None:
    """A float holds a number if it prints as that number, to as many digits as were written."""

    def holds(text: str) -> bool:
        number = _decimal(text)
        if number is None or not number.is_finite() or not number:
            return number is not None
        try:
            stored = struct.unpack(code, struct.pack(code, float(text)))[0]
        except OverflowError:
            return False
        return Decimal(f"{stored:.{number.adjusted() + _places(number)}e}") == number

    code, arrow, sure = ("<f", pa.float32(), 6) if is_single else ("<d", pa.float64(), 15)
    if arrays.first_mismatch(values, plain := rf"[-+]?[\d.]{{1,{sure}}}") is None:
        return None
    with suppress(
        pa.ArrowInvalid
    ):  # most long values were written from such a float, as Arrow writes one
        values = arrays.nulled(values, pc.equal(values.cast(arrow).cast(pa.string()), values))
    return _first_failing(values, plain, holds)


def _decimal(text: str) -> Decimal | None:
    try:
        return Decimal(text)
    except ArithmeticError:
        return None


def _places(number: Decimal) -> int:
    """Of its last digit that is not zero: 2 for 1.250, and -2 for 1200."""
    digits = "".join(map(str, number.as_tuple().digits))
    return len(digits.rstrip("0")) - 1 - number.adjusted()
