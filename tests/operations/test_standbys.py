"""Readers on a real streaming standby, and a failover to one."""

import asyncio
from contextlib import asynccontextmanager

import asyncpg
import pytest

from rerail.settings import Servers
from tests.engine.harness import open_shop
from tests.operations.postgres_server import LOOPBACK, running_postgres

ROWS = 5000  # more than are overwritten in place
KEEP = "keep_runs: 1, keep_for: 0s"
PROJECT = f"""
queries:
  whole: {{sql: "select n, param('v') as v from generate_series(1, {ROWS}) n", {KEEP}}}
  merged: {{sql: table whole, table_strategy: merge, key: n, history: true, {KEEP}}}
tracks:
  both: {{roots: [whole]}}
"""
SEEN = """
    select v, count(*) from (select v from shop.whole union all select v from shop.merged) it
    group by v
"""
CUT_OFF = (asyncpg.SerializationError, asyncpg.ConnectionDoesNotExistError, asyncpg.InterfaceError)


@pytest.fixture
def primary(tmp_path):
    with running_postgres(tmp_path / "primary") as server:
        yield server


class Standby:
    def __init__(self, shop, admin, url):
        self._shop, self._admin, self._url = shop, admin, url
        self._readers = []

    async def catch_up(self):
        await self._shop.db.execute("select pg_logical_emit_message(true, 'flush', '')")
        end = await self._admin.fetchval("select pg_current_wal_flush_lsn()")
        await self.until("select replay_lsn >= $1 from pg_stat_replication", end)

    async def until(self, sql, *args):
        async with asyncio.timeout(30):
            while not await self._admin.fetchval(sql, *args):
                await asyncio.sleep(0.01)

    async def snapshot(self):
        await self.catch_up()
        self._readers.append(await asyncpg.connect(self._url, statement_cache_size=0))
        await self._readers[-1].execute("begin isolation level repeatable read; select 1")
        return self._readers[-1]

    def close_readers(self):
        while self._readers:
            self._readers.pop().terminate()


@asynccontextmanager
async def replicated(primary, servers, folder, slot, feedback):
    url = primary.new_database()
    settings = {
        "hot_standby_feedback": feedback,
        "wal_receiver_status_interval": 1,
        "max_standby_streaming_delay": 0,
    }
    with primary.standby(folder / "standby", slot=slot, **settings) as server:
        admin = await asyncpg.connect(primary.admin_url())
        async with open_shop(Servers(url, servers.redis_url), folder) as shop:
            standby = Standby(shop, admin, url.replace(f":{primary.port}/", f":{server.port}/"))
            await shop.define(PROJECT)
            await shop.run("both", params={"v": "a"})
            if feedback == "on":
                reported = (
                    "xmin from pg_replication_slots"
                    if slot
                    else "backend_xmin from pg_stat_replication"
                )
                await standby.until(f"select {reported}")
            try:
                yield shop, standby
            finally:
                standby.close_readers()
                admin.terminate()


async def seen(reader):
    return [tuple(row) for row in await reader.fetch(SEEN)]


async def is_wide(shop):
    return "UNION" in await shop.db.fetchval("select pg_get_viewdef('shop.whole')")


async def until_narrowed(shop):
    async with asyncio.timeout(30):
        while await is_wide(shop):
            await shop.physical_tables()


@pytest.mark.slow
@pytest.mark.parametrize("slot", ["standby", None])
async def test_with_feedback_each_snapshot_keeps_its_rows(primary, servers, tmp_path, slot):
    async with replicated(primary, servers, tmp_path, slot, "on") as (shop, standby):
        readers = [await standby.snapshot()]
        for value in "bc":
            await shop.run("both", params={"v": value})
            await shop.physical_tables()
            readers.append(await standby.snapshot())
        await shop.rollback("both")
        await shop.physical_tables()
        readers.append(await standby.snapshot())
        assert [await seen(it) for it in readers] == [[(v, 2 * ROWS)] for v in "abcb"]
        standby.close_readers()
        await until_narrowed(shop)


@pytest.mark.parametrize("slot", ["standby", None])
async def test_without_feedback_a_snapshot_keeps_its_rows_or_fails(
    primary, servers, tmp_path, slot
):
    async with replicated(primary, servers, tmp_path, slot, "off") as (shop, standby):
        early, late = [await standby.snapshot() for _ in range(2)]
        await shop.run("both", params={"v": "b"})
        await shop.physical_tables()
        await standby.catch_up()
        assert await is_wide(shop)
        try:
            assert await seen(early) == [("a", 2 * ROWS)]
            await early.execute("commit")
        except CUT_OFF as error:
            assert "no longer kept" not in str(error)
        await shop.db.execute("update rerail_data.commits set at = at - interval '1 hour'")
        await until_narrowed(shop)
        await standby.catch_up()
        with pytest.raises(CUT_OFF):
            await seen(late)
        assert await seen(await standby.snapshot()) == [("b", 2 * ROWS)]


async def test_runs_go_on_and_roll_back_after_a_failover(primary, servers, tmp_path):
    url = primary.new_database()
    with primary.standby(tmp_path / "standby") as standby:
        both = url.replace("@", f"@{LOOPBACK}:{standby.port},") + "?target_session_attrs=read-write"
        admin = await asyncpg.connect(standby.admin_url())
        async with open_shop(Servers(both, servers.redis_url), tmp_path) as shop:
            await shop.define(PROJECT)
            for value in "ab":
                await shop.run("both", params={"v": value})
            primary.stop()
            await admin.execute("select pg_promote()")
            await shop.rollback("both")
            reader = await asyncpg.connect(both)
            assert await seen(reader) == [("a", 2 * ROWS)]
            await shop.run("both", params={"v": "c"})
            assert await seen(reader) == [("c", 2 * ROWS)]
            reader.terminate()
        admin.terminate()
