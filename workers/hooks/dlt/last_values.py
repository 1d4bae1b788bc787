"""Keeps a mistaken high value from being a cursor's last, where it would hide all later rows."""

from datetime import UTC, date, datetime, timedelta
from decimal import Decimal
from heapq import nlargest
from typing import Any

from rerail.workers.hooks.dlt.cursor_text import meaning
from rerail.workers.sources.database.marks import AHEAD_OF_UTC, ROWS_LOOKED_AT, mark_of_numbers

_CLOCKS_DIFFER = timedelta(minutes=5)


class HighestValues:
    """Of one cursor, in the rows of one run."""

    def __init__(self) -> None:
        self._values: list[object] = []

    def add(self, value: object) -> None:
        self._values.append(value)
        if len(self._values) > 50 * ROWS_LOOKED_AT:
            self._values = self._highest()

    def trusted(self, start: object, last: object) -> object:
        """The value to go on from: `last`, unless that may be mistaken."""
        # The resource may have converted the values since its cursor saw them.
        alike = (it for it in self._highest() if isinstance(it, str) == isinstance(last, str))
        values = [it for it in alike if _size(start) < _size(it) <= _size(last)]
        if is_to_come(last):
            return next((it for it in values if not is_to_come(it)), start)
        if _kind(last) != "number" or last not in values:
            return last
        values += [start] if _kind(start) == "number" else []
        sizes = [str(_size(it)) for it in values]
        return values[sizes.index(mark_of_numbers(sizes, 0) or sizes[0])]

    def _highest(self) -> list[object]:
        return nlargest(ROWS_LOOKED_AT, self._values, key=_size)


def is_to_come(value: object) -> bool:
    if (kind := _kind(value)) not in ("instant", "local time"):
        return False
    ahead = _CLOCKS_DIFFER if kind == "instant" else AHEAD_OF_UTC
    return _size(value) > Decimal((datetime.now(UTC) + ahead).timestamp())


def _meaning(value: object) -> tuple[str, Any]:
    is_plain = isinstance(value, str | int | float | Decimal | date)
    return (is_plain and meaning(str(value))) or ("other", None)


def _kind(value: object) -> str:
    return _meaning(value)[0]


def _size(value: object) -> Decimal:
    """A number, or a time in seconds. Any other value is below all of those."""
    _, meant = _meaning(value)
    if isinstance(meant, datetime):
        return Decimal(meant.replace(tzinfo=meant.tzinfo or UTC).timestamp())
    return Decimal("-Infinity" if meant is None else meant)
