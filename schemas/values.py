"""The small value types that definitions are made of.

A validator's message follows the name of the key in an error: "keep_for must be ...".
"""

import codecs
import re
from hashlib import sha256
from typing import Annotated, TypeVar

from pydantic import AfterValidator, BeforeValidator, Field

MAX_NAME_BYTES = 63  # PostgreSQL cuts a longer identifier short

_SECONDS = {"": 1, "s": 1, "m": 60, "h": 3600, "d": 86400, "w": 7 * 86400}
_BYTES = {"": 1, "b": 1} | {
    prefix + suffix: 1024**power  # as in PostgreSQL's own settings
    for power, prefix in enumerate("kmgt", start=1)
    for suffix in ("b", "ib")
}
_QUANTITY = re.compile(r"([0-9]{1,18}(?:\.[0-9]+)?) *([a-z]*)")

_IDENTIFIER = r'(?:[a-z_][a-z0-9_]*|"[\w .-]+")'
_MODIFIERS = r"(?:\ ?\(\ ?-?\w+\ ?(?:,\ ?-?\w+\ ?)*\))?"
_INTERVAL_FIELD = "(?:year|month|day|hour|minute|second)"
# Types of several words are spelled out, so that `int primary key` cannot pass for one.
_TYPE = re.compile(
    rf"""(?: double\ precision
           | (?:bit|char|character)\ varying {_MODIFIERS}
           | time(?:stamp)? {_MODIFIERS} \ ?with(?:out)?\ time\ zone
           | interval\ {_INTERVAL_FIELD} (?:\ to\ {_INTERVAL_FIELD})? {_MODIFIERS}
           | {_IDENTIFIER} (?:\.{_IDENTIFIER})? {_MODIFIERS}
         ) (?:\ ?\[[0-9]*\])*""",
    re.VERBOSE | re.IGNORECASE,
)


def check_name(name: str) -> str:
    if not re.fullmatch(r"[a-z_][a-z0-9_]*", name):
        raise ValueError("must be lower-case letters, digits and _, and not start with a digit")
    if len(name) > MAX_NAME_BYTES:
        raise ValueError(f"must be at most {MAX_NAME_BYTES} bytes long")
    return name


def _bare_or_full_name(name: str) -> str:
    for part in name.split(".", 1):
        check_name(part)
    return name


def as_list(value: object) -> object:
    """One name stands for a list of one, and no value for an empty list."""
    if value is None:
        return ()
    return (value,) if isinstance(value, str) else value


def _distinct(names: tuple[str, ...]) -> tuple[str, ...]:
    seen = set()
    for name in names:
        if name in seen:
            raise ValueError(f"lists {name} twice")
        seen.add(name)
    return names


def check_storable(text: str) -> str:
    if re.search(r"[\0\ud800-\udfff]", text):
        raise ValueError("must not hold a NUL character or a lone surrogate")
    return text


def as_words(value: object) -> object:
    if value is None:  # what YAML makes of a lone NULL
        raise ValueError("must be a list, such as [NULL, NA]")
    return as_list(value)


def _quantity(value: object, units: dict[str, int], examples: str) -> object:
    if isinstance(value, int | float):
        return value
    match = _QUANTITY.fullmatch(value.lower()) if isinstance(value, str) else None
    if not match or match[2] not in units:
        raise ValueError(f"must be {examples}")
    return round(float(match[1]) * units[match[2]], 6)


def as_seconds(value: object) -> object:
    return _quantity(value, _SECONDS, "seconds, or a duration such as 30s, 15m, 12h or 7d")


def as_bytes(value: object) -> object:
    size = _quantity(value, _BYTES, "bytes, or a size such as 500MB or 2GB")
    return int(size) if isinstance(size, float) else size


def _count_or_share(value: object) -> object:
    text = str(value).replace(" ", "")
    if re.fullmatch(r"[0-9]{1,18}", text):
        return int(text)
    if not re.fullmatch(r"([0-9]{1,2}(\.[0-9]{1,9})?|100)%", text):
        raise ValueError("must be a number of rows, or a share such as 1% or 0.5%")
    return text


def _postgres_type(text: str) -> str:
    text = " ".join(text.split())
    if not _TYPE.fullmatch(text):
        raise ValueError("must be the name of a PostgreSQL type, such as text or numeric(12, 2)")
    return text


def _delimiter(text: str) -> str:
    text = text.replace("\\t", "\t")  # YAML reads the escape only inside double quotes
    if len(text) != 1 or text in '"\r\n':
        raise ValueError('must be one character, such as ";" or "\\t", and no quote or line end')
    return text


def _encoding(name: str) -> str:
    try:
        codecs.lookup(name)
    except LookupError:
        raise ValueError("must be an encoding, such as utf-8, utf-16 or cp1252") from None
    return name


def _hook(target: str) -> str:
    module, _, function = target.partition(":")
    if module.endswith(".py") or not all(map(str.isidentifier, [*module.split("."), function])):
        raise ValueError("must be module:function, such as jobs:score for score() in jobs.py")
    return target


def _above_zero(seconds: float) -> float:
    if not seconds:
        raise ValueError("must be above zero")
    return seconds


def _key_path(value: object) -> object:
    keys = value if isinstance(value, list | tuple) else [value]
    if not (value and all(isinstance(key, str) for key in keys)):
        raise ValueError('must be text such as result.tracks, or keys such as [result, "2027"]')
    for key in keys:
        check_storable(key)
    return value


def empty_if_none(value: object) -> object:
    return {} if value is None else value


T = TypeVar("T")

Name = Annotated[str, AfterValidator(check_name)]
FormerName = Annotated[str, AfterValidator(_bare_or_full_name)]
Storable = Annotated[str, AfterValidator(check_storable)]  # PostgreSQL can hold it
NonEmpty = Annotated[str, Field(min_length=1)]
Names = Annotated[tuple[NonEmpty, ...], BeforeValidator(as_list), AfterValidator(_distinct)]
SomeNames = Annotated[Names, Field(min_length=1)]
Words = Annotated[tuple[str, ...], BeforeValidator(as_words)]  # any text, even empty or repeated
KeyPath = Annotated[str | tuple[str, ...], BeforeValidator(_key_path)]  # as text, joined by dots
Count = Annotated[int, Field(ge=0, lt=2**31)]
CountOrShare = Annotated[int | str, BeforeValidator(_count_or_share)]
Duration = Annotated[float, Field(ge=0, le=1000 * 365 * 86400), BeforeValidator(as_seconds)]
Timeout = Annotated[Duration, AfterValidator(_above_zero)]
ByteSize = Annotated[int, Field(ge=0, lt=2**63), BeforeValidator(as_bytes)]
PostgresType = Annotated[str, AfterValidator(_postgres_type)]  # safe to put into DDL
Delimiter = Annotated[str, AfterValidator(_delimiter)]
Encoding = Annotated[str, AfterValidator(_encoding)]
Hook = Annotated[str, AfterValidator(_hook)]  # module:function
OrEmpty = Annotated[T, BeforeValidator(empty_if_none)]  # a mapping whose key may stand alone


def fitted(name: str, suffix: str = "") -> str:
    """Within PostgreSQL's limit, and still distinct."""
    if len(name + suffix) > MAX_NAME_BYTES:
        suffix = f"_{sha256(name.encode()).hexdigest()[:8]}{suffix}"
    return name[: MAX_NAME_BYTES - len(suffix)] + suffix
