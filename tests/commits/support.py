"""A small track, and gates at which a test can stop or fail its steps and its commit."""

import asyncio
from contextlib import asynccontextmanager

import asyncpg

from rerail.postgres import Database
from rerail.storage.upkeep import keep_up

GATES = [
    "create table public.broken (name text)",
    """create function public.gate(wanted text) returns boolean language plpgsql as $$ begin
        perform pg_advisory_xact_lock_shared(7, hashtext(wanted));
        if exists (select from public.broken where name = wanted) then
            raise '% is broken', wanted;
        end if;
        return true;
    end $$""",
    """create function public.commit_gate() returns trigger language plpgsql
    as $$ begin perform public.gate('commit'); return null; end $$""",
]
_AT_THE_GATE = """
    select pid from pg_locks
    where locktype = 'advisory' and not granted and classid = 7 and objid = hashtext($1)::oid
      and database = (select oid from pg_database where datname = current_database())
"""

# `orders` is a history. The others are derived, and each comes to the sum of its `n`.
STAGES = """
sources:
  orders: {file: in/*.csv, table_strategy: append}
queries:
  total: {sql: select sum(n)::int as n from orders}
  last: {sql: "select n from total where public.gate('last')"}
"""
EXPORT = "exports:\n  file: {input: total, file: total.csv}\n"


class Gates:
    """A query passes the gate NAME by calling `public.gate(NAME)`."""

    def __init__(self, connection):
        self.db = connection

    @classmethod
    @asynccontextmanager
    async def on(cls, url):
        connection = await asyncpg.connect(url)
        try:
            yield cls(connection)
        finally:
            connection.terminate()

    @asynccontextmanager
    async def closed(self, name):
        await self.db.execute("select pg_advisory_lock(7, hashtext($1))", name)
        yield
        await self.db.execute("select pg_advisory_unlock(7, hashtext($1))", name)

    @asynccontextmanager
    async def broken(self, name):
        await self.db.execute("insert into public.broken values ($1)", name)
        yield
        await self.db.execute("delete from public.broken where name = $1", name)

    async def reached(self, name):
        """Wait for a session to stand at a closed gate, and give its pid."""
        return await eventually(lambda: self.db.fetchval(_AT_THE_GATE, name))

    async def guard_commits(self):
        """A commit that publishes then passes the gate `commit`, after all its other work."""
        await self.db.execute(
            "create constraint trigger gate after insert on rerail_data.commits initially deferred"
            " for each row execute function public.commit_gate()"
        )

    async def commits(self):
        """How many transactions have published."""
        return await self.db.fetchval("select count(distinct xmin::text) from rerail_data.commits")


async def eventually(ask):
    async with asyncio.timeout(20):
        while not (value := await ask()):
            await asyncio.sleep(0.01)
    return value


async def shown_once(shop, handle, condition):
    """The execution, once it meets the condition."""

    async def ask():
        execution = await shop.client.show(handle.id)
        assert condition(execution) or not execution.has_ended, execution
        return condition(execution) and execution

    return await eventually(ask)


async def waiting(shop, handle):
    return await shown_once(shop, handle, lambda execution: execution.waiting)


def track(on_failure=None):
    setting = f", on_failure: {on_failure}" if on_failure else ""
    return f"tracks:\n  t: {{roots: [orders]{setting}}}\n"


def deliver(shop, *numbers):
    """A file for each, with that one row."""
    return [shop.write(f"in/{n}.csv", f"n\n{n}\n") for n in numbers][-1]


async def first_run(shop, more="", on_failure=None, stages=STAGES):
    """It leaves 1 in each table, and a file with 2 for the next run."""
    await shop.define(f"{stages}{more}\n{track(on_failure)}")
    deliver(shop, 1)
    execution = await shop.run("t")
    deliver(shop, 2)
    return execution


async def failed_run(shop, gates, name="t", **options):
    async with gates.broken("last"):
        execution = await shop.run(name, expect="failed", **options)
    assert "last is broken" in execution.error
    return execution


def sums(*tables):
    return "select " + ", ".join(f"(select sum(n)::int from {table})" for table in tables)


SUMS = sums("shop.orders", "shop.total", "shop.last")


async def seen(shop):
    """What a reader finds in `orders`, `total` and `last`."""
    return tuple(await shop.db.fetchrow(SUMS, timeout=20))


async def is_readable(shop, table):
    try:
        await shop.db.execute(f"table shop.{table}")
    except asyncpg.UndefinedTableError:
        return False
    return True


def exported(shop):
    file = shop.folder / "total.csv"
    return int(file.read_text().split()[1]) if file.exists() else None


@asynccontextmanager
async def open_transaction(shop, sql="select", isolation="repeatable read"):
    async with shop.connection() as reader:
        await reader.execute(f"begin isolation level {isolation}; {sql}")
        yield reader
        await reader.execute("rollback")


async def upkeep(shop):
    async with Database(shop.servers.database_url) as database:
        await keep_up(database, database)
