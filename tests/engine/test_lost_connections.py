"""A connection that is lost must raise, whatever it was doing, and on either event loop."""

import asyncio
import ctypes
import socket
import struct
import sys
from io import BytesIO

import asyncpg
import pytest
import uvloop

import rerail.connection.keepalive
from rerail.connection import connect
from rerail.embedded import running_servers
from rerail.embedded.loopback import loopback_port
from rerail.ledger import bells
from rerail.postgres import TRANSIENT_ERRORS, Database, Query
from rerail.schemas.errors import UnreachableError
from rerail.workers.sources.database.postgres.remote import connected

on_both_loops = pytest.mark.parametrize("run", [asyncio.run, uvloop.run], ids=["asyncio", "uvloop"])
ROWS = b"a row\n" * 100_000


async def end(database, session):
    pid = session.connection.get_server_pid()
    await database.fetch(Query("select pg_terminate_backend($1, 5000)"), pid)


@on_both_loops
@pytest.mark.parametrize("waits_for", ["the server", "its rows"])
def test_a_copy_in_ends_with_its_connection(servers, run, waits_for):
    async def main():
        copying = asyncio.Queue()

        async def rows(session):
            copying.put_nowait(session)
            while True:
                yield ROWS
                if waits_for == "its rows":
                    await end(database, session)

        async def load():
            async with database.transaction() as session:
                await session.connection.copy_to_table("t", source=rows(session))

        async with Database(servers.database_url) as database, database.session() as other:
            await other.execute("create table t (line text)")
            if waits_for == "the server":
                await other.execute("begin; lock t")
            loading = asyncio.create_task(load())
            if waits_for == "the server":
                await end(database, await copying.get())
            with pytest.raises(TRANSIENT_ERRORS):
                await asyncio.wait_for(loading, 20)

    run(main())


@on_both_loops
def test_a_copy_out_ends_with_its_connection(servers, run):
    async def main():
        async def take(_):
            # As under TLS, where the socket is read even while asyncpg takes no more.
            session.connection._transport.abort()
            await asyncio.sleep(0)

        async with Database(servers.database_url) as database, asyncio.timeout(20):
            with pytest.raises(TRANSIENT_ERRORS):
                async with database.transaction() as session:
                    await session.connection.copy_from_query(
                        "select generate_series(1, 1000000)", output=take
                    )

    run(main())


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    home = tmp_path_factory.mktemp("network")
    with running_servers(home):
        yield home


@pytest.fixture
def impatient(monkeypatch):
    if sys.platform != "linux":
        pytest.skip("Only Linux can make a socket drop its packets.")
    monkeypatch.setattr(rerail.connection.keepalive, "_PROBE_SECONDS", 1)
    monkeypatch.setattr(rerail.connection.keepalive, "_PROBES", 1)


def drop_packets(connection):
    """From now on its socket hears nothing, not even an acknowledgement or a reset."""
    attach_filter, return_no_bytes = 26, struct.pack("HBBI", 0x06, 0, 0, 0)
    program = ctypes.create_string_buffer(return_no_bytes)
    connection._transport.get_extra_info("socket").setsockopt(
        socket.SOL_SOCKET, attach_filter, struct.pack("HP", 1, ctypes.addressof(program))
    )


@pytest.mark.slow
@on_both_loops
def test_a_silent_network_ends_queries_and_listeners(home, impatient, monkeypatch, run):
    made, connect = [], asyncpg.connect

    async def noted(*args, **options):
        made.append(await connect(*args, **options))
        return made[-1]

    async def query(database):
        with pytest.raises(TRANSIENT_ERRORS):
            await database.fetch(Query("select 1"))

    async def read(remote):
        with pytest.raises(UnreachableError):
            await remote.select("select 1")

    async def main():
        async with loopback_port(home) as url, Database(url) as database, asyncio.timeout(20):
            monkeypatch.setattr(asyncpg, "connect", noted)
            rings = bells.rings(database, "rerail_asked")
            await anext(rings)
            assert await database.fetchval(Query("show tcp_keepalives_idle")) == "5"
            async with connected(url) as remote:
                await remote.begin("read committed")
                assert await remote.select("show tcp_keepalives_idle") == [("5",)]
                for connection in made:
                    drop_packets(connection)
                heard, *_ = await asyncio.gather(anext(rings), query(database), read(remote))
            assert heard is None  # it listens again
            assert await database.fetchval(Query("select 1")) == 1
            await rings.aclose()

    run(main())


@pytest.mark.parametrize("use", ["copy out", "copy in", "execute", "select"])
async def test_a_connection_that_has_just_been_told_to_go_counts_as_lost(servers, use):
    fields = b"SFATAL\0C57P01\0Mterminating connection\0\0"
    async with Database(servers.database_url) as database:
        with pytest.raises(TRANSIENT_ERRORS):
            async with database.transaction() as session:
                await session.execute("create table t (n int)")
                connection = session.connection
                connection._protocol.data_received(b"E" + (len(fields) + 4).to_bytes(4) + fields)
                await {
                    "copy out": lambda: connection.copy_from_query("select 1", output=BytesIO()),
                    "copy in": lambda: connection.copy_to_table("t", source=BytesIO(b"1\n")),
                    "execute": lambda: session.execute("select 1"),
                    "select": lambda: session.select("select 1"),
                }[use]()


async def test_a_source_that_goes_as_soon_as_it_is_reached_is_tried_again(
    servers, session, monkeypatch
):
    async def connect_and_lose(*args):
        connection = await connect(*args)
        await session.select("select pg_terminate_backend($1, 5000)", connection.get_server_pid())
        return connection

    monkeypatch.setattr(f"{connected.__module__}.connect", connect_and_lose)
    with pytest.raises(UnreachableError):
        async with connected(servers.database_url) as source:
            await source.select("select 1")
