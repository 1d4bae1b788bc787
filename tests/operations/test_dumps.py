"""Runs, rollbacks and upkeep while a real pg_dump is in progress."""

import asyncio
import subprocess
from contextlib import asynccontextmanager

import pytest

from rerail.embedded.postgres import postgres_programs
from tests.engine.harness import ended, open_shop

KEEP = "keep_runs: 1, keep_for: 0s"
PROJECT = f"""
queries:
  whole: {{sql: "select n, param('v') as v from generate_series(1, 5000) n", {KEEP}}}
  passing: {{sql: table whole, table_strategy: virtual}}
  merged: {{sql: table passing, table_strategy: merge, key: n, history: true, {KEEP}}}
  young: {{sql: select 'young' as v}}
  doomed: {{sql: select 'doomed' as v}}
tracks:
  t: {{roots: [whole]}}
"""
SEEN = "select array(select v from shop.whole union select v from shop.merged)"
DUMP = "from pg_stat_activity where application_name = 'pg_dump' and datname = current_database()"
STANDSTILLS = {"listing": "wait_event = 'relation'", "copying": "query like 'COPY %heap%'"}


def up_to_a_heap(dump):
    """What comes before the first heap's rows would fill the pipe too early."""
    lines = []
    for line in dump.stdout:
        lines.append(line)
        if line.startswith(b"COPY rerail_data.heap_"):
            break
    return b"".join(lines)


@asynccontextmanager
async def dumping(shop, file, phase):
    """It stands still during the block: at the oldest table's lock, or at a full pipe."""
    command = [postgres_programs() / "pg_dump", "--no-owner", shop.servers.database_url]
    async with shop.connection() as in_the_way:
        if phase == "listing":
            await in_the_way.execute("begin; lock public.oldest")
        with subprocess.Popen(command, stdout=subprocess.PIPE) as dump:
            try:
                head = await asyncio.to_thread(up_to_a_heap, dump) if phase == "copying" else b""
                await shop.until(f"select 1 {DUMP} and {STANDSTILLS[phase]}")
                yield
                assert dump.poll() is None
                await in_the_way.execute("rollback")
                # This pg_dump may be newer than the server, which then lacks that setting.
                whole = head + dump.communicate()[0]
                file.write_bytes(whole.replace(b"SET transaction_timeout = 0;", b""))
                assert dump.returncode == 0
            finally:
                dump.kill()
    await shop.until(f"select not exists (select {DUMP})")


@pytest.mark.slow
@pytest.mark.parametrize("phase", ["listing", "copying"])
async def test_work_goes_on_and_the_dump_restores(servers, fresh_servers, tmp_path, phase):
    file = tmp_path / "dump.sql"
    async with open_shop(servers, tmp_path, services=False) as shop:
        await shop.db.execute("create table public.oldest ()")
        await shop.define(PROJECT)
        # Before PostgreSQL 16 a dump locks each view, so a drop would wait for its end.
        drops = phase == "copying" and shop.db.get_server_version().major >= 16
        async with shop.services():
            for name in ("young", "doomed"):
                await shop.run(name)
            for value in "ab":
                await shop.run("t", params={"v": value})
            async with dumping(shop, file, phase):
                for value in "cde":
                    await shop.run("t", params={"v": value})
                    await shop.physical_tables()
                await shop.rollback("t")
                await shop.rollback("young")
                if drops:
                    await ended(await shop.client.drop("doomed"))
                during = await shop.physical_tables()
                assert await shop.db.fetchval(SEEN) == ["d"]
                for table in during if drops else ():
                    rows = f"select count(*) from rerail_data.{table} where v = 'doomed'"
                    assert await shop.db.fetchval(rows) == 0
        assert set(await shop.physical_tables()) < set(during)
        assert not await shop.db.fetch("select from rerail_data.heaps where dataset_id is null")

    with fresh_servers() as new:
        psql = [postgres_programs() / "psql", "-qX", "--set=ON_ERROR_STOP=1", new.database_url]
        subprocess.run([*psql, "--file", file], check=True, stdout=subprocess.DEVNULL)
        async with open_shop(new, tmp_path) as shop:
            assert await shop.db.fetchval(SEEN) == ["b"]
            assert await shop.rows("young") == [("young",)]
            await shop.rollback("t")
            assert await shop.db.fetchval(SEEN) == ["a"]
            await shop.run("t", params={"v": "f"})
            assert await shop.db.fetchval(SEEN) == ["f"]
