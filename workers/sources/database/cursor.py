"""Which rows a read by cursor fetches."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from hashlib import sha256
from typing import Generic

from pydantic import JsonValue

from rerail.schemas.definitions import Source
from rerail.schemas.errors import StepError
from rerail.workers.sources.database.bounds import FRACTIONS, INTEGERS, TIMES
from rerail.workers.sources.database.progress import Progress, advanced
from rerail.workers.sources.database.relation import relation
from rerail.workers.sources.database.upstream import F, Highest, Upstream
from rerail.workers.sources.extraction import Asked
from rerail.workers.sources.type_names import full_names

_AHEAD_OF_UTC_AT_MOST = timedelta(hours=14)  # for a time with no zone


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
        """Inside the snapshot. If it equals the last, there is nothing new."""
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
        marks = dict.fromkeys(value for value in values if value is not None)
        tests = [self.upstream.at_or_above(cursor, self.type, mark, lookback) for mark in marks]
        return f"{relation(self.source)} where {' or '.join(tests)} or {cursor} is null"


async def plan_read(
    upstream: Upstream[F], source: Source, asked: Asked, fields: Mapping[str, F]
) -> CursorRead[F]:
    """Before the snapshot."""
    field = fields[source.cursor or ""]
    cursor = f"upstream.{upstream.quote(field.name)}"
    mark, type_ = await _highest_so_far(upstream, source, cursor, field)
    if source.lookback and type_ not in (*INTEGERS, *FRACTIONS, *TIMES):
        raise StepError(f"`lookback` needs a time or a number, and {source.cursor} is {type_}.")
    of = _hash(*await upstream.place(), source.table, source.sql, source.cursor, type_)
    last = _last_progress(source, of, asked.state)
    open_now = []
    if mark != last.mark or last.stragglers:  # or else none of them can be behind the mark
        open_now = await upstream.open_transactions(asked.scratch)
    return CursorRead(upstream, source, cursor, type_, last, *advanced(last, mark, open_now))


async def _highest_so_far(upstream: Upstream[F], source: Source, cursor: str, field: F) -> Highest:
    """A time to come is no mark: it would hide every row that is written until then."""
    mark, type_ = await upstream.highest(cursor, field, relation(source))
    ahead = timedelta() if type_.endswith("with time zone") else _AHEAD_OF_UTC_AT_MOST
    horizon = (datetime.now(UTC) + ahead).strftime("%Y-%m-%d %H:%M:%S.%f")
    if mark and type_ in TIMES and (mark[:5].isdigit() or mark.replace("T", " ") >= horizon):
        is_to_come = upstream.at_or_above(cursor, type_, horizon, 0)
        past = f"(select {cursor} from {relation(source)} where not ({is_to_come})) upstream"
        mark, _ = await upstream.highest(cursor, field, past)
    return Highest(mark, type_)


def _last_progress(source: Source, of: str, state: Mapping[str, JsonValue]) -> Progress:
    """Other settings make other rows, so all are read again. An append would have them twice."""
    settings = _hash(source.key, sorted(source.exclude_columns), source.deleted_when)
    is_alike = state.get("settings") == settings or source.table_strategy == "append"
    if state.get("of") == of and is_alike:
        return Progress.model_validate(state)
    return Progress(of=of, settings=settings)


def _hash(*parts: object) -> str:
    return sha256(repr(parts).encode()).hexdigest()[:32]
