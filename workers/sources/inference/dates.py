"""How dates and times are written, without a `date_format` to say so."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache, partial

import pyarrow as pa

from rerail.workers.sources.arrays import Texts, replaced
from rerail.workers.sources.inference import plain
from rerail.workers.sources.inference.calendar import CLOCK, SIXTY, TIME, ZONE, existing_days
from rerail.workers.sources.inference.date_format import DateFormat
from rerail.workers.sources.inference.notation import Notation, mixture, unchanged

DATE = "date"
TIMESTAMP = "timestamp without time zone"
ZONED = "timestamp with time zone"

DAY_FIRST = "%d/%m/%Y"
MONTH_FIRST = "%m/%d/%Y"

_MIDNIGHT = r"[ T]00:00(?::00(?:\.0+)?)?"
_ISO = existing_days("{Y}-{m}-{d}".format_map)
_SPELLED = existing_days("{Y}/{m}/{d}|{d} {b} {Y}|{d}-{b}-{Y}|{b} {d},? {Y}".format_map)
_COMPACT = existing_days("{Y}{m}{d}".format_map, zero="0")
_ORDERS = {
    DAY_FIRST: (existing_days("{d}[-/.]{m}[-/.]{Y}".format_map), r"\3-\2-\1"),
    MONTH_FIRST: (existing_days("{m}[-/.]{d}[-/.]{Y}".format_map), r"\3-\1-\2"),
}
_ANY_DAY = r"\w+[-/. ]\w+,?[-/. ]\d+"
_SURELY_ISO = {
    DATE: partial(plain.are_iso, type_=pa.date32()),
    TIMESTAMP: partial(plain.are_iso, type_=pa.timestamp("us")),
}


def date_family(kind: str) -> str | None:
    """The type without its precision, if it is a date or a timestamp."""
    family = re.sub(r"\(\d\)", "", kind)
    return family if family in (DATE, TIMESTAMP, ZONED) else None


def is_time(kind: str) -> bool:
    return re.fullmatch(r"time(\(\d\))? with(out)? time zone", kind) is not None


@cache
def time_notation(kind: str) -> Notation:
    """PostgreSQL would drop a day or a zone in silence, and supply the server's own zone."""
    clock = rf"(?:{CLOCK}|24:00(?::00)?|(?:[01]\d|2[0-3])(?:{SIXTY}){{1,2}})"
    if "without" in kind:
        return Notation(kind, clock, bounds=_bounds(kind))
    in_utc = partial(replaced, pattern=f"^({clock})$", replacement=r"\1 UTC")
    return Notation(kind, f"{clock}(?: ?{ZONE})?", in_utc, _bounds(kind))


@cache
def formatted_notations(
    types: tuple[str, ...], date_format: str | None, earliest_year: int | None, *, declared: bool
) -> Sequence[Notation]:
    """The notations that `date_format` adds."""
    if date_format is None:
        return []
    written = DateFormat(date_format, earliest_year)
    notations = []
    for kind in types:
        if not written.has_time:
            pattern = written.pattern + _time_of_day(kind, declared)
        elif date_family(kind) == (ZONED if written.has_zone else TIMESTAMP) or (
            declared and date_family(kind) == ZONED
        ):
            pattern = written.pattern
        else:
            continue
        convert = _for_type(kind, written.convert, declared)
        notation = Notation(kind, pattern, convert, _bounds(kind), stated_order(date_format))
        notations.append(replace(notation, guesses_century=written.guesses_century))
    return notations


@cache
def date_notations(
    types: tuple[str, ...], date_format: str | None, *, declared: bool
) -> Sequence[Notation]:
    stated = stated_order(date_format)
    orders = [stated] if stated else list(_ORDERS)
    unmistakable = [_ISO, _SPELLED, *[_COMPACT] * declared]
    iso = _ladder(types, [_ISO], None, declared, within=[])
    spelled = _ladder(types, unmistakable, None, declared, within=iso)
    notations = iso + spelled
    for order in orders:
        days = [*unmistakable, _ORDERS[order][0]]
        notations += _ladder(types, days, order, declared, within=spelled)
    time = _time_of_day(ZONED, declared=True)
    patterns = {
        order: f"(?:{'|'.join(unmistakable)}|{days}){time}|-?infinity"
        for order, (days, _) in _ORDERS.items()
    }
    return [*notations, mixture(patterns, notations, outline=f"{_ANY_DAY}{time}")]


@cache
def stated_order(date_format: str | None) -> str | None:
    """It holds for other separators too, with or without times."""
    letters = DateFormat(date_format).letters if date_format else ""
    return {"dm": DAY_FIRST, "md": MONTH_FIRST}.get(letters[:2])


@cache
def iso_notations(types: tuple[str, ...]) -> Sequence[Notation]:
    return _ladder(types, [_ISO], None, False, within=[])


def _ladder(
    types: Sequence[str],
    days: Sequence[str],
    order: str | None,
    declared: bool,
    *,
    within: Sequence[Notation],
) -> list[Notation]:
    convert = partial(_year_first, order=order) if order else unchanged
    ladder: list[Notation] = []
    for kind in types:
        time = _time_of_day(kind, declared)
        includes = [narrower for narrower in within if narrower.type == kind]
        ladder.append(
            Notation(
                kind,
                f"(?:{'|'.join(days)}){time}" + ("|-?infinity" if declared else ""),
                _for_type(kind, convert, declared),
                _bounds(kind),
                convention=order,
                includes=(*includes, *(ladder if kind == TIMESTAMP else ())),
                outline=None if declared else _ANY_DAY + time,
                surely_fit=_SURELY_ISO.get(kind) if days == [_ISO] else None,
            )
        )
    return ladder


def _time_of_day(kind: str, declared: bool) -> str:
    """What may follow the day. PostgreSQL would drop, in silence, what the type cannot hold."""
    family = date_family(kind)
    if family == DATE:
        return f"(?:{_MIDNIGHT})?" if declared else ""
    if family == TIMESTAMP:
        return f"(?:{TIME})?"
    return f"(?:{TIME}(?: ?{ZONE})?)?" if declared else f"{TIME} ?{ZONE}"


def _bounds(kind: str) -> str | None:
    """PostgreSQL would round away the decimals of a second that the type lacks."""
    if precision := re.search(r"\((\d)\)", kind):
        return rf"[^.\x00]*(?:\.\d{{0,{precision[1]}}}0*(?:[^\d\x00][^\x00]*)?)?"
    return None


def _for_type(
    kind: str, convert: Callable[[Texts], Texts], declared: bool
) -> Callable[[Texts], Texts]:
    if not (declared and date_family(kind) == ZONED):
        return convert
    # Without a zone the server's own would apply, and a table would depend on where it is kept.
    return lambda values: replaced(convert(values), rf"^([^:]*\d(?:{TIME})?)$", r"\1 UTC")


def _year_first(values: Texts, order: str) -> Texts:
    return replaced(values, r"^0?(\d\d?)[-/.]0?(\d\d?)[-/.](\d{4})", _ORDERS[order][1])


def zero_padded(day: str) -> str:
    """For people to read: converted dates have only the digits that PostgreSQL needs."""
    return re.sub(
        r"^(\d{4})[-/](\d\d?)[-/](\d\d?)", lambda d: "{}-{:0>2}-{:0>2}".format(*d.groups()), day
    )
