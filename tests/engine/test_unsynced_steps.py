"""PostgreSQL crashes and loses the steps that had not reached the disk. The services live on."""

import asyncio
from dataclasses import replace
from operator import sub
from typing import NamedTuple

import asyncpg
import psutil
import pytest

from rerail.ledger import executions, steps
from rerail.storage import publishing
from rerail.workers.runtime import attempts
from tests.conftest import execute
from tests.destinations.support import Server
from tests.engine.harness import ended, open_shop, statuses
from tests.operations.postgres_server import running_postgres

TRACK = """
queries:
  a: {sql: select 1 as n, table_strategy: append}
  b: {sql: table a}
  c: {sql: table b}
tracks:
  t: {roots: [a]}
"""
FAR_TRACK = """
sources:
  a: {file: a.csv, table_strategy: append}
queries:
  b: {sql: table a}
data_strategies:
  far:
    extracted: {connection: "${FAR}", mode: delta_merge, schema: raw}
    processed: {schema: out}
tracks:
  t: {roots: [a], data_strategy: far}
"""
EXPIRE_LEASES = "update rerail.steps set lease_until = now() where status = 'running'"
WAL_WRITER = "select pid from pg_stat_activity where backend_type = 'walwriter'"
COUNTS = "select sum(attempt), (select count(*) from rerail_data.runs) from rerail.steps"


class Lost(NamedTuple):
    claims: int
    commit_records: int


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with running_postgres(tmp_path_factory.mktemp("crashing"), autovacuum="off") as server:
        yield server


@pytest.fixture
async def shop(server, servers, tmp_path):
    own = replace(servers, database_url=server.new_database())
    async with open_shop(own, tmp_path, services=False) as shop:
        yield shop
        shop.db.terminate()


async def run_with_a_crash(shop, server, monkeypatch, owner, function, at_call):
    """Its execution, and what the crash has taken back."""
    original, calls, lost = getattr(owner, function), [], asyncio.Future()
    admin = await asyncpg.connect(server.admin_url())
    ((pid,),) = await admin.fetch(WAL_WRITER)
    await admin.close()
    wal_writer = psutil.Process(pid)

    async def after_a_crash(*arguments, **options):
        calls.append(arguments)
        if len(calls) == at_call:
            before = await shop.db.fetchrow(COUNTS)
            wal_writer.kill()
            shop.db = await reconnected(shop)
            lost.set_result(Lost(*map(sub, before, await shop.db.fetchrow(COUNTS))))
        return await original(*arguments, **options)

    monkeypatch.setattr(owner, function, after_a_crash)
    execute(server.admin_url(), "checkpoint")
    wal_writer.suspend()  # so only a commit that waits for the disk gets there
    async with shop.services():
        ending = asyncio.create_task(ended(await shop.client.run("t")))
        await asyncio.wait([lost, ending], return_when=asyncio.FIRST_COMPLETED)
        while not (await asyncio.wait([ending], timeout=1))[0]:
            await shop.db.execute(EXPIRE_LEASES)
        return ending.result(), lost.result()


async def reconnected(shop):
    async with asyncio.timeout(30):
        while not shop.db.is_closed():
            await asyncio.sleep(0.01)
        while True:
            try:
                return await asyncpg.connect(shop.servers.database_url)
            except (OSError, asyncpg.CannotConnectNowError, asyncpg.PostgresConnectionError):
                await asyncio.sleep(0.02)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("owner", "function", "at_call", "loses_work"),
    [
        (steps, "finish", 2, True),
        (attempts, "perform", 3, True),
        (publishing, "publish", 1, True),
        (executions, "end", 1, False),
    ],
)
async def test_lost_work_is_done_again_before_it_is_published_or_reported(
    shop, server, monkeypatch, owner, function, at_call, loses_work
):
    await shop.define(TRACK)
    execution, lost = await run_with_a_crash(shop, server, monkeypatch, owner, function, at_call)
    assert bool(lost.commit_records) == loses_work
    assert statuses(execution) == dict.fromkeys("abc", "succeeded")
    assert [await shop.rows(name) for name in "abc"] == [[(1,)]] * 3
    async with shop.services():
        await shop.rollback("t")
    assert not any([await shop.rows(name) for name in "abc"])


@pytest.fixture
def far(fresh_servers, monkeypatch):
    """On a server that stays up."""
    with fresh_servers() as servers:
        monkeypatch.setenv("FAR", servers.database_url)
        yield Server(servers.database_url)


@pytest.mark.slow
@pytest.mark.parametrize("point", [(attempts, "perform", 2), (publishing, "publish", 1)])
async def test_a_destination_is_written_once_and_only_under_a_claim_that_is_on_disk(
    shop, server, far, monkeypatch, point
):
    shop.write("a.csv", "n\n1\n")
    await shop.define(FAR_TRACK)
    execution, lost = await run_with_a_crash(shop, server, monkeypatch, *point)
    assert not lost.claims
    assert statuses(execution) == dict.fromkeys("ab", "succeeded")
    assert await far.rows("raw.a") == await far.rows("out.b") == [(1,)]
