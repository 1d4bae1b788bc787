"""Keeps a mistaken high value from being a cursor's last, where it would hide all later rows."""

from collections.abc import Callable, Iterable, Sequence
from datetime import UTC, date, datetime, timedelta
from decimal import Decimal
from typing import Any, NamedTuple

from rerail.workers.hooks.dlt.cursor_text import meaning
from rerail.workers.sources.database.marks import AHEAD_OF_UTC, ROWS_LOOKED_AT, mark_of_numbers

_CLOCKS_DIFFER = timedelta(minutes=5)
_BETWEEN_TRIMS = 50 * ROWS_LOOKED_AT  # rows


class _Row(NamedTuple):
    size: Decimal
    value: object
    digest: str | None  # by which an append knows it again


class HighestRows:
    """Of one cursor, in one run.

    A cursor that is held back fetches the rows from its value on again. So an append keeps the
    numbers and digests of those that it has, as the rows `ahead`.
    """

    def __init__(self, *, appends: bool, ahead: Iterable[tuple[str, str | None]] = ()) -> None:
        self.appends = appends
        self._ahead = {(Decimal(number), digest) for number, digest in ahead}
        self._numbers_ahead = {number for number, _ in self._ahead}
        self._rows: list[_Row] = []
        self._floor, self._trim_at = Decimal("-Infinity"), _BETWEEN_TRIMS

    def heeded(self, counts: Sequence[tuple[object, int]]) -> list[object]:
        """Of a frame's values, highest first and each with its number of rows, those that count."""
        heeded, rows = [], 0
        for value, count in counts:
            if rows >= ROWS_LOOKED_AT and not self._ahead:
                break
            is_wanted = rows < ROWS_LOOKED_AT or _size(value) in self._numbers_ahead
            heeded += [value] if is_wanted and self._takes(value) else []
            rows += count
        return heeded

    def _takes(self, value: object) -> bool:
        return _kind(value) == "number" if self.appends else _kind(value) != "other"

    def is_new(self, value: object, digest_of_row: Callable[[], str | None]) -> bool:
        """Note a row. False if an earlier run has appended it."""
        if not self._takes(value):
            return True
        size = _size(value)
        if size < self._floor and size not in self._numbers_ahead:
            return True
        digest = digest_of_row() if self.appends else None
        self._rows.append(_Row(size, value, digest))
        if len(self._rows) > self._trim_at:
            self._trim()
        return (size, digest) not in self._ahead

    def trusted(self, start: object, last: object) -> object:
        """The value to go on from: `last`, unless that may be mistaken."""
        self._trim()
        above = [it for it in self._rows if _size(start) < it.size <= _size(last)]
        values = [it.value for it in above[:ROWS_LOOKED_AT]]
        if is_to_come(last):
            return next((it for it in values if not is_to_come(it)), start)
        if _kind(last) != "number" or not values:
            return last
        values += [start] if _kind(start) == "number" and self._floor <= _size(start) else []
        sizes = [str(_size(it)) for it in values]
        return values[sizes.index(mark_of_numbers(sizes, 0) or sizes[0])]

    def ahead_of(self, mark: object, *, is_held_back: bool) -> list[tuple[str, str | None]]:
        """For the next run, which starts from that value."""
        noted = {(it.size, it.digest) for it in self._rows if self.appends and is_held_back}
        rows = (it for it in self._ahead | noted if it[0] >= _size(mark))
        return sorted(((str(number), digest) for number, digest in rows), key=str)

    def _trim(self) -> None:
        """To the highest, and for an append those that tie with them."""
        self._rows.sort(key=lambda it: it.size, reverse=True)
        if len(self._rows) > ROWS_LOOKED_AT:
            self._floor = self._rows[ROWS_LOOKED_AT - 1].size
            ties = [it for it in self._rows[ROWS_LOOKED_AT:] if it.size == self._floor]
            self._rows[ROWS_LOOKED_AT:] = ties if self.appends else []
        self._trim_at = 2 * len(self._rows) + _BETWEEN_TRIMS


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
