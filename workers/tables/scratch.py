"""The table that arriving rows are put in before they are written."""

from collections.abc import AsyncIterable, Sequence

from rerail.postgres import Session, quote
from rerail.schemas.tables import Column
from rerail.workers.tables.naming import DATA_SCHEMA, LOAD, PART


class Scratch:
    """Temporary, unless it is `durable`: then it can become the table without a second copy."""

    def __init__(self, session: Session, load: int, *, durable: bool = False) -> None:
        self.session = session
        self.durable = durable
        self.has_parts = False
        self._load = load
        self._schema = DATA_SCHEMA if durable else "pg_temp"
        self._table = f"heap_{load}" if durable else f"scratch_{load}"
        self.name = f"{self._schema}.{self._table}"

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

    async def copy(self, names: Sequence[str], chunks: AsyncIterable[bytes]) -> int:
        """Add rows given as UTF-8 CSV with no header; how many there were."""
        status = await self.session.connection.copy_to_table(
            self._table, schema_name=self._schema, columns=names, source=chunks, format="csv"
        )
        return int(status.rpartition(" ")[2])
