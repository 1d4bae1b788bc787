import asyncio
from functools import partial

import asyncpg
import pytest

from rerail.pool import Pool
from rerail.postgres import Database, Query

PID = Query("select pg_backend_pid()")


@pytest.fixture
async def database(servers):
    async with Database(servers.database_url, size=2) as database:
        yield database


async def test_it_makes_no_more_connections_than_its_size(database):
    pids = await asyncio.gather(*(database.fetchval(PID) for _ in range(20)))
    assert len(set(pids)) == database.connections_made == 2


async def test_a_connection_is_never_handed_on_in_a_transaction_or_a_statement(database):
    async with database.session() as session:
        await session.execute("begin")
    assert session.connection.is_closed()
    with pytest.raises(TimeoutError):
        async with database.session() as session, asyncio.timeout(None) as deadline:
            deadline.reschedule(0)
            await session.execute("select pg_sleep(60)")
    assert await database.fetchval(Query("select 1")) == 1


async def test_failed_connects_and_cancelled_uses_give_their_room_back(servers, database):
    async with Database(servers.database_url, size=1, name="missing") as away:
        for _ in range(3):
            with pytest.raises(Exception, match="does not exist"):
                await away.fetchval(PID)
    for _ in range(3):
        with pytest.raises(TimeoutError):
            await asyncio.wait_for(database.fetch(Query("select pg_sleep(1)")), 0.02)
    assert await database.fetchval(PID)


async def test_unused_connections_close(servers):
    pool = Pool(partial(asyncpg.connect, servers.database_url), size=2, idle_seconds=0.01)
    connections, closed = [await pool.take(), await pool.take()], asyncio.Queue()
    for connection in connections:
        connection.add_termination_listener(closed.put_nowait)
        pool.give_back(connection)
    assert [await closed.get(), await closed.get()] == connections


async def test_one_in_use_closes_when_it_comes_back_to_a_closed_pool(servers):
    pool = Pool(partial(asyncpg.connect, servers.database_url), size=1, idle_seconds=60)
    connection = await pool.take()
    pool.close()
    assert await connection.fetchval("select 1") == 1
    pool.give_back(connection)
    assert connection.is_closed()
