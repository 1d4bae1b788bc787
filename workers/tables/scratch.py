"""The table that arriving rows are put in before they are written."""

from collections.abc import AsyncIterable, AsyncIterator, Sequence
from contextlib import asynccontextmanager
from typing import Literal

from rerail.postgres import Query, Session, quote
from rerail.schemas.tables import Column
from rerail.workers.tables.naming import DATA_SCHEMA, LOAD, PART

CopyFormat = Literal["csv", "text", "binary"]

# With these settings a value's text is exact, and means the same on every server.
PORTABLE_TEXT = {
    "TimeZone": "UTC",
    "DateStyle": "ISO, MDY",
    "IntervalStyle": "postgres",
    "extra_float_digits": "3",
    "bytea_output": "hex",
    "lc_monetary": "C",
}

_SWAP_SETTINGS = Query("""
    select current_setting(name), set_config(name, value, true)
    from unnest($1::text[], $2::text[]) setting (name, value)
""")


class Scratch:
    """Temporary, unless it is `durable`: then it can become the table without a second copy."""

    def __init__(
        self, session: Session, load: int, *, durable: bool = False, use: str = "scratch"
    ) -> None:
        self.session = session
        self.durable = durable
        self.has_parts = False
        self._load = load
        self._schema = DATA_SCHEMA if durable else "pg_temp"
        self._table = f"heap_{load}" if durable else f"{use}_{load}"
        self.name = f"{self._schema}.{self._table}"

    def for_keys(self) -> "Scratch":
        """A second, temporary table."""
        return Scratch(self.session, self._load, use="all_keys")

    async def create(self, columns: Sequence[Column], *, parts: bool = False) -> None:
        """Start empty, even if rows were copied before. `parts` adds the integer column PART."""
        self.has_parts = parts
        fields = [f"{quote(column.name)} {column.type}" for column in columns]
        fields.append(f"{LOAD} bigint not null default {self._load}")
        if parts:
            fields.append(f"{PART} integer")
        await self.session.execute(
            f"drop table if exists {self.name};"
            f"create table {self.name} ({', '.join(fields)})"
            + ("" if self.durable else " on commit drop")
        )

    async def copy(
        self, names: Sequence[str], chunks: AsyncIterable[bytes], form: CopyFormat = "csv"
    ) -> int:
        """Add rows given in a format of COPY, as UTF-8 with no header; how many there were."""
        status = await self.session.connection.copy_to_table(
            self._table, schema_name=self._schema, columns=names, source=chunks, format=form
        )
        return int(status.rpartition(" ")[2])

    @asynccontextmanager
    async def reading_portable_text(self) -> AsyncIterator[None]:
        """If the block raises, the settings go with the transaction."""
        names = list(PORTABLE_TEXT)
        before = await self.session.fetch(_SWAP_SETTINGS, names, list(PORTABLE_TEXT.values()))
        yield
        await self.session.fetch(_SWAP_SETTINGS, names, [row[0] for row in before])
