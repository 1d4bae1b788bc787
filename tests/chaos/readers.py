"""Dashboards that join a track's tables without pause. Every row names the run that wrote it."""

import asyncio
from collections import Counter
from contextlib import suppress

import asyncpg

LARGE_ROWS, SMALL_ROWS = 5_000, 10

_JOIN = """
    select large.n as large, small.n as small, merged.n as merged, reshaped.n as reshaped,
           widened.n as widened, (select max(n) from {appended}) as appended, count(*)
    from {large}
    full join {small} on small.i = large.i % {rows}
    full join {merged} on merged.i = small.i
    full join {reshaped} on reshaped.i = small.i
    full join {widened} on widened.i = small.i
    group by 1, 2, 3, 4, 5
"""
_RESHAPED = "select * from {reshaped} limit 1"
_SIZES = dict.fromkeys(["small", "merged", "reshaped", "widened"], SMALL_ROWS)
_SIZES["large"] = LARGE_ROWS

# Any other error is a failure, a deadlock too.
_CONNECTION_LOST = (
    OSError,
    asyncpg.PostgresConnectionError,
    asyncpg.AdminShutdownError,
    asyncpg.CrashShutdownError,
    asyncpg.CannotConnectNowError,
)


def extra_column(n):
    """The column that the files of this run have besides `n` and `i`."""
    return f"extra_{n // 3}"


class Readers:
    def __init__(self, url, project, view, random):
        self.url, self.project, self.random = url, project, random
        self._views = {table: view(table) for table in [*_SIZES, "appended"]}
        self.seen = set()  # the numbers of the runs
        self.counts = Counter()

    async def read(self, stop):
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(self._keep_on(self._read_committed, stop))
            tasks.create_task(self._keep_on(self._repeatable_read, stop))

    async def _keep_on(self, look, stop):
        while not stop.is_set():
            with suppress(*_CONNECTION_LOST):
                await self._while_connected(look, stop)
            await asyncio.sleep(0.1)

    async def _while_connected(self, look, stop):
        connection = await asyncpg.connect(self.url, statement_cache_size=0)
        try:
            while not stop.is_set():
                await look(connection)
                await asyncio.sleep(self.random.uniform(0, 0.05))
        except (asyncpg.InterfaceError, asyncpg.InternalClientError):
            if not connection.is_closed():
                raise
        finally:
            connection.terminate()

    async def _read_committed(self, connection):
        await connection.execute("begin isolation level read committed")
        await self._join(connection)
        row = await connection.fetchrow(_RESHAPED.format(**self._views))
        await connection.execute("commit")
        expected = {"n": row["n"], "i": row["i"], extra_column(row["n"]): row["n"]}
        assert dict(row) == expected, f"A reader of {self.project} saw a mixture of columns: {row}"
        self.counts["reads: READ COMMITTED"] += 1

    async def _repeatable_read(self, connection):
        """Its snapshot is older than its locks, so heaps and views are replaced beneath it."""
        await connection.execute("begin isolation level repeatable read; select")
        await asyncio.sleep(self.random.choice([0, 0.1, 0.3, 1]))
        found = {}
        for table in self.random.sample([*_SIZES], len(_SIZES)):
            totals = f"select n, count(*) from {self._views[table]} group by n"
            found[table] = [tuple(row) for row in await connection.fetch(totals)]
            await asyncio.sleep(self.random.uniform(0, 0.01))
        n = await self._join(connection)
        await connection.execute("commit")
        expected = {table: [(n, size)] for table, size in _SIZES.items()}
        assert found == expected, f"A snapshot of {self.project} saw a mixture: {found}, then {n}"
        self.counts["reads: REPEATABLE READ"] += 1

    async def _join(self, connection):
        """The one run whose rows it met."""
        groups = await connection.fetch(_JOIN.format(**self._views, rows=SMALL_ROWS))
        assert groups, f"A reader of {self.project} saw empty tables"
        *numbers, size = groups[0]
        is_whole = (len(groups), len({*numbers}), size) == (1, 1, LARGE_ROWS)
        assert is_whole, f"A reader of {self.project} saw a mixture: {groups}"
        self.seen.add(numbers[0])
        return numbers[0]
