"""A column's type here, from the kinds of value that it holds. Pure.

The type that SQLite declares settles only what the values leave open.
"""

import re
from collections.abc import Sequence, Set

from rerail.storage.columns import without_size
from rerail.workers.sources.database.bounds import TIMES

DATE, TIMESTAMP, ZONED = TIMES
ISO_DATE = "[0-9][0-9][0-9][0-9]-[0-9][0-9]-[0-9][0-9]"  # for GLOB

# The kinds of value that each type holds exactly.
HOLDS = {
    "boolean": {"0 or 1"},
    "bigint": {"0 or 1", "integer"},
    "numeric": {"0 or 1", "integer", "real"},
    "double precision": {"real"},
    DATE: {"date"},
    TIMESTAMP: {"date", "timestamp"},
    ZONED: {"zoned"},
    "text": {"date", "timestamp", "zoned", "day and month", "text"},
    "bytea": {"blob"},
}
_WIDER = {"bigint": "numeric", DATE: TIMESTAMP}
# PostgreSQL would take 03/04/2027 for March, and the number 270304 for a date.
_MISREAD_AS_TIMES = {"integer", "real", "day and month"}

_WITHOUT_HINT = ("bigint", "numeric", "text", "bytea")
_HINTS = {
    "BOOL": ("boolean",),
    "INT": ("bigint",),
    "CHAR|CLOB|TEXT": ("text",),
    "BLOB": ("bytea",),
    "REAL|FLOA|DOUB": ("double precision",),
    "NUM|DEC|MONEY": ("numeric",),
    "DATETIME|TIMESTAMP": (TIMESTAMP, ZONED),
    "DATE": TIMES,
}


def candidates(hint: str, known: str | None) -> Sequence[str]:
    """The types that a column may get, best first. One that it has had can only widen."""
    if known in HOLDS:
        return [known, _WIDER.get(known, known)]
    return [*_hinted(hint), *_WITHOUT_HINT]


def type_of_nulls(hint: str) -> str:
    return next(iter(_hinted(hint)), "text")


def holding(kinds: Set[str], types: Sequence[str]) -> str | None:
    return next((type_ for type_ in types if kinds <= HOLDS[type_]), None)


def strays(kinds: Set[str], types: Sequence[str]) -> tuple[str, Set[str]]:
    """The type that the column was meant to have, and the kinds that keep it from any."""
    meant = next((type_ for type_ in types if kinds & HOLDS[type_]), types[0])
    return meant, kinds - HOLDS[_WIDER.get(meant, meant)]


def is_exact(kinds: Set[str], type_: str) -> bool:
    """A column that is declared as text or bytea takes each value's text or bytes."""
    return type_ in ("text", "bytea") or kinds <= HOLDS.get(type_, set())


def misread(kinds: Set[str], declared: str) -> Set[str]:
    return kinds & _MISREAD_AS_TIMES if is_time(declared) else set()


def is_time(type_: str) -> bool:
    return without_size(type_) in TIMES


def kind_of(value: str, types: Sequence[str]) -> str:
    """SQL for a value's kind. It is only as fine as the choice among those types needs."""
    if "boolean" in types:
        return f"iif(typeof({value}) = 'integer' and {value} in (0, 1), '0 or 1', typeof({value}))"
    if not any(map(is_time, types)):
        return f"typeof({value})"
    return f"""case
        when typeof({value}) <> 'text' then typeof({value})
        when {value} glob '{ISO_DATE}[ T][0-9][0-9]:*' then case
            when julianday({value}) is null or {value} glob '*.{"[0-9]" * 7}*' then 'text'
            when substr({value}, 17) glob '*[+Zz-]*' then 'zoned' else 'timestamp' end
        when {value} glob '{ISO_DATE}' and julianday({value}) is not null then 'date'
        when substr(ltrim({value}), 1, 4) glob '*[0-9][./ -][0-9]*' then 'day and month'
        else 'text' end"""


def _hinted(hint: str) -> Sequence[str]:
    return next((it for words, it in _HINTS.items() if re.search(words, hint.upper())), ())
