"""Where dlt, left to itself, would lose a row or a digit without a word."""

import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from decimal import Decimal
from functools import partialmethod
from importlib import import_module
from typing import Any

from dlt.extract.incremental.transform import JsonIncremental
from requests import Response

_WHOLE_NUMBER = re.compile(r"-?[0-9]{1,100}")


@contextmanager
def corrected() -> Iterator[None]:
    """They are taken back afterwards, since the process goes on to serve other hooks."""
    with (
        _replaced(Response, "json", partialmethod(Response.json, parse_float=_exact_number)),
        _replaced(import_module("dlt.extract.incremental"), "JsonIncremental", _RowFilter),
    ):
        yield


@contextmanager
def _replaced(owner: object, name: str, value: object) -> Iterator[None]:
    original = getattr(owner, name)
    setattr(owner, name, value)
    try:
        yield
    finally:
        setattr(owner, name, original)


def _exact_number(text: str) -> float | Decimal:
    """A float as ever, unless that would be another number."""
    number = float(text)
    return (
        number
        if (short := repr(number)) == text or Decimal(short) == Decimal(text)
        else Decimal(text)
    )


class _RowFilter(JsonIncremental):  # type: ignore[misc]
    """Decides by the cursor which dicts are new."""

    def find_cursor_value(self, row: Any) -> Any:
        value = super().find_cursor_value(row)
        is_ordered_as_text = isinstance(value, str) and self.last_value_func in (min, max)
        return _CursorText(value) if is_ordered_as_text and _meaning(value) else value

    def __call__(self, row: Any) -> tuple[Any, bool, bool]:
        kept, is_before_start, is_after_end = super().__call__(row)
        if is_before_start and self.range_start == "closed":
            # dlt says so too of a known row at the start, and paging would stop among its ties.
            value = self.last_value_func((self.find_cursor_value(row),))
            is_before_start = value != self.start_value
        return kept, is_before_start, is_after_end


class _CursorText(str):
    """Compares as the time or number that it spells. As text, "10" is before "9"."""

    __hash__ = str.__hash__

    def _order(self, other: object) -> int:
        if not isinstance(other, str):
            raise TypeError(f"Text cannot be compared with {type(other).__name__}")
        first, second = _meaning(self), _meaning(other)
        if not (first and second and first[0] == second[0]):
            first, second = ("text", str(self)), ("text", str(other))
        return (first > second) - (first < second)

    def __lt__(self, other: str) -> bool:
        return self._order(other) < 0

    def __gt__(self, other: str) -> bool:
        return self._order(other) > 0

    def __eq__(self, other: object) -> bool:
        return isinstance(other, str) and not self._order(other)

    def __ne__(self, other: object) -> bool:
        return not self == other


def _meaning(text: str) -> tuple[str, Any] | None:
    """Its kind and its value. Only values of one kind can be compared."""
    if _WHOLE_NUMBER.fullmatch(text):
        return "number", int(text)
    with suppress(ValueError):
        time = datetime.fromisoformat(text)
        return "instant" if time.tzinfo else "local time", time
    return None
