"""Whether values survive in another type. PostgreSQL rounds and cuts them without a word."""

import re
from typing import NamedTuple

from rerail.postgres import Query, Session, literal, quote
from rerail.schemas.tables import INTEGER_TYPES, Column

_BASE_OF_DOMAIN = Query("""
    select format_type(typbasetype, typtypmod) from pg_type
    where oid = to_regtype($1) and typtype = 'd'
""")

_SIZE = re.compile(r"\([-\d,]+\)|(?<=^interval) [a-z ]+")
_ZONE = r"(:\d\d|\dt\d{4,6})(\.\d*)?\s*([ap]m\s*)?([-+]\d|(?!([ap]m|bc|ad)\M)[a-z])"
_DATE = r"\d-\d+-\d"
_NANOSECONDS = r":\d\d\.\d{6,}[1-9]"


class _Family(NamedTuple):
    widest: str | None  # the type that holds all that the others do
    dropped: tuple[str, ...] = ()  # patterns for what even that one reads and does not keep


# Any other type either keeps what it reads or refuses it.
_FAMILIES = {
    **dict.fromkeys(["numeric", "real", "double precision"], _Family("numeric")),
    **dict.fromkeys(["character varying", "name", '"char"'], _Family("text")),
    **dict.fromkeys(["bit", "bit varying"], _Family("bit varying")),
    **dict.fromkeys(
        ["date", "timestamp without time zone"],
        _Family("timestamp without time zone", (_ZONE, _NANOSECONDS)),
    ),
    "timestamp with time zone": _Family("timestamp with time zone", (_NANOSECONDS,)),
    "time without time zone": _Family("time without time zone", (_DATE, _ZONE, _NANOSECONDS)),
    "time with time zone": _Family("time with time zone", (_DATE, _NANOSECONDS)),
    "interval": _Family("interval", (_NANOSECONDS,)),
    "character": _Family("bpchar"),
    "money": _Family(None, (r"\.\d{2,}[1-9]",)),
    "daterange": _Family(None, (":",)),
    "tsrange": _Family(None, (_ZONE,)),
}


async def loss_in_reading(session: Session, text: str, type_: str) -> str | None:
    """A condition: read as that type, the `text` loses something. None if no text can."""
    return loss_in_built_in(text, await base_type(session, type_))


async def base_type(session: Session, type_: str) -> str:
    """The type itself, unless it is a domain or an array of one."""
    while base := await session.fetchval(_BASE_OF_DOMAIN, type_.removesuffix("[]")):
        type_ = base + _brackets(type_)
    return type_


def loss_in_built_in(text: str, type_: str) -> str | None:
    """The same for a type that is no domain, in SQL that any server runs."""
    widest, dropped = _family(type_)
    losses = [f"{text} ~* {literal(pattern)}" for pattern in dropped]
    if widest not in (None, type_):
        losses.append(f"{text}::{type_}::text::{widest} <> {text}::{widest}")
    return " or ".join(losses) or None


async def lost_in_change(session: Session, relation: str, column: Column, type_: str) -> str | None:
    """A value that would not come back the same from that type. One that it refuses raises."""
    text, widest = f"{quote(column.name)}::text", _family(column.type).widest or "text"
    base, back = await base_type(session, type_), column.type
    unpadded = re.sub(r"^numeric\(.*\)", "numeric", base)  # an integer cannot read 5.00
    if back in INTEGER_TYPES and base in ("real", "double precision"):  # nor 1e+15
        back = widest = "numeric"
    changed = f"{text}::{unpadded}::text::{back}::text::{widest} <> {text}::{widest}"
    loss = loss_in_built_in(text, base)
    return await first_value(session, relation, column.name, f"{loss or 'false'} or {changed}")


async def first_value(session: Session, relation: str, name: str, condition: str) -> str | None:
    found = await session.select(
        f"select {quote(name)}::text from {relation} where {condition} limit 1"
    )
    return found[0][0] if found else None


def _family(type_: str) -> _Family:
    widest, dropped = _FAMILIES.get(_SIZE.sub("", type_.removesuffix("[]")), _Family(None))
    return _Family(widest and widest + _brackets(type_), dropped)


def _brackets(type_: str) -> str:
    return "[]" * type_.endswith("[]")
