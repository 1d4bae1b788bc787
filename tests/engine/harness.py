"""A project folder, a client and in-process services, on a test's own servers."""

import asyncio
from contextlib import AsyncExitStack, asynccontextmanager
from textwrap import dedent

import asyncpg

from rerail import Client
from rerail.postgres import Database
from rerail.storage.upkeep import keep_up


class Shop:
    """The project `shop`, and others beside it."""

    def __init__(self, client, servers, root, connection):
        self.client, self.servers, self.root, self.db = client, servers, root, connection
        self.folder = root / "shop"

    def write(self, path, text):
        file = self.folder / path
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(text)
        return file

    async def define(self, yaml, project="shop", **options):
        self.write(f"../{project}/rerail.yaml", f"project: {project}\n{dedent(yaml)}")
        return await self.client.apply(self.root / project, **options)

    async def edit(self, yaml, branch="b", project="shop"):
        """In a branch alone."""
        return await self.define(yaml, project, branch=branch)

    async def promote(self, branch="b", *, expect="succeeded", **options):
        return await ended(await self.client.promote(branch, **options), expect)

    async def run(self, name=None, *, expect="succeeded", **options):
        return await ended(await self.client.run(name, **options), expect)

    async def rebuild(self, name=None, *, expect="succeeded", **options):
        return await ended(await self.client.rebuild(name, **options), expect)

    async def rollback(self, name=None, *, expect="succeeded", **options):
        return await ended(await self.client.rollback(name, **options), expect)

    async def rows(self, table):
        """Sorted, or None if there is no such table."""
        try:
            statement = await self.db.prepare(f"select * from {_qualified(table)} t order by t")
            return [tuple(row) for row in await statement.fetch()]
        except asyncpg.UndefinedTableError:
            return None

    async def columns(self, table):
        rows = await self.db.fetch(
            "select attname, format_type(atttypid, atttypmod) from pg_attribute"
            " where attrelid = $1::text::regclass and attnum > 0 order by attnum",
            _qualified(table),
        )
        return dict(map(tuple, rows))

    async def status(self, name):
        return next(s for s in (await self.client.status()).stages if s.name == f"shop.{name}")

    async def physical_tables(self):
        """Heaps and undo tables, after upkeep has removed all that it can."""
        async with Database(self.servers.database_url) as database:
            await keep_up(database, database)
        rows = await self.db.fetch(
            "select tablename from pg_tables where tablename ~ '^(heap|removed|undo)_'"
        )
        return [name for (name,) in rows]

    @asynccontextmanager
    async def connection(self):
        connection = await asyncpg.connect(self.servers.database_url, statement_cache_size=0)
        try:
            yield connection
        finally:
            connection.terminate()

    async def until(self, sql, *args):
        """Wait for a query to give something true, and return that."""
        async with asyncio.timeout(30):
            while not (value := await self.db.fetchval(sql, *args)):
                await asyncio.sleep(0.01)
        return value

    @asynccontextmanager
    async def services(self, *, coordinators=1, workers=1, **options):
        stop = asyncio.Event()
        tasks = [asyncio.create_task(self.client.coordinate(stop)) for _ in range(coordinators)]
        tasks += [asyncio.create_task(self.client.work(stop, **options)) for _ in range(workers)]
        try:
            yield
        except BaseException:
            for task in tasks:
                task.cancel()
            await asyncio.wait(tasks)
            raise
        stop.set()
        await asyncio.gather(*tasks)


@asynccontextmanager
async def open_shop(servers, root, *, services=True):
    async with AsyncExitStack() as exits:
        client = Client(database_url=servers.database_url, redis_url=servers.redis_url)
        connection = await asyncpg.connect(servers.database_url, statement_cache_size=0)
        exits.callback(connection.terminate)
        shop = Shop(await exits.enter_async_context(client), servers, root, connection)
        if services:
            await exits.enter_async_context(shop.services())
        yield shop


async def ended(handle, expect="succeeded"):
    async with asyncio.timeout(60):
        execution = await handle.wait()
    assert expect in (None, execution.status), execution.error
    return execution


def counts(execution, step=0):
    rows = execution.steps[step].outputs[0].rows
    return rows.inserted, rows.updated, rows.deleted


def statuses(execution):
    return {step.task or step.stage.partition(".")[2]: step.status for step in execution.steps}


def _qualified(table):
    return table if "." in table else f'shop."{table}"'
