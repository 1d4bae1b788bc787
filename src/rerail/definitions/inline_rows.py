"""Rows that are written in YAML. A value keeps its text, and only a column's type reads it."""

import json
import re

from rerail.definitions import document
from rerail.definitions.document import NULLS, Mapping, Text
from rerail.definitions.problems import Problems
from rerail.schemas.selects import Place
from rerail.schemas.unit_tests import Value
from rerail.schemas.values import MAX_NAME_BYTES, check_storable

_WHOLE = "-?(?:0|[1-9][0-9]*)"
_DAY = "[0-9]{4}-[0-9]{2}-[0-9]{2}"
_TIME = rf"{_DAY}[T ][0-9]{{2}}:[0-9]{{2}}(?::[0-9]{{2}}(?:\.[0-9]{{1,6}})?)?"
# As in a file, 007 and 1e3 may be codes and `no` a country, so these are text.
_UNQUOTED = {
    "bigint": re.compile(r"-?(?:0|[1-9][0-9]{0,17})"),
    "numeric": re.compile(rf"{_WHOLE}(?:[eE][-+][0-9]+|\.[0-9]+(?:[eE][-+]?[0-9]+)?)?"),
    "boolean": re.compile("true|false", re.IGNORECASE),
}
_DATES = {
    "date": re.compile(_DAY),
    "timestamp without time zone": re.compile(_TIME),
    "timestamp with time zone": re.compile(rf"{_TIME} ?(?:Z|[-+][0-9]{{2}}(?::?[0-9]{{2}})?)"),
}


def read_rows(
    written: list[document.Value], label: str, place: Place, problems: Problems
) -> tuple[dict[str, Value], ...]:
    def report(line: int, text: str) -> None:
        problems.add(Place(file=place.file, line=line), f"{label}: {text}")

    rows = []
    for position, row in enumerate(written):
        if not isinstance(row, Mapping):
            line = document.line_of(written, (position,), place.line)
            report(line, "each row must be a mapping of columns to values, such as {id: 1}.")
            continue
        values = {}
        for name, line in row.lines.items():
            try:
                if not 0 < len(check_storable(name).encode()) <= MAX_NAME_BYTES:
                    raise ValueError(f"must be a column's name, of 1 to {MAX_NAME_BYTES} bytes")
                values[name] = _value(_member(row, name), line)
            except ValueError as error:
                report(line, f"{name!r} {error}.")
        rows.append(values)
    return tuple(rows)


def _member(mapping: Mapping, key: str) -> document.Value:
    """YAML makes {a: 1,5} into two keys, and `a: #1` into a key and a comment."""
    if key in mapping.blank:
        raise ValueError("has no value. Write null for NULL, and quote text that holds , or #")
    return mapping[key]


def _value(written: document.Value, line: int) -> Value:
    if written is None:
        return Value(None, None, line)
    if isinstance(written, Text):
        return Value(check_storable(str(written)), _type_of(written), line)
    as_array = check_storable(_as_array(written)) if isinstance(written, list) else None
    return Value(check_storable(_as_json(written)), "jsonb", line, as_array)


def _type_of(text: Text) -> str:
    patterns = _UNQUOTED | _DATES if text.is_plain else _DATES
    return next((type_ for type_, pattern in patterns.items() if pattern.fullmatch(text)), "text")


def _is_null(written: document.Value) -> bool:
    return written is None or (isinstance(written, Text) and written.is_plain and written in NULLS)


def _as_json(written: document.Value) -> str:
    """Numbers keep every digit."""
    if isinstance(written, Mapping):
        members = (f"{json.dumps(key)}: {_as_json(_member(written, key))}" for key in written)
        return f"{{{', '.join(members)}}}"
    if isinstance(written, list):
        return f"[{', '.join(map(_as_json, written))}]"
    if written is None or _is_null(written):
        return "null"
    is_literal = _type_of(written) in _UNQUOTED
    return written.lower() if is_literal else json.dumps(written, ensure_ascii=False)


def _as_array(written: document.Value) -> str:
    if isinstance(written, list):
        return f"{{{','.join(map(_as_array, written))}}}"
    if _is_null(written):
        return "NULL"
    text = written if isinstance(written, Text) else _as_json(written)
    return '"' + re.sub(r'["\\]', r"\\\g<0>", text) + '"'
