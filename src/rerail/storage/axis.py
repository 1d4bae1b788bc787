"""The values of a window's column: how a bound is read as one, and how they are ordered."""

import json
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import Self

from rerail.postgres import Executor, literal, quote
from rerail.queries import Queries
from rerail.schemas.contracts import MOVING_DATE
from rerail.schemas.tables import Column
from rerail.schemas.windows import EVERYTHING, Bound, Bounds, Window

_sql = Queries("storage", "windows")

DATE, INSTANT = "date", "timestamp with time zone"
_TIMES = (DATE, "timestamp without time zone", INSTANT)
_NUMBERS = ("smallint", "integer", "bigint", "real", "double precision", "numeric")
_COARSE_TO_FINE = (*_NUMBERS, *_TIMES)


@dataclass(frozen=True)
class Axis:
    type: str

    @classmethod
    def of(cls, columns: Iterable[Column]) -> Self:
        """That of the finest. It has no precision, which would round a bound."""
        types = [_unrounded(column.type) for column in columns]
        known = [it for it in types if it in _COARSE_TO_FINE]
        return cls(max(known, key=_COARSE_TO_FINE.index, default=types[0]))

    @property
    def is_time(self) -> bool:
        return self.type in _TIMES

    def place_of(self, value: str) -> str | None:
        """An expression that gives a value's `Bound.place`, if that is a number."""
        if self.is_time:
            return f"extract(epoch from {value}::{self.type})"
        return f"{value}::text::numeric" if self.type in _NUMBERS else None

    def compared(self, column: Column, operator: str, bound: Bound) -> str:
        """A condition on `heap`, which need not be an input."""
        if bound.text is None:
            is_before_all = bound == EVERYTHING.start
            return "true" if is_before_all == operator.startswith(">") else "false"
        type_ = _unrounded(column.type)
        # Whole days stay whole days in a result that has timestamps.
        day = "::date" if self.type == DATE else ""
        order = ' collate "C"' if type_.startswith(("text", "character")) else ""
        return f"heap.{quote(column.name)} {operator} {literal(bound.text)}{day}::{type_}{order}"

    def contains(self, column: Column, windows: Iterable[Window]) -> str:
        """A condition on `heap`. NULL is in no window but that of everything."""
        parts = (
            f"{self.compared(column, '>=', start)} and {self.compared(column, '<', end)}"
            for start, end in windows
        )
        return f"({' or '.join(parts) or 'false'})"

    async def windows(self, database: Executor, *sets: Sequence[Bounds]) -> list[list[Window]]:
        """Of each set, those whose bounds are values of the column."""
        texts = list(
            {text for windows in sets for it in windows for text in it if text is not None}
        )
        rows = await database.fetch(_sql.places, texts, self.type) if texts else []
        known = {text: self._bound(text, value, place) for text, value, place in rows}

        def read(start: str | None, end: str | None) -> Window | None:
            first = EVERYTHING.start if start is None else known.get(start)
            last = EVERYTHING.end if end is None else known.get(end)
            return Window(first, last) if first and last else None

        return [[found for it in windows if (found := read(*it))] for windows in sets]

    def _bound(self, text: str, value: str, place: str) -> Bound:
        pinned = value if self.is_time and MOVING_DATE.match(text) else text
        found = json.loads(place, parse_float=Decimal, parse_int=Decimal)
        is_number = self.type in _COARSE_TO_FINE or isinstance(found, Decimal)
        return Bound(0, Decimal(found) if is_number else str(found), pinned)


def _unrounded(type_: str) -> str:
    bare = re.sub(r"\(.*\)", "", type_)
    return bare if bare in _COARSE_TO_FINE else type_
