"""SQLite's values in COPY's text format. A value's text never depends on its neighbours."""

from collections.abc import Sequence
from types import NoneType
from typing import Any, cast

import pyarrow as pa
import pyarrow.compute as pc

from rerail.workers.sources.arrays import Texts, characters
from rerail.workers.sources.copy_format import encoded
from rerail.workers.sources.database.sqlite.file import Row, Value

_ARROW_TYPES = {int: pa.int64(), float: pa.float64(), bytes: pa.binary(), NoneType: pa.null()}


class NotTextError(Exception):
    """A value in the column at this position cannot be PostgreSQL's text."""

    def __init__(self, position: int) -> None:
        self.position = position


def copy_text(types: Sequence[str], rows: Sequence[Row]) -> bytes:
    columns = {}
    for position, values in enumerate(zip(*rows, strict=True)):
        try:
            texts = _as_hex(values) if types[position] == "bytea" else _as_text(values)
        except pa.ArrowInvalid:
            raise NotTextError(position) from None
        if b"\0" in characters(texts):
            raise NotTextError(position)
        columns[str(position)] = texts
    return encoded(pa.record_batch(columns))


def keeps_from_text(value: Value) -> str | None:
    if not isinstance(value, bytes):
        return None
    try:
        return "a NUL character" if "\0" in value.decode() else None
    except UnicodeDecodeError:
        return "bytes that are not UTF-8"


def _as_text(values: Sequence[Value]) -> Texts:
    """A real gets the fewest digits that read back as the same number."""
    classes: set[type] = {*map(type, values)} - {NoneType} or {NoneType}
    parts = []
    for class_ in classes:
        own = values if len(classes) == 1 else _only(class_, values)
        parts.append(pa.array(own, _ARROW_TYPES[class_], from_pandas=False).cast(pa.string()))
    return cast(Texts, pc.coalesce(*parts))


def _only(class_: type, values: Sequence[Value]) -> Sequence[Any]:
    return [value if isinstance(value, class_) else None for value in values]


def _as_hex(values: Sequence[Value]) -> Texts:
    """A number counts as its text."""
    each = (it if it is None or isinstance(it, bytes) else repr(it).encode() for it in values)
    return pa.array([None if it is None else rf"\x{it.hex()}" for it in each], pa.string())
