"""Reading tables, as they are or were."""

from __future__ import annotations

from collections.abc import AsyncIterator, Mapping
from datetime import datetime
from typing import TYPE_CHECKING

from rerail.client.operations.base import Operations
from rerail.schemas.errors import UsageError

if TYPE_CHECKING:
    from rerail.schemas.blame import Blame
    from rerail.schemas.diffs import Diff
    from rerail.schemas.overview import Commit, TableRows
    from rerail.schemas.reports import Verified
    from rerail.schemas.rows import Rows


class Data(Operations):
    async def sql(
        self,
        text: str,
        *,
        held: bool = False,
        as_of: datetime | None = None,
        after: int | None = None,
        branch: str | None = None,
    ) -> Rows:
        """Read the data, in a read-only transaction.

        With `held`, as if that were published; or as it was at a time, or after an execution.
        With `branch`, a name means that branch's table if it has one.
        """
        from rerail.client.reading import State, read

        return await read(
            self._installation.servers.database_url, text, State(held, as_of, after, branch)
        )

    def sql_batches(
        self,
        text: str,
        *,
        held: bool = False,
        as_of: datetime | None = None,
        after: int | None = None,
        branch: str | None = None,
    ) -> AsyncIterator[Rows]:
        """The same in parts, for a result that need not fit in memory."""
        from rerail.client.reading import State, read_batches

        url = self._installation.servers.database_url
        return read_batches(url, text, State(held, as_of, after, branch))

    async def commits(
        self, name: str, *, before: int | None = None, limit: int = 50
    ) -> list[Commit]:
        """Those that changed a table, newest first. For the next page, `before` is the last id."""
        from rerail.client.table_rows import commits

        return await commits(await self._current(), name, before, limit)

    async def rows(
        self,
        name: str,
        *,
        commit: int | None = None,
        where: Mapping[str, str | None] | None = None,
        limit: int = 50,
    ) -> TableRows:
        """The first that have these values, now or as one of the table's `commits` left them."""
        from rerail.client.table_rows import table_rows

        return await table_rows(await self._current(), name, commit, where, limit=limit)

    async def blame(self, name: str, *, where: str | Mapping[str, str | None]) -> Blame:
        """Each version of some rows, and who wrote and removed it.

        `where` is a SQL condition, or the values that they have, by column.
        """
        from rerail.client.blame import blame

        return await blame(await self._current(), name, where)

    async def diff(
        self,
        execution: int | None = None,
        *,
        branch: str | None = None,
        limit: int = 20,
        offset: int = 0,
        table: str | None = None,
    ) -> Diff:
        """The rows that an execution changed, or how a branch differs from production.

        Of each kind of change it gives `limit` rows from `offset` on, of all tables or of one.
        """
        from rerail.client.diff import diff
        from rerail.schemas.diffs import Excerpt

        excerpt = Excerpt(limit, offset, table)
        await self._installation.check()
        if branch and execution is None:
            from rerail.client.branch_diff import branch_diff

            return await branch_diff(self._installation, branch, excerpt)
        if branch or execution is None:
            raise UsageError("Give either an execution or a branch.")
        return await diff(self._installation.warehouses, execution, excerpt)

    async def verify(self, name: str, *, track: str | None = None) -> list[Verified]:
        """Compare a stage's tables with a fresh rebuild, and write nothing."""
        from rerail.client.verifying import verify

        await self._installation.refresh()
        return await verify(self._installation, name, track)
