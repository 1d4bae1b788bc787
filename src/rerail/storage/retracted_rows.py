"""Digests of the rows that were retracted from a fetched source, which may give them again.

They are kept as the tombstones of a writer of their own, and so are undone with their load.
"""

from collections.abc import Collection, Sequence

from rerail.postgres import Session, quote
from rerail.storage.heaps import DATA_SCHEMA
from rerail.storage.scratch import PORTABLE_TEXT
from rerail.storage.settings import settings_of
from rerail.storage.table import Table

_TABLE, _WRITER = f"{DATA_SCHEMA}.tombstones", "'retracted rows'"


async def add(table: Table, rows: str) -> None:
    """`rows` is a SELECT in the table's layout."""
    names = table.layout.names
    async with settings_of(table.session, PORTABLE_TEXT):
        added = await table.session.execute(
            f"insert into {_TABLE} (dataset_id, writer, load_id, file, digest)"
            f" select {table.before.id}, {_WRITER}, {table.serial}, 0, {_digest(names, names)}"
            f" from ({rows}) heap"
        )
    table.has_new_tombstones |= added > 0


async def leave_out(
    session: Session, dataset: int, arriving: str, present: Collection[str], names: Sequence[str]
) -> int:
    """Delete them from a table of arriving rows. `names` are the columns that they had."""
    async with settings_of(session, PORTABLE_TEXT):
        return await session.execute(
            f"delete from {arriving} heap where exists (select from {_TABLE} retracted"
            f" where retracted.dataset_id = {dataset} and retracted.writer = {_WRITER}"
            f" and retracted.removed_by is null and retracted.digest = {_digest(names, present)})"
        )


async def forget_all_else(session: Session, dataset: int) -> None:
    """A table's other tombstones expire with it."""
    await session.execute(
        f"delete from {_TABLE} where dataset_id = {dataset} and writer <> {_WRITER}"
    )


def _digest(names: Sequence[str], present: Collection[str]) -> str:
    values = (f"heap.{quote(name)}::text" if name in present else "null" for name in names)
    return f"sha256(convert_to(row({', '.join(values)})::text, 'utf8'))"
