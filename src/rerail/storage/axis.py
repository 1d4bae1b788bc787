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
_LEAST_STEPS = dict.fromkeys(_TIMES, "interval '1 microsecond'") | dict.fromkeys(
    (DATE, "smallint", "integer", "bigint"), "1::smallint"
)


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

    def contains(self, column: Column, windows: Iterable[Window], *, nulls: bool = True) -> str:
        """A condition on `heap`, which need not be an input. NULL comes before all values."""
        value, type_ = f"heap.{quote(column.name)}", _unrounded(column.type)
        cast = self._cast_to(type_)
        cast += ' collate "C"' if type_.startswith(("text", "character")) else ""

        def condition(start: str | None, end: str | None) -> str:
            before_end = "true" if end is None else f"{value} < {literal(end)}{cast}"
            if start is None:
                return f"{before_end} {'or' if nulls else 'and not'} {value} is null"
            return f"{value} >= {literal(start)}{cast} and {before_end}"

        return f"({' or '.join(condition(*it.bounds) for it in windows) or 'false'})"

    def value_at(self, column: Column, bound: Bound, *, just_before: bool) -> str | None:
        """An expression for a value of the column. None if its type has no last one before."""
        type_ = _unrounded(column.type)
        value = f"{literal(bound.text or '')}{self._cast_to(type_)}"
        if not just_before:
            return value
        return f"({value} - {_LEAST_STEPS[type_]})" if type_ in _LEAST_STEPS else None

    def beyond(self, bound: Bound, distance: Decimal) -> str:
        """An expression for the value that is this far from a bound, as `Bound.place` counts."""
        value = f"{literal(bound.text or '')}::{self.type}"
        step = f"make_interval(secs => {distance})" if self.is_time else f"({distance})"
        return f"({value} + {step})::{self.type}"

    def _cast_to(self, type_: str) -> str:
        """Whole days stay whole days in a column of timestamps."""
        return f"::date::{type_}" if self.type == DATE else f"::{type_}"

    async def windows(self, database: Executor, *sets: Sequence[Bounds]) -> list[list[Window]]:
        """Of each set, those whose bounds are values of the column."""
        texts = list(
            {text for windows in sets for it in windows for text in it if text is not None}
        )
        rows = await database.fetch(_sql.places, texts, self.type) if texts else []
        known = {
            text: self._bound(text, value, place) for text, value, place in rows if value != "NaN"
        }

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
