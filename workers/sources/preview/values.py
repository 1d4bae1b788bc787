"""What PostgreSQL would refuse in a run, found without it for a preview."""

import ipaddress
import json
import re
from collections.abc import Callable, Sequence

import pyarrow as pa
import pyarrow.compute as pc

from rerail.schemas.tables import Column
from rerail.workers.sources import arrays
from rerail.workers.sources.batches import Batch
from rerail.workers.sources.rejections import refuse_nul, rejection_error

_ESCAPED_NUL = re.compile(r"(?<!\\)(?:\\\\)*\\u0000")
_UUID = "(?:[0-9a-f]{4}-?){7}[0-9a-f]{4}"


def has_nul(batch: Batch) -> bool:
    names = batch.rows.schema.names
    return any(b"\0" in arrays.characters(arrays.texts(batch.rows, name)) for name in names)


def can_judge(kind: str) -> bool:
    """Of the types that a run leaves to PostgreSQL."""
    return _check_for(kind) is not None


def raise_if_unreadable(batch: Batch, rows: pa.RecordBatch, columns: Sequence[Column]) -> None:
    """`rows` are those of the batch, converted for these columns."""
    for column in columns:
        values = arrays.texts(rows, column.name)
        if (row := arrays.first(pc.match_substring(values, "\0"))) is not None:
            refuse_nul(batch.cell(column.name, row))
        if check := _check_for(column.type):
            for row, text in enumerate(values.to_pylist()):
                try:
                    if text is not None:
                        check(text)
                except (ValueError, RecursionError):
                    reason = f"it cannot be read as {column.type}"
                    raise rejection_error(batch.cell(column.name, row), reason) from None


def _check_for(kind: str) -> Callable[[str], object] | None:
    return _matching(r"\s*(?:\[.*\]=)?\{.*\}\s*") if kind.endswith("[]") else _CHECKS.get(kind)


def _matching(pattern: str) -> Callable[[str], None]:
    compiled = re.compile(pattern, re.IGNORECASE | re.DOTALL)

    def check(text: str) -> None:
        if not compiled.fullmatch(text):
            raise ValueError(text)

    return check


def _check_json(text: str) -> None:
    json.loads(text, parse_int=str, parse_constant=int)  # which refuses NaN


def _check_jsonb(text: str) -> None:
    _check_json(text)
    if _ESCAPED_NUL.search(text):
        raise ValueError(text)


_CHECKS: dict[str, Callable[[str], object]] = {
    "json": _check_json,
    "jsonb": _check_jsonb,
    "uuid": _matching(rf"{_UUID}|\{{{_UUID}\}}"),
    "inet": ipaddress.ip_interface,
    "cidr": _matching(r"[\da-f.:]+(?:/\d+)?"),
    "interval": _matching(r".*\d.*|[-+]?infinity"),
    "bytea": _matching(r"\\x(?:\s*[\da-f]{2})*\s*|(?:[^\\]|\\\\|\\[0-3][0-7]{2})*"),
}
