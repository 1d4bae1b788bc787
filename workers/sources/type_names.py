"""PostgreSQL's own names for its built-in types, for when there is no server to ask."""

import re
from collections.abc import Mapping

_ALIASES = {
    **dict.fromkeys(["int", "int4"], "integer"),
    "int2": "smallint",
    "int8": "bigint",
    **dict.fromkeys(["decimal", "dec"], "numeric"),
    "float4": "real",
    **dict.fromkeys(["float", "float8"], "double precision"),
    "bool": "boolean",
    "varchar": "character varying",
    "char": "character",
    "time": "time without time zone",
    "timetz": "time with time zone",
    "timestamp": "timestamp without time zone",
    "timestamptz": "timestamp with time zone",
}
_BUILT_IN = re.compile(r"(\w+) ?(\([\d, ]+\))?((?:\[\])*)")


def full_name(written: str) -> str:
    if '"' in written:
        return written
    if not (found := _BUILT_IN.fullmatch(written.lower())):
        return written.lower()
    name, size = _ALIASES.get(found[1], found[1]), (found[2] or "").replace(" ", "")
    if name == "numeric" and "," not in size:
        size = size.replace(")", ",0)")
    stem, with_, zone = name.partition(" with")
    return stem + size + with_ + zone + found[3]


def full_names(declared: Mapping[str, str]) -> dict[str, str]:
    return {column: full_name(written) for column, written in declared.items()}


def is_common(spelled: str) -> bool:
    """Whether it is sure to be built in."""
    return re.sub(r"\(.*\)", "", spelled) in {*_ALIASES.values(), "text", "date", "jsonb", "bytea"}
