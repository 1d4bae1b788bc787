"""The keys that a history's merges have deleted, so that an older row does not bring one back.

A tombstone has a digest of the key, its `latest_by` value and its file. It is undone with its load.
Under scd2 the same record is a sighting: the time of a row that began or ended no version.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from rerail.postgres import Executor, Session, literal, quote
from rerail.queries import Queries
from rerail.schemas.erasures import ErasureKey
from rerail.schemas.tables import Column
from rerail.storage.heaps import DATA_SCHEMA, Relation
from rerail.storage.table import Table
from rerail.storage.tags import FILE, LOAD

_sql = Queries("storage", "tombstones")

_TABLE = f"{DATA_SCHEMA}.tombstones"


@dataclass(frozen=True)
class Tombstones:
    """One writer's, as they compare with rows of these columns."""

    table: Table
    writer: str
    key: Sequence[str]
    latest_by: str | None
    columns: Sequence[Column]

    @property
    def standing(self) -> str:
        """What follows FROM. The tags are those of the row that was flagged."""
        latest = "null::text"
        if self.latest_by:
            is_alike = f"latest_by = {literal(self.latest_by)}"
            latest = f"case when {is_alike} then latest::{self._type(self.latest_by)} end"
        return (
            f"(select digest, {latest} as latest, file as {FILE}, load_id as {LOAD} from {_TABLE}"
            f" where dataset_id = {self.table.before.id} and writer = {literal(self.writer)}"
            " and removed_by is null)"
        )

    def digest(self, of: str) -> str:
        """Of a row's key. It stays the same when a type widens."""
        return _digest(of, self.key, self.columns)

    def outrank(self, of: str) -> str:
        """A condition: the key of the row has been deleted with a higher `latest_by`."""
        if not self.latest_by:
            return "false"
        value = f"{of}.{quote(self.latest_by)}"
        is_higher = f"coalesce(tombstone.latest > {value}, tombstone.latest is not null)"
        return (
            f"exists (select from {self.standing} tombstone"
            f" where tombstone.digest = {self.digest(of)} and {is_higher})"
        )

    def ties(self, tombstone: str, row: str) -> str:
        """A condition: they have the same key and `latest_by`."""
        value = f"{row}.{quote(self.latest_by)}" if self.latest_by else "null"
        is_tie = f"{tombstone}.latest is not distinct from {value}"
        return f"{tombstone}.digest = {self.digest(row)} and {is_tie}"

    async def add(self, relation: str, where: str) -> None:
        """For the rows that match, which `where` calls `arriving`."""
        latest_by, latest = "null", "null"
        if self.latest_by:
            value = f"arriving.{quote(self.latest_by)}"
            latest_by, latest = literal(self.latest_by), f"to_jsonb({value}) #>> '{{}}'"
        known = f"select from {self.standing} tombstone where {self.ties('tombstone', 'arriving')}"
        added = await self.table.session.execute(
            f"insert into {_TABLE} (dataset_id, writer, load_id, file, digest, latest_by, latest)"
            f" select {self.table.before.id}, {literal(self.writer)}, {self.table.serial},"
            f" arriving.{FILE}, {self.digest('arriving')}, {latest_by}, {latest}"
            f" from {relation} arriving where {where} and not exists ({known})"
        )
        self.table.has_new_tombstones |= added > 0

    def _type(self, name: str) -> str:
        return next(column.type for column in self.columns if column.name == name)


def _digest(of: str, key: Sequence[str], columns: Sequence[Column]) -> str:
    """`schemas/erasures.py` gives the same for a key of one column, where no row tells it."""
    types = {column.name: column.type for column in columns}
    values = (_comparable(f"{of}.{quote(it)}", types[it]) for it in sorted(key))
    names = literal(", ".join(sorted(key)))
    return f"sha256(convert_to(row({names}::text, {', '.join(values)})::text, 'utf8'))"


def _comparable(value: str, type_: str) -> str:
    """Equal values get the same text, whatever their scale or the server's settings."""
    if type_.endswith("[]"):
        return value
    if type_.startswith(("smallint", "integer", "bigint", "numeric")):
        return f"trim_scale({value}::numeric)"
    if type_.startswith(("date", "timestamp")):
        return f"trim_scale(extract(epoch from {value}))"
    return f"lower({value})" if type_.endswith("citext") else value


async def clear(table: Table, writer: str) -> None:
    if await table.session.fetchval(_sql.clear, table.before.id, writer, table.serial):
        table.has_new_tombstones = True


async def take_back(session: Session, dataset: int, load: int, serial: int) -> None:
    await session.fetch(_sql.take_back, dataset, load, serial)


async def bring_back(session: Session, dataset: int, load: int) -> None:
    await session.fetch(_sql.bring_back, dataset, load)


async def prune(session: Session, dataset: int, up_to: int) -> None:
    await session.fetch(_sql.prune, dataset, up_to)


async def forget(session: Session, dataset: int) -> None:
    await session.fetch(_sql.forget, dataset)


async def digests_of(
    session: Session, table: Relation, key: Sequence[str], where: str
) -> set[bytes]:
    """Of the keys of the stored rows that match, which `where` calls `heap`."""
    if not {*key} <= {column.name for column in table.columns}:
        return set()
    digest = _digest("heap", key, table.columns)
    found = await session.select(f"select {digest} from only {table.name} heap where {where}")
    return {it for (it,) in found}


async def forget_keys(
    database: Executor, table_id: str, key: ErasureKey, keyed: Collection[str]
) -> None:
    """In all copies of a table. `keyed` are digests, under that key, of the tombstones' own."""
    await database.fetch(_sql.forget_keys, table_id, key.secret, [*keyed])
