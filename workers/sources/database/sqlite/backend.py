"""Reads a source from a SQLite file: first which kinds of value it has, then the values."""

from collections.abc import AsyncGenerator, AsyncIterator, Mapping, Sequence, Set
from contextlib import aclosing, asynccontextmanager
from functools import partial
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from rerail.postgres import Session, quote
from rerail.schemas.definitions import Source
from rerail.schemas.tables import Column
from rerail.storage.scratch import CopyFormat
from rerail.workers.sources.database.relation import relation
from rerail.workers.sources.database.sqlite import cursors, types
from rerail.workers.sources.database.sqlite.faults import Faults
from rerail.workers.sources.database.sqlite.file import File, connected
from rerail.workers.sources.database.sqlite.query import check_query
from rerail.workers.sources.database.sqlite.values import NotTextError, copy_text
from rerail.workers.sources.database.upstream import Fetched, Highest, Upstream

_ADVICE_FOR_TIME = "Mend it, or declare the column as text under `columns`."
_ADVICE_FOR_DECLARED_TIME = (
    "which could mean several times. Convert it to ISO 8601 in `sql`, such as by "
    "datetime(COLUMN, 'unixepoch')."
)
_ADVICE_FOR_CURSOR = (
    "but a cursor must have only numbers, or only times that start with YYYY-MM-DD, or it could "
    "skip rows. Convert it in `sql`, or do without the cursor."
)


class Field(NamedTuple):
    name: str
    hint: str  # its declared type in SQLite, if it has one
    fetched: Fetched | None = None  # once its values have been surveyed

    @property
    def sql(self) -> str:
        return f"upstream.{quote(self.name)}"


