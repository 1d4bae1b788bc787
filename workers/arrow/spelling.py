"""A column of Arrow or Python values, as the text that PostgreSQL reads."""

import json
from collections.abc import Callable, Mapping, Sequence
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from typing import Any, NamedTuple, TypeAlias, cast
from uuid import UUID

import pyarrow as pa
import pyarrow.compute as pc

Texts: TypeAlias = pa.StringArray
Array: TypeAlias = "pa.Array[Any]"

EXACT_IN_A_FLOAT = 2**53
FLOATS = {"real", "double precision"}
NUMBERS = {*FLOATS, "smallint", "integer", "bigint", "numeric"}
_BIGINT = range(-(2**63), 2**63)
_TOO_FINE = "PostgreSQL keeps whole microseconds. Round it, or make it text"


class Spelled(NamedTuple):
    texts: Texts
    types: set[str]  # of PostgreSQL; several if the values are mixed, none if nothing tells
    fits_float: bool = True  # no integer in it would be rounded as one
    is_arrow_text: bool = False  # a frame says that it is text, whatever it looks like


# For these, Arrow's own text will do.
_PLAIN = {
    "bool": "boolean",
    **dict.fromkeys(["int8", "uint8", "int16"], "smallint"),
    **dict.fromkeys(["uint16", "int32"], "integer"),
    **dict.fromkeys(["uint32", "int64"], "bigint"),
    "uint64": "numeric",
    **dict.fromkeys(["halffloat", "float"], "real"),
    "double": "double precision",
    **dict.fromkeys(["string", "large_string", "string_view"], "text"),
    **dict.fromkeys(["date32[day]", "date64[ms]"], "date"),
    "extension<arrow.json>": "jsonb",
}
_BY_PYTHON = {
    **dict.fromkeys(["binary", "large_binary", "binary_view", "fixed_size_binary"], "bytea"),
    "extension<arrow.uuid>": "uuid",
    "month_day_nano_interval": "interval",
}


def spell_arrow(values: Array) -> Spelled:
    """Raises ValueError or TypeError for what PostgreSQL cannot hold."""
    type_ = values.type
    if isinstance(values, pa.DictionaryArray):
        spelled = spell_arrow(values.dictionary)
        return spelled._replace(texts=spelled.texts.take(values.indices))
    if pa.types.is_decimal(type_):
        return Spelled(_without_exponents(_texts(values)), {"numeric"})
    if pa.types.is_timestamp(type_):
        texts = _texts(_in_microseconds(values, pa.timestamp("us")))  # in UTC, if it has a zone
        if type_.tz is None:
            return Spelled(texts, {"timestamp without time zone"})
        return Spelled(_suffixed(texts, "+00"), {"timestamp with time zone"})
    if pa.types.is_time(type_):
        texts = _texts(_in_microseconds(values, pa.time64("us")))
        return Spelled(texts, {"time without time zone"})
    if pa.types.is_duration(type_):
        texts = _texts(_in_microseconds(values, pa.duration("us")).cast(pa.int64()))
        return Spelled(_suffixed(texts, " microseconds"), {"interval"})
    if plain := _PLAIN.get(str(type_)):
        fits_float = plain != "bigint" or _fits_float(values)
        return Spelled(_texts(values), {plain}, fits_float, is_arrow_text=plain == "text")
    if isinstance(type_, pa.ExtensionType) and pa.types.is_integer(type_.storage_type):
        # Such as pandas' periods, which would come out as counts since 1970.
        raise TypeError(f"PostgreSQL has no type for {type_.extension_name}. Convert it")
    spelled = spell_python(values.to_pylist(maps_as_pydicts="strict"))
    stated = "jsonb" if pa.types.is_nested(type_) else _BY_PYTHON.get(str(type_).partition("[")[0])
    return spelled._replace(types={stated}) if stated else spelled


def _texts(values: Array) -> Texts:
    return cast(Texts, values.cast(pa.string()))


def _without_exponents(decimals: Texts) -> Texts:
    """Arrow writes a small decimal as 1E-8, and even a zero as 0E-8."""
    if not pc.match_substring(decimals, "E").true_count:
        return decimals
    return pa.array([text and f"{Decimal(text):f}" for text in decimals.to_pylist()], pa.string())


def _suffixed(texts: Texts, suffix: str) -> Texts:
    return cast(Texts, pc.binary_join_element_wise(texts, suffix, ""))  # type: ignore[call-overload]


