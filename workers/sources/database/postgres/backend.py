"""PostgreSQL as a back end. It alone shows which transactions may yet commit rows."""

import asyncio
from collections.abc import AsyncGenerator, AsyncIterator, Mapping, Sequence
from contextlib import asynccontextmanager

from rerail.postgres import Session, column_list, literal
from rerail.schemas.tables import INTEGER_TYPES, Column
from rerail.storage.scratch import CopyFormat, Scratch
from rerail.storage.survival import loss_in_built_in
from rerail.workers.sources.database.bounds import TIMES
from rerail.workers.sources.database.postgres.fields import Field
from rerail.workers.sources.database.postgres.remote import APPLICATION, Remote, connected
from rerail.workers.sources.database.postgres.types import fetched_columns
from rerail.workers.sources.database.progress import PREPARED
from rerail.workers.sources.database.upstream import Fetched, Highest, TextRow, Upstream
from rerail.workers.sources.lossless import loss_error

_CHUNKS_AHEAD = 4

_NAMES = """
select attname::text from pg_attribute
where attrelid = $1::text::regclass and attnum > 0 and not attisdropped order by attnum
"""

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


class Postgres(Upstream[Field]):
    exact_format = "binary"

    def __init__(self, remote: Remote) -> None:
        self._remote = remote

    async def begin_snapshot(self, table: str | None) -> None:
        await self._remote.begin_snapshot(table)

    async def fields(self, select: str) -> list[Field]:
        return await self._remote.fields(select)

    async def names(self, table: str) -> list[str]:
        return [name for (name,) in await self._remote.select(_NAMES, table)]

    async def fetched(
        self, fields: Mapping[str, Field], declared: Mapping[str, str], here: Session | None
    ) -> list[Fetched]:
        return await fetched_columns(self._remote, fields, declared, here)

    async def chunks(
        self, fetched: Sequence[Fetched], rows: str, form: CopyFormat = "text"
    ) -> AsyncGenerator[bytes, None]:
        select = f"select {', '.join(each.expression for each in fetched)} from {rows}"
        waiting = asyncio.Queue[bytes | None](_CHUNKS_AHEAD)

        async def fetch() -> Exception | None:
            failure = None
            try:
                await self._remote.copy(select, form, waiting.put)
            except Exception as error:
                failure = error
            await waiting.put(None)
            return failure

        fetching = asyncio.create_task(fetch())
        try:
            while (chunk := await waiting.get()) is not None:
                yield chunk
            if failure := await fetching:
                raise failure
        finally:
            fetching.cancel()
            await asyncio.wait([fetching])

    async def sample(self, fetched: Sequence[Fetched], rows: str, limit: int) -> list[TextRow]:
        texts = ", ".join(f"{each.expression}::text" for each in fetched)
        found = await self._remote.select(f"select {texts} from {rows} limit $1", limit)
        return [tuple(row) for row in found]

    async def check_sample(self, column: Column, texts: Sequence[str | None]) -> None:
        if loss := loss_in_built_in("it", column.type):
            for (lost,) in await self._remote.select(
                f"select it from unnest($1::text[]) it where {loss}", texts
            ):
                raise loss_error(column, lost)

    async def begin_planning(self, table: str | None) -> None:
        await self._remote.begin("read committed")

    async def place(self) -> tuple[object, ...]:
        ((database,),) = await self._remote.select("select current_database()::text")
        return self._remote.label, self._remote.server, database

    async def highest(self, cursor: str, field: Field, rows: str, limit: int) -> Highest:
        # No later value could pass infinity. COALESCE takes a domain down to its base type.
        (found,) = await self._remote.select(
            "select array(select value::text from ("
            f" select {cursor} as value from {rows} where {cursor} is not null"
            f" and {cursor}::text not in ('infinity', 'Infinity', '-Infinity', 'NaN')"
            f" order by {cursor} desc limit {limit}) highest order by highest.value desc"
            f"), pg_typeof(coalesce((select {cursor} from {rows} limit 0), null))::text"
        )
        return Highest(*found)

    def at_or_above(self, cursor: str, type_: str, mark: str, lookback: float) -> str:
        if not lookback:
            return f"{cursor} >= {literal(mark)}"
        if type_ in INTEGER_TYPES:
            return f"{cursor} >= {literal(mark)}::bigint - {int(lookback)}"
        step = f"make_interval(secs => {lookback})" if type_ in TIMES else lookback
        return f"{cursor} >= {literal(mark)}::{type_} - {step}"

    async def is_replica(self) -> bool:
        return bool(await self._remote.select("select where pg_is_in_recovery()"))

    async def open_transactions(self, step: Scratch) -> list[str]:
        pid = step.session.connection.get_server_pid()
        return [name for (name,) in await self._remote.select(_OPEN_TRANSACTIONS, pid)]

    async def digest(
        self, fields: Mapping[str, Field], declared: Mapping[str, str], rows: str
    ) -> tuple[object, ...]:
        text = f'row({column_list(field.name for field in fields.values())})::text collate "C"'
        (found,) = await self._remote.select(
            f"select count(*), sum(hashtextextended({text}, 0))::text from {rows}"
        )
        return tuple(found)


@asynccontextmanager
async def opened_postgres(written: str, *, allow_row_security: bool) -> AsyncIterator[Postgres]:
    async with connected(written, allow_row_security=allow_row_security) as remote:
        yield Postgres(remote)
