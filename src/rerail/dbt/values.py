"""A query's values as dbt's own driver would give them, from their text."""

import json
import re
from collections.abc import Callable
from datetime import date, datetime, time
from decimal import Decimal
from functools import partial
from typing import Any

from psycopg2 import extensions

Cast = Callable[[str], Any]

_ELEMENT = re.compile(r'[{}]|"(?:[^"\\]|\\.)*"|[^{},]+', re.DOTALL)


def _moment(kind: type[date]) -> Cast:
    ends = {"infinity": kind.max, "-infinity": kind.min}
    return lambda text: ends.get(text) or kind.fromisoformat(text)


# By the ids of a type and of its array. Any other stays text.
_CASTS: dict[tuple[int, int], Cast] = {
    (16, 1000): "t".__eq__,
    (17, 1001): lambda text: extensions.string_types[17](text, None),
    (18, 1002): str,
    (19, 1003): str,
    (20, 1016): int,
    (21, 1005): int,
    (23, 1007): int,
    (25, 1009): str,
    (26, 1028): int,
    (114, 199): json.loads,
    (700, 1021): float,
    (701, 1022): float,
    (1042, 1014): str,
    (1043, 1015): str,
    (1082, 1182): _moment(date),
    (1083, 1183): time.fromisoformat,
    (1114, 1115): _moment(datetime),
    (1184, 1185): _moment(datetime),
    (1186, 1187): lambda text: extensions.string_types[1186](text, None),
    (1266, 1270): time.fromisoformat,
    (1700, 1231): Decimal,
    (3802, 3807): json.loads,
}


def cast_for(type_id: int) -> Cast:
    for (single, array), cast in _CASTS.items():
        if type_id in (single, array):
            return cast if type_id == single else partial(_array, cast=cast)
    return str


def _array(text: str, cast: Cast) -> Any:
    nested: list[list[Any]] = [[]]
    for element in _ELEMENT.findall(text, text.index("{")):
        if element == "{":
            nested.append([])
        elif element == "}":
            ended = nested.pop()
            nested[-1].append(ended)
        elif element.startswith('"'):
            nested[-1].append(cast(re.sub(r"\\(.)", r"\1", element[1:-1], flags=re.DOTALL)))
        else:
            nested[-1].append(None if element == "NULL" else cast(element))
    return nested[0][0]
