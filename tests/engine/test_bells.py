import asyncio

import pytest

from rerail import Client, RerailError
from rerail.client import handle
from rerail.coordinator.engine.service import Coordinator
from rerail.ledger import bells
from rerail.postgres import Database

LISTENERS = (
    "select pid from pg_stat_activity where datname = current_database() and query ~ '^LISTEN'"
)


@pytest.fixture
def without_looking(monkeypatch):
    """Only a ring can then start an execution, or end the wait for it."""

    async def no_sweep(_):
        pass

    monkeypatch.setattr(Coordinator, "_sweep", no_sweep)
    monkeypatch.setattr(handle, "_WAIT_SECONDS", 3600)


async def test_rings_start_executions_and_end_waits(without_looking, shop):
    await shop.define("queries:\n  q: {sql: select 1}")
    await asyncio.gather(*(shop.run("q") for _ in range(8)))
    assert len(await shop.db.fetch(LISTENERS)) == 2  # the coordinator's and the client's


async def test_what_was_rung_while_nobody_listened_is_found(without_looking, shop):
    await shop.define("queries:\n  q: {sql: select 1}")
    await shop.run("q")
    await shop.db.execute(f"select pg_terminate_backend(pid, 5000) from ({LISTENERS}) listeners")
    assert (await shop.run("q")).status == "succeeded"


async def test_a_ring_that_names_no_execution_only_makes_one_look(servers):
    async with Database(servers.database_url) as database, database.session() as session:
        rings = bells.rings(database, "rerail_asked")
        assert await anext(rings) is None
        for payload, heard in ("7", 7), ("seven", None), ("9" * 30, None), ("-1", None):
            await session.select("select pg_notify('rerail_asked', $1)", payload)
            assert await anext(rings) == heard
        await rings.aclose()


async def test_another_installations_redis_is_refused_beside_live_services(shop, fresh_servers):
    await shop.define("queries:\n  q: {sql: select 1}")
    await shop.run("q")
    with fresh_servers() as other:
        async with Client(database_url=other.database_url, redis_url=other.redis_url) as client:
            await client.apply(shop.folder)
        mixed = Client(database_url=shop.servers.database_url, redis_url=other.redis_url)
        with pytest.raises(RerailError, match="another Rerail installation"):
            async with mixed:
                await mixed.run("q")