def _in_microseconds(values: Array, type_: pa.DataType) -> Array:
    try:
        return cast(Array, values.cast(type_))
    except pa.ArrowInvalid:
        raise ValueError(_TOO_FINE) from None


def _fits_float(integers: Array) -> bool:
    ends = pc.min(integers).as_py(), pc.max(integers).as_py()
    return all(abs(end or 0) <= EXACT_IN_A_FLOAT for end in ends)


def spell_python(values: Sequence[object]) -> Spelled:
    """Not through Arrow, which would round mixed numbers and give all dicts the same keys."""
    types: set[str] = set()
    texts: list[str | None] = []
    fits_float = True
    for value in values:
        type_, text = spell_value(value)
        texts.append(text)
        if type_:
            types.add(type_)
            if type_ == "bigint" and abs(cast(int, value)) > EXACT_IN_A_FLOAT:
                fits_float = False
    return Spelled(pa.array(texts, pa.string()), types, fits_float)


def spell_value(value: object) -> tuple[str | None, str | None]:
    """Its PostgreSQL type, and its text."""
    match value:
        case None:
            return None, None
        case str():
            return "text", value
        case bool():
            return "boolean", "true" if value else "false"
        case int():
            return "bigint" if int(value) in _BIGINT else "numeric", str(int(value))
        case float():
            return "double precision", repr(float(value))
        case Decimal():
            return "numeric", str(value)
        case datetime() if value != value:  # pandas' NaT
            return None, None
        case datetime():
            _microseconds(getattr(value, "nanosecond", 0))  # pandas has them
            return f"timestamp {_zone(value)}", value.isoformat(" ")
        case date():
            return "date", value.isoformat()
        case time():
            return f"time {_zone(value)}", value.isoformat()
        case timedelta():
            _microseconds(getattr(value, "nanoseconds", 0))
            return "interval", f"{value // timedelta(microseconds=1)} microseconds"
        case bytes() | bytearray() | memoryview():
            return "bytea", "\\x" + value.hex()
        case UUID():
            return "uuid", str(value)
        case pa.MonthDayNano():
            months, days, nanoseconds = cast(Any, value)
            return (
                "interval",
                f"{months} mons {days} days {_microseconds(nanoseconds)} microseconds",
            )
        case Mapping() | list() | tuple():
            return "jsonb", _json(value)
    return spell_value(_builtin(value))


def _microseconds(nanoseconds: int) -> int:
    if nanoseconds % 1000:
        raise ValueError(_TOO_FINE)
    return nanoseconds // 1000


def _zone(value: datetime | time) -> str:
    return "without time zone" if value.utcoffset() is None else "with time zone"


def _builtin(value: Any) -> object:
    """A NumPy or Arrow value as Python's own."""
    if (dtype := str(getattr(value, "dtype", ""))) in ("datetime64[ns]", "timedelta64[ns]"):
        coarse = value.astype(dtype.replace("ns", "us"))  # or NumPy would give a bare count
        if ((coarse != value) & (value == value)).any():  # NaT equals nothing
            raise ValueError(_TOO_FINE)
        value = coarse
    for method in ("tolist", "as_py"):
        convert: Callable[[], object] | None = getattr(value, method, None)
        if convert and type(converted := convert()) is not type(value):
            return converted
    raise TypeError(f"PostgreSQL has no type for {type(value).__name__}. Convert it")


def _json(value: object) -> str:
    """As PostgreSQL's to_jsonb would: decimals keep their digits, and what JSON lacks is text."""
    if isinstance(value, Mapping):
        pairs = (f"{_quoted(spell_value(k)[1] or '')}:{_json(v)}" for k, v in value.items())
        return "{" + ",".join(pairs) + "}"
    if isinstance(value, list | tuple):
        return "[" + ",".join(map(_json, value)) + "]"
    if isinstance(value, datetime) and value == value:  # as text, it can keep nanoseconds
        return _quoted(value.isoformat(" "))
    type_, text = spell_value(value)
    if text is None:
        return "null"
    if type_ in ("double precision", "numeric") and not Decimal(text).is_finite():
        return _quoted(str(Decimal(text)))
    is_bare = type_ in ("boolean", "bigint", "numeric", "double precision", "jsonb")
    return text if is_bare else _quoted(text)


def _quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)
