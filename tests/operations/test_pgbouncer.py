"""Behind a real PgBouncer, on a server whose defaults do not suit Rerail."""

import asyncio
from urllib.parse import urlsplit

import asyncpg
import pytest

from rerail.postgres import Database, Query
from rerail.schemas.errors import UnreachableError, UsageError
from rerail.settings import Servers
from tests.engine.harness import open_shop
from tests.operations.pgbouncer import running_pgbouncer
from tests.operations.postgres_server import running_postgres

HOSTILE = {
    "array_nulls": "off",
    "datestyle": "German",
    "default_transaction_isolation": "serializable",
    "extra_float_digits": "0",
    "idle_in_transaction_session_timeout": "1min",
    "lock_timeout": "1min",
    "standard_conforming_strings": "off",
    "statement_timeout": "1min",
    "synchronous_commit": "off",
}
SETTINGS = Query("""
    select array(select current_setting(name) from unnest($1::text[]) name)
""")
NAMES = [name.removeprefix("default_") for name in HOSTILE]


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with running_postgres(tmp_path_factory.mktemp("hostile"), **HOSTILE) as server:
        yield server


@pytest.fixture
def direct(server):
    return server.new_database()


@pytest.fixture
def pooled(direct, tmp_path):
    with running_pgbouncer(tmp_path, direct) as url:
        yield url


async def test_a_widened_real_keeps_its_digits(pooled, servers, tmp_path):
    async with open_shop(Servers(pooled, servers.redis_url), tmp_path) as shop:
        define = "sources: {t: {file: '*.csv', table_strategy: append, columns: {x: %s}}}"
        await shop.define(define % "real")
        shop.write("1.csv", "x\n1234567\n")
        await shop.run("t")
        await shop.define(define % "double precision")
        shop.write("2.csv", "x\n0.1\n")
        await shop.run("t")
        assert await shop.rows("t") == [(0.1,), (1234567,)]
        await shop.rollback("t")
        assert await shop.rows("t") == [(1234567,)]


async def test_settings_are_those_of_a_direct_connection(direct, pooled):
    async def settings(url):
        async with Database(url) as database:
            # Behind a pooler a lone query has a transaction, in which it may not idle.
            found = [await database.fetchval(SETTINGS, [it for it in NAMES if "idle" not in it])]
            for opening in (
                "begin",
                "begin isolation level repeatable read; set local synchronous_commit = off",
            ):
                async with database.transaction(opening, may_idle=True) as session:
                    found.append(await session.fetchval(SETTINGS, NAMES))
            return found

    assert await settings(pooled) == await settings(direct)


async def test_no_setting_is_left_for_the_next_client(direct, tmp_path):
    with running_pgbouncer(tmp_path, direct, server_reset_query="") as url:
        async with Database(url) as database:
            pid = await database.fetchval(Query("select pg_backend_pid()"))
        others = [await asyncpg.connect(url, statement_cache_size=0) for _ in range(2)]
        seen = "select pg_backend_pid(), current_setting('enable_seqscan')"
        assert (pid, "on") in [tuple(await other.fetchrow(seen)) for other in others]
        for other in others:
            other.terminate()


async def test_transaction_mode_is_refused_at_the_first_connection(direct, tmp_path):
    with running_pgbouncer(tmp_path, direct, pool_mode="transaction") as url:
        for _ in range(2):
            with pytest.raises(UsageError, match="pool_mode = session"):
                await Database(url).fetch(Query("select"))


async def test_its_refusals_are_told_from_its_outages(direct, tmp_path):
    with running_pgbouncer(tmp_path, direct, max_client_conn=3) as url:
        it = urlsplit(url)
        for wrong, cause in {
            url.replace(it.password, "hush"): "password is wrong",
            url.replace(it.username, "hush"): "role does not exist",
            f"{url}hush": "database does not exist",
            f"{url}?sslmode=require": "offers no TLS",
            f"{url}?options=-cwork_mem%3D5MB": "option options",
        }.items():
            with pytest.raises(UsageError, match=cause):
                await Database(wrong).fetch(Query("select"))
        async with Database(url) as database:
            with pytest.raises(UnreachableError, match="Cannot reach PostgreSQL"):
                await database.fetch(Query("select pg_terminate_backend(pg_backend_pid())"))
        others = await asyncio.gather(*(asyncpg.connect(url) for _ in range(3)))
        with pytest.raises(UnreachableError, match="too many connections"):
            await Database(url).fetch(Query("select"))
        for other in others:
            other.terminate()
