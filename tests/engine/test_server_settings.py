"""Servers that are not set up as PostgreSQL and Redis come."""

import asyncio
from uuid import uuid4

import pytest

from rerail.ledger import turns
from rerail.postgres import Database, Query
from rerail.schemas.errors import UnreachableError, UsageError
from rerail.schemas.jobs import Turns
from rerail.settings import Servers
from rerail.storage import runs
from tests.conftest import execute
from tests.engine.harness import open_shop

ONE = Query("select 1")


def configure(servers, **settings):
    statements = (f"alter role current_user set {k} = '{v}'" for k, v in settings.items())
    execute(servers.database_url, *statements)


@pytest.mark.parametrize(
    ("name", "theirs", "own", "on_users_tables"),
    [
        ("synchronous_commit", "off", "local", "local"),
        ("synchronous_commit", "remote_apply", "remote_apply", "remote_apply"),
        ("jit", "on", "off", "off"),
        ("statement_timeout", "1min", "0", "1min"),
        ("lock_timeout", "1s", "0", "0"),
        ("idle_session_timeout", "1s", "0", "0"),
        ("standard_conforming_strings", "off", "on", "on"),
        ("datestyle", "SQL, DMY", "ISO, DMY", "ISO, DMY"),
        ("timezone", "Asia/Tokyo", "Asia/Tokyo", "Asia/Tokyo"),
        ("intervalstyle", "iso_8601", "iso_8601", "iso_8601"),
    ],
)
async def test_which_settings_count(servers, name, theirs, own, on_users_tables):
    configure(servers, **{name: theirs})
    async with Database(servers.database_url) as database:
        async with database.transaction() as session:
            assert await session.select(f"show {name}") == [(on_users_tables,)]
        assert await database.fetchval(Query(f"show {name}")) == own


async def test_a_turn_sees_the_one_that_it_waited_for(servers, tmp_path):
    configure(servers, default_transaction_isolation="repeatable read")
    async with (
        open_shop(servers, tmp_path, services=False) as shop,
        shop.connection() as taking,
    ):
        await shop.define("queries:\n  q: {sql: select 1}")
        first, second = [await shop.client.run("q") for _ in range(2)]
        await taking.execute(
            f"""begin; select rerail.take_turns({first.id}, '{{"write": ["q"]}}', 0)"""
        )
        async with Database(servers.database_url) as database:
            asking = asyncio.create_task(
                turns.take(database, second.id, Turns({"q"}), after=first.id)
            )
            await shop.until("select 1 from pg_locks where locktype = 'advisory' and not granted")
            await taking.execute("commit")
            assert not (await asking).has_come


async def test_a_step_may_idle_in_its_transaction(servers, tmp_path):
    configure(servers, idle_in_transaction_session_timeout="1min")
    async with open_shop(servers, tmp_path) as shop:
        sql = "select current_setting('idle_in_transaction_session_timeout')"
        await shop.define(f"queries:\n  q: {{sql: {sql}}}")
        await shop.run("q")
        assert await shop.rows("q") == [("0",)]


async def test_the_text_of_a_float_has_every_digit(servers, tmp_path):
    configure(servers, extra_float_digits=0)
    async with open_shop(servers, tmp_path) as shop:
        await shop.define("queries:\n  q: {sql: \"select param('x')::float8::text as x\"}")
        await shop.run("q", params={"x": "0.30000000000000004"})
        assert await shop.rows("q") == [("0.30000000000000004",)]


async def test_only_a_destination_may_have_a_narrow_encoding(servers):
    url, name = servers.database_url, f"latin_{uuid4().hex}"
    latin = "encoding 'LATIN1' locale_provider libc locale 'C' template template0"
    execute(url, f"create database {name} {latin}")
    try:
        async with Database(url, name=name, destination="${FAR}") as destination:
            assert await destination.fetchval(Query("select 'é'")) == "é"
        with pytest.raises(UsageError, match="LATIN1"):
            await Database(url, name=name).fetch(ONE)
    finally:
        execute(url, f"drop database {name}")


async def test_a_read_only_server_is_one_to_wait_for(servers):
    write = Query("create table t ()")
    configure(servers, default_transaction_read_only="on")
    async with Database(servers.database_url, size=1) as database:
        assert await database.fetchval(ONE) == 1
        with pytest.raises(UnreachableError, match="read-only"):
            await database.fetch(write)
        execute(
            servers.database_url,
            "begin read write; alter role current_user reset all; commit",
        )
        await database.fetch(write)


async def test_so_is_a_url_that_finds_no_primary(servers):
    configure(servers, default_transaction_read_only="on")
    mark = "&" if "?" in servers.database_url else "?"
    async with Database(f"{servers.database_url}{mark}target_session_attrs=read-write") as database:
        with pytest.raises(UnreachableError, match="target_session_attrs"):
            await database.fetch(ONE)


async def test_steps_run_with_an_empty_search_path(servers, tmp_path):
    joint = "&" if "?" in servers.database_url else "?"
    url = f"{servers.database_url}{joint}options=-csearch_path%3D"
    async with open_shop(Servers(url, servers.redis_url), tmp_path) as shop:
        await shop.define("queries: {q: {sql: \"select param('n')\"}}")
        await shop.run("q", params={"n": "1"})
        assert await shop.rows("q") == [("1",)]


async def test_a_role_that_switches_to_another_can_end_its_backends(servers, session):
    ((login,),) = await session.select("select session_user")
    await session.execute(
        f"create role {login}_owner; grant {login}_owner to {login};"
        f"alter role {login} set role {login}_owner"
    )
    async with Database(servers.database_url) as database, database.session() as frozen:
        await frozen.execute(f"set application_name = '{runs.backend_name(1, 1)}'")
        ended = asyncio.Event()
        frozen.connection.add_termination_listener(lambda _: ended.set())
        await runs.end_backends(database, 1, 1)
        await ended.wait()
        assert frozen.connection.is_closed()
