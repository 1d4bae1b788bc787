"""Which rows a read by cursor fetches."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import timedelta
from decimal import Decimal
from hashlib import sha256
from typing import Generic

from pydantic import JsonValue

from rerail.schemas.definitions import Source
from rerail.schemas.errors import StepError
from rerail.schemas.tables import INTEGER_TYPES
from rerail.workers.sources.database import marks
from rerail.workers.sources.database.bounds import FRACTIONS, TIMES, units_in_a_second
from rerail.workers.sources.database.progress import Progress, advanced
from rerail.workers.sources.database.relation import relation
from rerail.workers.sources.database.upstream import F, Highest, Upstream
from rerail.workers.sources.extraction import Asked
from rerail.workers.sources.type_names import full_names

_NUMBERS = (*INTEGER_TYPES, *FRACTIONS)


@dataclass(frozen=True)
class CursorRead(Generic[F]):
    upstream: Upstream[F]
    source: Source
    cursor: str  # as SQL, by its name upstream
    type: str
    last: Progress
    next: Progress  # but for its edge, which needs the snapshot
    start: str | None

    @property
    def rows(self) -> str:
        """What follows FROM. The mark is below the start if the highest rows were deleted."""
        return self._rows_from(self.start, self.next.mark)

    async def progress(self, fields: Mapping[str, F]) -> Progress:
        """Inside the snapshot."""
        declared = self.source.columns
        rows = self._rows_from(self.next.mark)
        edge = await self.upstream.digest(fields, full_names(declared), rows)
        shape = sorted(declared.items()), [tuple(field) for field in fields.values()]
        types = {name: _hash(*tuple(field)[1:])[:8] for name, field in fields.items()}
        return self.next.model_copy(update={"edge": _hash(*edge, *shape), "types": types})

    def retyped(self, progress: Progress) -> tuple[str, ...]:
        """An ALTER may have changed these columns in every row, and raised no cursor."""
        before = self.last.types
        return tuple(name for name, it in progress.types.items() if before.get(name, it) != it)

    def _rows_from(self, *values: str | None) -> str:
        if None in values:
            return relation(self.source)
        cursor, lookback = self.cursor, self.source.lookback or 0
        starts = dict.fromkeys(value for value in values if value is not None)
        tests = [self.upstream.at_or_above(cursor, self.type, it, lookback) for it in starts]
        return f"{relation(self.source)} where {' or '.join(tests)} or {cursor} is null"


async def plan_read(
    upstream: Upstream[F], source: Source, asked: Asked, fields: Mapping[str, F]
) -> CursorRead[F]:
    """Before the snapshot."""
    field = fields[source.cursor or ""]
    cursor = f"upstream.{upstream.quote(field.name)}"
    highest = await _highest_so_far(upstream, source, cursor, field)
    await _refuse_unfit(upstream, source, highest)
    values, type_ = highest
    lookback = source.lookback or 0
    if source.database and values and type_ in _NUMBERS:
        lookback *= units_in_a_second(values[0])
    mark = _mark_of(highest, lookback)
    of = _hash(*await upstream.place(), source.table, source.sql, source.cursor, type_)
    last = _last_progress(source, of, asked.state)
    numbers = values if type_ in _NUMBERS else ()
    if mark and numbers and last.mark:
        if marks.still_holds(last.mark, last.rows_to_mark, numbers):
            mark = max(mark, last.mark, key=Decimal)
        elif marks.was_mistaken(last.mark, numbers, lookback):
            last = Progress(of=of, settings=last.settings, types=last.types)  # it hid rows
    open_now = []
    if mark != last.mark or last.stragglers:  # or else none of them can be behind the mark
        open_now = await upstream.open_transactions(asked.scratch)
    reached, start = advanced(last, mark, open_now)
    reached = reached.model_copy(update={"rows_to_mark": marks.rows_up_to(mark, numbers)})
    return CursorRead(upstream, source, cursor, type_, last, reached, start)


async def _highest_so_far(upstream: Upstream[F], source: Source, cursor: str, field: F) -> Highest:
    """Without the times that are sure to be still to come, however many they are."""
    values, type_ = await upstream.highest(cursor, field, relation(source), marks.ROWS_LOOKED_AT)
    horizon = marks.time_from_now(timedelta() if _has_zone(type_) else marks.AHEAD_OF_UTC)
    if values and type_ in TIMES and not marks.is_before(values[0], horizon):
        is_to_come = upstream.at_or_above(cursor, type_, horizon, 0)
        past = f"(select {cursor} from {relation(source)} where not ({is_to_come})) upstream"
        values, _ = await upstream.highest(cursor, field, past, marks.ROWS_LOOKED_AT)
    return Highest(values, type_)


def _mark_of(highest: Highest, lookback: float) -> str | None:
    if highest.type in _NUMBERS:
        return marks.mark_of_numbers(highest.values, lookback)
    if highest.type in TIMES and not _has_zone(highest.type):
        return marks.mark_of_local_times(highest.values)
    return next(iter(highest.values), None)


def _has_zone(type_: str) -> bool:
    return type_.endswith("with time zone")


async def _refuse_unfit(upstream: Upstream[F], source: Source, highest: Highest) -> None:
    if highest.type not in (*_NUMBERS, *TIMES):
        if source.lookback:
            raise StepError(
                f"`lookback` needs a time or a number, and {source.cursor} is {highest.type}."
            )
        if pair := marks.misordered_numbers(highest.values):
            raise StepError(
                f"The cursor {source.cursor} is text, in which {pair[1]} sorts before {pair[0]}, "
                "so rows would be missed. Cast it to a number in `sql`."
            )
    if source.lookback is None and await upstream.is_replica():
        raise StepError(
            "The server is a standby, which does not show open transactions, so the cursor would "
            "miss rows that are committed late. Set `lookback` to more than the longest "
            "transaction on its primary, such as 5m, or to 0 if rows are committed in the "
            "cursor's order."
        )


def _last_progress(source: Source, of: str, state: Mapping[str, JsonValue]) -> Progress:
    """Other settings make other rows, so all are read again. An append would have them twice."""
    settings = _hash(source.key, sorted(source.exclude_columns), source.deleted_when)
    is_alike = state.get("settings") == settings or source.table_strategy == "append"
    if state.get("of") == of and is_alike:
        return Progress.model_validate(state)
    return Progress(of=of, settings=settings)


def _hash(*parts: object) -> str:
    return sha256(repr(parts).encode()).hexdigest()[:32]
