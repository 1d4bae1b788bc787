import asyncio

import pytest

from rerail import Client

SHOP = """
    sources:
      orders: {file: o.csv, table_strategy: append}
    queries:
      big: {sql: select * from orders where x > 1, inputs: {orders: {load: changed, by: id}}}
      bigger: {sql: table big, inputs: {big: {load: changed, by: id}}}
      whole: {sql: table big}
      log:
        sql: select * from whole where x > 1
        inputs: {whole: {load: new}}
        table_strategy: append
        history: true
    tracks:
      daily: {roots: orders}
"""


def listed(changes):
    return [(it.name, it.change, it.rebuild) for it in changes]


@pytest.fixture
async def built(project, servers):
    """A client, once SHOP has run."""
    async with Client(database_url=servers.database_url, redis_url=servers.redis_url) as client:
        await client.apply(project(SHOP, files={"o.csv": "id,x\n1,2\n2,3\n"}))
        stop = asyncio.Event()
        services = asyncio.gather(client.coordinate(stop), client.work(stop))
        try:
            execution = await (await client.run("daily")).wait()
        finally:
            stop.set()
            await services
        assert execution.status == "succeeded", execution.error
        yield client


async def test_an_edit_rebuilds_a_derived_table_and_not_a_history(project, built):
    edited = project(SHOP.replace("x > 1", "x > 2").replace("daily", "weekly"))
    assert listed((await built.apply(edited, dry_run=True)).changes) == [
        ("shop.big", "changed", "its definition has changed"),
        ("shop.daily", "removed", None),
        ("shop.log", "changed", None),
        ("shop.weekly", "added", None),
    ]


async def test_moving_is_no_change_and_an_index_is_no_rebuild(project, built):
    edited = project("    # moved down\n" + SHOP.replace("bigger: {", "bigger: {indexes: id, "))
    assert listed((await built.apply(edited, dry_run=True)).changes) == [
        ("shop.bigger", "changed", None)
    ]


async def test_a_dry_run_stores_and_creates_nothing(project, servers, session):
    folder = project(SHOP)
    schemas = "select count(*) from pg_namespace where nspname in ('rerail', 'shop')"
    async with Client(database_url=servers.database_url, redis_url=servers.redis_url) as client:
        planned = await client.apply(folder, dry_run=True)
        assert (planned.version, planned.changed, len(planned.changes)) == (None, True, 6)
        assert await session.fetchval(schemas) == 0

        applied = await client.apply(folder)
        assert applied.changes == planned.changes
        assert not (await client.apply(folder, dry_run=True)).changed

        planned = await client.apply(project(SHOP.replace("daily", "weekly")), dry_run=True)
        assert (planned.version, len(planned.changes)) == (applied.version, 2)
        assert await session.fetchval("select count(*) from rerail.versions") == 1
