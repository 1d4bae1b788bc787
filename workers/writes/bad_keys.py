"""Under `delete_missing`, a history does not take a key for missing because its row was bad."""

from dataclasses import dataclass

import asyncpg

from rerail.postgres import quote
from rerail.schemas.errors import StepError
from rerail.storage.table import Table

_ROWS_SHOWN = 5


@dataclass(frozen=True)
class BadKeys:
    table: Table
    key: tuple[str, ...]
    rows: str  # each bad row's `place`, and its `key` as an array of text or NULL if it is unread

    @property
    def lack_it(self) -> str:
        """A condition on `heap`."""
        texts = ", ".join(f'heap.{quote(name)}::text collate "default"' for name in self.key)
        return f"not exists (select from {self.rows} bad where bad.key = array[{texts}])"

    async def refuse_doubt(self, missing: str) -> None:
        """`missing` selects the rows that are about to be deleted or closed."""
        if await self._has_unread() and await self.table.session.select(f"{missing} limit 1"):
            places = await self.table.session.select(
                f"select place from {self.rows} bad order by key is not null limit {_ROWS_SHOWN}"
            )
            raise StepError(
                "Some keys are missing, and the key of a bad row cannot be read, so it may be one "
                "of them. Mend the bad rows.",
                rows=[place for (place,) in places],
            )

    async def _has_unread(self) -> bool:
        """A key that is not written as PostgreSQL writes it would match no row."""
        session, types = self.table.session, dict(self.table.layout.types)
        differs = (
            f"key[{place}]::{types[name]}::text <> key[{place}]"
            for place, name in enumerate(self.key, 1)
        )
        select = f"select from {self.rows} bad where key is null or {' or '.join(differs)} limit 1"
        try:
            async with session.savepoint():
                return bool(await session.select(select))
        except (asyncpg.DataError, asyncpg.IntegrityConstraintViolationError):
            return True