class Sqlite(Upstream[Field]):
    def __init__(self, file: File, source: Source) -> None:
        self._file = file
        self._faults = Faults(file, source)

    async def begin_snapshot(self, table: str | None) -> None:
        await self._file.begin()

    async def fields(self, select: str) -> list[Field]:
        """Python's driver keeps a result's declared types to itself, but a view shows them."""
        names = await self._file.names(select)
        await self._file.select(f"create temp view _rerail_fields as {select}")
        hints = await self._file.select("select type from pragma_table_info('_rerail_fields')")
        await self._file.select("drop view temp._rerail_fields")
        return [Field(name, hint) for name, (hint,) in zip(names, hints, strict=True)]

    async def names(self, table: str) -> list[str]:
        return await self._file.names(f"select * from {table}")

    async def surveyed(
        self,
        fields: Mapping[str, Field],
        declared: Mapping[str, str],
        known: Sequence[Column],
        rows: str,
    ) -> Mapping[str, Field]:
        had = {column.name: column.type for column in known if not column.provisional}
        choices = {
            name: [declared[name]] if name in declared else types.candidates(it.hint, had.get(name))
            for name, it in fields.items()
        }
        kinds = {name: types.kind_of(it.sql, choices[name]) for name, it in fields.items()}
        found = await self._distinct([*kinds.values()], rows)
        surveyed = {}
        for (name, field), present in zip(fields.items(), found, strict=True):
            fault = partial(self._faults.of_kind, name, field.sql, rows, kind=kinds[name])
            if type_ := declared.get(name):
                if wrong := types.misread(present, type_):
                    raise await fault(wrong=wrong, advice=_ADVICE_FOR_DECLARED_TIME)
                column = Column(name=name, type=type_)
            elif not present and had.get(name) not in types.HOLDS:
                column = Column(name=name, type=types.type_of_nulls(field.hint), provisional=True)
            elif type_ := types.holding(present, choices[name]):
                column = Column(name=name, type=type_)
            else:
                meant, wrong = types.strays(present, choices[name])
                raise await fault(wrong=wrong, advice=_advice_for_mix(meant, present, name in had))
            surveyed[name] = field._replace(fetched=_fetched(column, field.sql, present))
        return surveyed

    async def fetched(
        self, fields: Mapping[str, Field], declared: Mapping[str, str], here: Session | None
    ) -> list[Fetched]:
        return [field.fetched for field in fields.values() if field.fetched]

    async def chunks(
        self, fetched: Sequence[Fetched], rows: str, form: CopyFormat = "text"
    ) -> AsyncGenerator[bytes, None]:
        select = f"select {', '.join(each.expression for each in fetched)} from {rows}"
        encode = partial(copy_text, [each.column.type for each in fetched])
        try:
            async with aclosing(self._file.read(select, encode)) as chunks:
                async for chunk in chunks:
                    yield chunk
        except NotTextError as error:
            faulty = fetched[error.position]
            raise await self._faults.in_text(faulty.column.name, faulty.expression, rows) from None

    async def place(self) -> tuple[object, ...]:
        return (str(self._file.path),)

    async def highest(self, cursor: str, field: Field, rows: str, limit: int) -> Highest:
        """All values are looked at, as one in another notation could sort anywhere."""
        kind = cursors.type_as_cursor(cursor)
        (found,) = await self._distinct([kind], rows)
        if len(found) > 1 or "other" in found:
            wrong = {"other"} if "other" in found else {cursors.NUMBER}
            raise await self._faults.of_kind(
                field.name, cursor, rows, kind=kind, wrong=wrong, advice=_ADVICE_FOR_CURSOR
            )
        # No later value could pass infinity.
        is_finite = f"{cursor} > -9e999 and {cursor} < 9e999"
        is_mark = is_finite if cursors.NUMBER in found else f"{cursor} is not null"
        highest = await self._file.select(
            f"select {cursor} from {rows} where {is_mark}"
            f" order by {cursor} collate binary desc limit {limit}"
        )
        return Highest([_as_mark(it) for (it,) in highest], next(iter(found), cursors.NUMBER))

    def at_or_above(self, cursor: str, type_: str, mark: str, lookback: float) -> str:
        condition = cursors.from_number if type_ == cursors.NUMBER else cursors.from_time
        return condition(cursor, mark, lookback)

    async def digest(
        self, fields: Mapping[str, Field], declared: Mapping[str, str], rows: str
    ) -> tuple[object, ...]:
        digest = sha256()
        select = f"select {', '.join(field.sql for field in fields.values())} from {rows}"
        async with aclosing(self._file.read(select, lambda batch: repr(batch).encode())) as texts:
            async for text in texts:
                digest.update(text)
        return (digest.hexdigest(),)

    async def _distinct(self, kinds: Sequence[str], rows: str) -> list[Set[str]]:
        """The results of each of these expressions in all rows, but for that of a NULL."""
        listed = ", ".join(f"group_concat(distinct {kind})" for kind in kinds)
        (found,) = await self._file.select(f"select {listed} from {rows}")
        return [{*(joined or "null").split(",")} - {"null"} for joined in found]


def _as_mark(value: object) -> str:
    """A whole real gets all its digits."""
    return str(int(value) if isinstance(value, float) and value.is_integer() else value)


def _fetched(column: Column, value: str, kinds: Set[str]) -> Fetched:
    if column.type == "boolean":  # as a preview should show it
        value = f"case {value} when 1 then 'true' when 0 then 'false' else {value} end"
    advice = _ADVICE_FOR_TIME if types.is_time(column.type) else None
    return Fetched(column, value, types.is_exact(kinds, column.type), advice)


def _advice_for_mix(meant: str, kinds: Set[str], is_settled: bool) -> str:
    holder = "bytea" if "blob" in kinds or meant == "bytea" else "text"
    rebuild = " and rebuild the source" * is_settled
    return (
        f"but the column is {meant}. Mend the value, convert it in `sql`, or declare the column as "
        f"{holder} under `columns`{rebuild}."
    )


@asynccontextmanager
async def opened_sqlite(source: Source, folder: Path) -> AsyncIterator[Sqlite]:
    assert source.database is not None
    async with connected(source.database, folder) as file:
        if source.sql:
            await check_query(file, relation(source))
        yield Sqlite(file, source)
