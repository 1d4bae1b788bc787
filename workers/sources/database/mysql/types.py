"""The type that each of a source's columns has here, and how its values travel."""

from dataclasses import dataclass
from typing import NamedTuple

from asyncmy.constants import FIELD_TYPE, FLAG

from rerail.schemas.tables import Column
from rerail.workers.sources.database.mysql import values
from rerail.workers.sources.database.upstream import Fetched


class Field(NamedTuple):
    name: str
    code: int  # of its type, in the protocol
    length: int  # of its longest text, in bytes. Of a BIT, in bits
    scale: int
    flags: int  # only MEANINGFUL_FLAGS
    charset: str


@dataclass(frozen=True, kw_only=True)
class Converted(Fetched):
    to_text: values.Conversion


MEANINGFUL_FLAGS = FLAG.UNSIGNED | FLAG.ZEROFILL | FLAG.ENUM | FLAG.SET

# Signed, and unsigned.
_INTEGERS = {
    FIELD_TYPE.TINY: ("smallint", "smallint"),
    FIELD_TYPE.YEAR: ("smallint", "smallint"),
    FIELD_TYPE.SHORT: ("smallint", "integer"),
    FIELD_TYPE.INT24: ("integer", "integer"),
    FIELD_TYPE.LONG: ("integer", "bigint"),
    FIELD_TYPE.LONGLONG: ("bigint", "numeric(20,0)"),
}
_DATES = {
    FIELD_TYPE.DATE: "date",
    FIELD_TYPE.DATETIME: "timestamp without time zone",
    FIELD_TYPE.TIMESTAMP: "timestamp with time zone",
}
_OTHERS = {
    FIELD_TYPE.FLOAT: "real",
    FIELD_TYPE.DOUBLE: "double precision",
    FIELD_TYPE.TIME: "interval",  # it runs from -838 to 838 hours
    FIELD_TYPE.JSON: "jsonb",  # MariaDB's is a LONGTEXT
    FIELD_TYPE.NULL: "text",
}
# MariaDB describes its UUID, INET6 and INET4 as unsigned strings of these lengths.
_UNSIGNED_STRINGS = {4 * 36: "uuid", 4 * 39: "inet", 4 * 15: "inet"}
# In any other character set, some bytes stand for no character, and the server sends "?" for them.
_WHOLLY_MAPPED = ("utf", "ucs2", "latin1", "binary")

_FOR_DATES = (
    "Declare it as text under `columns`, turn such dates into NULL in `sql`, or set their rows "
    "aside with `bad_rows`."
)


def quote(name: str) -> str:
    return "`" + name.replace("`", "``") + "`"


def type_of(field: Field) -> str:
    """PostgreSQL's, that holds all its values."""
    is_unsigned = bool(field.flags & FLAG.UNSIGNED)
    if field.code in _INTEGERS:
        return _INTEGERS[field.code][is_unsigned]
    if field.code == FIELD_TYPE.NEWDECIMAL:
        digits = field.length - bool(field.scale) - (not is_unsigned)  # less the point and sign
        return f"numeric({max(digits, field.scale, 1)},{field.scale})"
    if field.code == FIELD_TYPE.BIT:
        return "boolean" if field.length == 1 else f"bit({field.length})"
    if field.code == FIELD_TYPE.STRING and is_unsigned and field.length in _UNSIGNED_STRINGS:
        return _UNSIGNED_STRINGS[field.length]
    return (_DATES | _OTHERS).get(field.code, "bytea" if field.charset == "binary" else "text")


def converted(name: str, field: Field, declared: str | None) -> Converted:
    own = type_of(field)
    expression, to_text = _reading(f"upstream.{quote(field.name)}", field, own, declared or own)
    return Converted(
        Column(name=name, type=declared or own),
        expression,
        is_exact=declared in (None, own),
        advice=_FOR_DATES if field.code in _DATES else None,
        to_text=to_text,
    )


def _reading(value: str, field: Field, own: str, wanted: str) -> tuple[str, values.Conversion]:
    """What to select, and what makes PostgreSQL's text of that."""
    if wanted == "bytea":
        return (value if own == "bytea" else f"cast({value} as binary)"), values.as_bytea
    if wanted == "uuid" and own == "bytea":
        return value, values.as_hex
    if field.code == FIELD_TYPE.BIT:
        number = f"cast({value} as unsigned)"
        is_bits = wanted.startswith("bit")
        return (f"lpad(bin({number}), {field.length}, '0')" if is_bits else number), values.plain
    if own in ("real", "double precision"):
        # By itself, a FLOAT is sent with six digits, and a DOUBLE(m,d) with d decimals.
        return f"{value} * 1e0", values.as_real if own == "real" else values.plain
    if own == "timestamp with time zone":
        return value, values.in_utc
    if field.flags & FLAG.ZEROFILL and wanted == own:
        return f"{value} + 0", values.plain
    if own == "text" and not field.charset.startswith(_WHOLLY_MAPPED):
        text = f"convert({value} using utf8mb4)"
        is_lost = f"hex(convert({text} using {field.charset})) <> hex({value})"
        return f"if({is_lost}, x'ff', cast({text} as binary))", values.checked  # FF is no UTF-8
    return value, values.checked if own in ("text", "bytea", "jsonb") else values.plain
