"""MySQL and MariaDB as a back end."""

from collections.abc import AsyncGenerator, AsyncIterator, Mapping, Sequence
from contextlib import aclosing, asynccontextmanager
from datetime import datetime
from decimal import Decimal
from math import floor
from pathlib import Path
from typing import Any, cast

import pyarrow as pa
from asyncmy.constants import FLAG

from rerail.postgres import Session
from rerail.schemas.errors import StepError
from rerail.schemas.tables import INTEGER_TYPES
from rerail.storage.scratch import CopyFormat
from rerail.workers.sources.copy_format import encoded
from rerail.workers.sources.database.bounds import FRACTIONS, TIMES, lower_bound
from rerail.workers.sources.database.mysql import types
from rerail.workers.sources.database.mysql.remote import DeniedError, Remote, connected
from rerail.workers.sources.database.mysql.types import Converted, Field
from rerail.workers.sources.database.mysql.values import NotTextError
from rerail.workers.sources.database.upstream import Fetched, Highest, Upstream

_CHUNK_BYTES = 2**20
_FIRST_DAY = "'0001-01-01'"
_FOR_CURSORS = {*INTEGER_TYPES, *FRACTIONS, *TIMES, "text"} - {"real"}


class MySQL(Upstream[Field]):
    def __init__(self, remote: Remote, excluded: Sequence[str] = ()) -> None:
        self._remote = remote
        self._excluded = excluded

    def quote(self, name: str) -> str:
        return types.quote(name)

    async def begin_snapshot(self, table: str | None) -> None:
        """The first read of a row takes the snapshot, and by then `fields` has locked the tables.

        To a snapshot from before, a table that was filled and renamed into place would look empty.
        """
        await self._remote.select("start transaction read only")

    async def fields(self, select: str) -> list[Field]:
        found = await self._remote.descriptors(select)
        # The descriptors give the character set of the connection.
        listed = ", ".join(f"charset(described.{self.quote(it.name)})" for it in found)
        (charsets,) = await self._remote.select(
            f"select {listed} from (select 1) one left join ({select} limit 0) described on true"
        )
        return [
            Field(it.name, it.type_code, it.length, it.scale, it.flags & types.MEANINGFUL_FLAGS, of)
            for it, of in zip(found, charsets, strict=True)
        ]

    async def names(self, table: str) -> list[str]:
        try:
            return [it.name for it in await self._remote.descriptors(f"select * from {table}")]
        except DeniedError:  # a user is not even shown the columns that it has no right to
            shown = await self._remote.select(f"show columns from {table}")
            names = [name for name, *_, extra in shown if "INVISIBLE" not in (extra or "")]
            return [*dict.fromkeys([*names, *self._excluded])]

    async def fetched(
        self, fields: Mapping[str, Field], declared: Mapping[str, str], here: Session | None
    ) -> list[Fetched]:
        return [types.converted(name, it, declared.get(name)) for name, it in fields.items()]

    async def chunks(
        self, fetched: Sequence[Fetched], rows: str, form: CopyFormat = "text"
    ) -> AsyncGenerator[bytes, None]:
        select = f"select {', '.join(each.expression for each in fetched)} from {rows}"
        row_type = pa.struct([(each.column.name, pa.binary()) for each in fetched])
        waiting, size = list[Any](), 0
        async with aclosing(self._remote.stream(select)) as stream:
            async for arrived in stream:
                waiting.append(pa.array(arrived, row_type))
                if (size := size + waiting[-1].nbytes) >= _CHUNK_BYTES:
                    yield _for_copy(fetched, pa.concat_arrays(waiting))
                    waiting, size = [], 0
        if waiting:
            yield _for_copy(fetched, pa.concat_arrays(waiting))

    async def place(self) -> tuple[object, ...]:
        target = self._remote.target
        return target.host, target.port, target.socket, target.database

    async def highest(self, cursor: str, field: Field, rows: str, limit: int) -> Highest:
        type_ = types.type_of(field).partition("(")[0]
        # An ENUM sorts in one order, and compares in another.
        if type_ not in _FOR_CURSORS or field.flags & (FLAG.ENUM | FLAG.SET):
            raise StepError(
                f"{field.name} cannot be a cursor. Name a column of dates, timestamps, text, or "
                "numbers other than FLOAT."
            )
        is_mark = f"{cursor} is not null"
        if type_ in TIMES:  # no calendar has 2027-00-00 or 2027-02-30
            is_mark = f"{cursor} >= {_FIRST_DAY} and {cursor} + interval 0 day = {cursor}"
        value = types.converted(field.name, field, None)
        found = await self.sample([value], f"{rows} where {is_mark} order by {cursor} desc", limit)
        return Highest([text for (text,) in found if text is not None], type_)

    def at_or_above(self, cursor: str, type_: str, mark: str, lookback: float) -> str:
        """No literal depends on `sql_mode`."""
        match lower_bound(type_, mark, lookback):
            case datetime() as time:  # a zero date stands for NULL, so it is always fetched too
                since = time.date() if type_ == "date" else time
                return f"{cursor} >= '{since}' or {cursor} < {_FIRST_DAY}"
            case Decimal() as number if type_ in INTEGER_TYPES:
                bound = str(floor(number))
            case Decimal() as number:
                bound = format(number, "f" if type_ == "numeric" else "e")
            case text:
                bound = f"_utf8mb4 x'{text.encode().hex()}'"
        return f"{cursor} >= {bound}"


def _for_copy(fetched: Sequence[Fetched], rows: pa.StructArray) -> bytes:
    texts = {}
    for each, values in zip(cast("Sequence[Converted]", fetched), rows.flatten(), strict=True):
        name = each.column.name
        try:
            texts[name] = each.to_text(cast("pa.BinaryArray", values))
        except NotTextError as error:
            raise StepError(
                f"Column {name} holds {error}. Declare `columns: {{{name}: bytea}}`, or mend the "
                "value in `sql`."
            ) from None
    return encoded(pa.record_batch(texts))


@asynccontextmanager
async def opened_mysql(written: str, folder: Path, excluded: Sequence[str]) -> AsyncIterator[MySQL]:
    async with connected(written, folder) as remote:
        yield MySQL(remote, excluded)
