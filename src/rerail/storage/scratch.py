"""The table that arriving rows are put in before they are written."""

from collections.abc import AsyncIterable, Sequence
from contextlib import AbstractAsyncContextManager
from typing import Literal

from rerail.postgres import Session, column_list, quote
from rerail.schemas.tables import Column, Layout
from rerail.storage import indexes
from rerail.storage.heaps import DATA_SCHEMA, identifying
from rerail.storage.settings import settings_of
from rerail.storage.tags import FILE, LOAD, SINCE, TYPES, UNSET

CopyFormat = Literal["text", "binary"]

# With these settings a value's text is exact, and means the same on every server.
PORTABLE_TEXT = {
    "TimeZone": "UTC",
    "DateStyle": "ISO, MDY",
    "IntervalStyle": "postgres",
    "extra_float_digits": "3",
    "bytea_output": "hex",
    "lc_monetary": "C",
}

# The disk starts on a new heap while it is being filled, which leaves less for the commit.
_WRITE_EARLY = "set local backend_flush_after = '2MB'"


class Scratch:
    """Temporary, unless it is `durable`: then it can become the table without a second copy."""

    def __init__(
        self, session: Session, load: int, *, durable: bool = False, use: str = "scratch"
    ) -> None:
        self.session = session
        self.durable = durable
        self._load = load
        self._schema = DATA_SCHEMA if durable else "pg_temp"
        self._table = f"heap_{load}" if durable else f"{use}_{load}"
        self.name = f"{self._schema}.{self._table}"

    def another(self, use: str) -> "Scratch":
        """A second, temporary table."""
        return Scratch(self.session, self._load, use=use)

    async def create(self, columns: Sequence[Column], *, file: int = 0) -> None:
        """Start empty, even if rows were copied before. `file` is for rows that bring no FILE."""
        defaults = {**UNSET, LOAD: self._load, SINCE: self._load, FILE: file}
        fields = [f"{tag} {it} default {defaults[tag]}" for tag, it in TYPES.items()]
        # A copy's rows bring their own tags.
        fields += [f"{quote(it.name)} {it.type}" for it in columns if it.name not in TYPES]
        await self.session.execute(
            f"drop table if exists {self.name};"
            f"create table {self.name} ({', '.join(fields)})"
            + (f";{identifying(self.name)}{_WRITE_EARLY}" if self.durable else " on commit drop")
        )

    async def drop(self) -> None:
        await self.session.execute(f"drop table if exists {self.name}")

    async def copy(
        self, names: Sequence[str], chunks: AsyncIterable[bytes], form: CopyFormat = "text"
    ) -> int:
        """Add rows given in a format of COPY, as UTF-8 with no header; how many there were."""
        status = await self.session.connection.copy_to_table(
            self._table, schema_name=self._schema, columns=names, source=chunks, format=form
        )
        return int(status.rpartition(" ")[2])

    async def retype(self, columns: Sequence[Column]) -> None:
        """Give these columns their types, by reading each value's text."""
        changes = ", ".join(
            f"alter {quote(it.name)} type {it.type} using {quote(it.name)}::text::{it.type}"
            for it in columns
        )
        if changes:
            await self.session.execute(f"alter table {self.name} {changes}")

    async def index_uniquely(self, key: tuple[str, ...]) -> None:
        """A new heap needs that index anyway."""
        await self.session.execute(
            indexes.creation(self._load, Layout(key=key))
            if self.durable
            else f"create unique index on {self.name} ({column_list(key)})"
        )

    async def index(self, columns: tuple[str, ...]) -> None:
        """Of a durable one, under the name that its heap would give that index."""
        await self.session.execute(indexes.creation(self._load, Layout(indexes=(columns,))))

    def reading_portable_text(self) -> AbstractAsyncContextManager[None]:
        return settings_of(self.session, PORTABLE_TEXT)
