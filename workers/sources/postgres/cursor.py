"""Which rows a read by cursor fetches."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from hashlib import sha256

from pydantic import JsonValue

from rerail.postgres import column_list, literal, quote
from rerail.schemas.definitions import Source
from rerail.schemas.errors import StepError
from rerail.workers.sources.extraction import Asked
from rerail.workers.sources.postgres.fields import Field
from rerail.workers.sources.postgres.progress import PREPARED, Progress, advanced
from rerail.workers.sources.postgres.relation import relation
from rerail.workers.sources.postgres.remote import APPLICATION, Remote

# A snapshot misses a transaction that has not yet written, and xact_start is hidden across roles.
# Left out are those that cannot write to the source: in other databases, with no user (such as
# autovacuum), reads like this one, and the step itself. The prepared come last, or one that is
# being prepared could be in neither list.
_OPEN_TRANSACTIONS = f"""
select virtualxid from pg_locks held
where locktype = 'virtualxid' and mode = 'ExclusiveLock' and pid <> pg_backend_pid()
    and not exists (
        select from pg_stat_activity owner
        where owner.pid = held.pid and (
            datname is distinct from current_database() or usesysid is null
            or application_name = '{APPLICATION}' or application_name = 'rerail' and pid = $1))
union all
select '{PREPARED}' || transaction from pg_prepared_xacts where database = current_database()
"""

_INTEGERS = ("smallint", "integer", "bigint")
_FRACTIONS = ("numeric", "real", "double precision")
_TIMES = ("date", "timestamp without time zone", "timestamp with time zone")


@dataclass(frozen=True)
class CursorRead:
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

    async def progress(self, remote: Remote, fields: Sequence[Field]) -> Progress:
        """Inside the snapshot. If it equals the last, there is nothing new."""
        text = f'row({column_list(field.name for field in fields)})::text collate "C"'
        (edge,) = await remote.select(
            f"select count(*), sum(hashtextextended({text}, 0))::text"
            f" from {self._rows_from(self.next.mark)}"
        )
        shape = sorted(self.source.columns.items()), [tuple(field) for field in fields]
        return self.next.model_copy(update={"edge": _hash(*edge, *shape)})

    def _rows_from(self, *values: str | None) -> str:
        bounds = [self._looking_back(value) for value in values if value is not None]
        if len(bounds) < len(values):
            return relation(self.source)
        cursor = self.cursor
        tests = [f"{cursor} >= {bound}" for bound in dict.fromkeys(bounds)]
        return f"{relation(self.source)} where {' or '.join(tests)} or {cursor} is null"

    def _looking_back(self, value: str) -> str:
        """In a type that an index on the cursor can serve."""
        if not (amount := self.source.lookback):
            return literal(value)
        if self.type in _INTEGERS:
            return f"{literal(value)}::bigint - {int(amount)}"
        step = f"make_interval(secs => {amount})" if self.type in _TIMES else amount
        return f"{literal(value)}::{self.type} - {step}"


async def plan_read(
    remote: Remote, source: Source, asked: Asked, fields: Mapping[str, Field]
) -> CursorRead:
    """Before the snapshot, in a transaction that reads what is committed."""
    name = source.cursor or ""
    cursor = f"upstream.{quote(fields[name].name if name in fields else name)}"
    # No later value could pass infinity. COALESCE takes a domain down to its base type.
    ((mark, type_, database),) = await remote.select(
        "select mark::text, pg_typeof(coalesce(mark, null))::text, current_database()::text from ("
        f" select (select {cursor} from {relation(source)} where {cursor} is not null"
        f" and {cursor}::text not in ('infinity', 'Infinity', 'NaN')"
        f" order by {cursor} desc limit 1) as mark offset 0) highest"
    )
    if source.lookback and type_ not in (*_INTEGERS, *_FRACTIONS, *_TIMES):
        raise StepError(f"`lookback` needs a time or a number, and {source.cursor} is {type_}.")
    of = _hash(
        remote.label, remote.server, database, source.table, source.sql, source.cursor, type_
    )
    last = _last_progress(source, of, asked.state)
    open_now = []
    if mark != last.mark or last.stragglers:  # or else none of them can be behind the mark
        step = asked.scratch.session.connection.get_server_pid()
        open_now = [it for (it,) in await remote.select(_OPEN_TRANSACTIONS, step)]
    return CursorRead(source, cursor, type_, last, *advanced(last, mark, open_now))


def _last_progress(source: Source, of: str, state: Mapping[str, JsonValue]) -> Progress:
    """Other settings make other rows, so all are read again. An append would have them twice."""
    settings = _hash(source.key, sorted(source.exclude_columns), source.deleted_when)
    is_alike = state.get("settings") == settings or source.table_strategy == "append"
    if state.get("of") == of and is_alike:
        return Progress.model_validate(state)
    return Progress(of=of, settings=settings)


def _hash(*parts: object) -> str:
    return sha256(repr(parts).encode()).hexdigest()[:32]
