"""Views in destinations, previews, unit tests and retractions, and beneath users' own."""

from rerail import Client
from tests.destinations.support import FAR, STAGES, clean_up, define, load
from tests.engine.harness import ended
from tests.views.support import deliver, first_run, numbers

VIEWS = f"""{STAGES}
  big: {{sql: select n from orders where n > 10, table_strategy: view}}
  above: {{sql: table big, table_strategy: view}}
  copy: {{sql: table above}}
"""


async def test_they_go_with_their_destination(shop, far):
    await define(shop, f"{FAR}, mode: overwrite", "delete_after_days: 1", stages=VIEWS)
    await load(shop, 1, 2)
    there = far.of(await load(shop, 3))
    assert await there.rows("out.above") == await there.rows("out.copy") == [(20,), (30,)]
    await clean_up(shop, days=2)
    assert [await there.rows(it) for it in ("out.big", "out.above")] == [None, None]


async def test_another_database_gets_a_copy_of_its_rows(shop, far):
    more = "  own: {roots: [orders]}"
    await define(shop, FAR, stages=VIEWS, track="roots: [copy]", more=more)
    for n in (2, 3):
        shop.write(f"orders/{n}.csv", f"id,n\n{n},{n}0\n")
        await shop.run("own")
        there = far.of(await shop.run("t"))
    assert await there.rows("out.copy") == [(20,), (30,)]
    await define(shop, FAR, stages=VIEWS, track="roots: [big]", more=more)
    assert "Add that to the track" in (await shop.run("t", expect="failed")).error


async def test_grants_previews_unit_tests_and_users_views(shop):
    tests = """tests:
  of_total: {stage: total, given: {above: [{n: 4}]}, expect: [{n: 4}]}
  of_big: {stage: big, given: {orders: [{n: 1}, {n: 4}]}, expect: [{n: 4}]}
"""
    shown = "  shown: {sql: table above, table_strategy: view, grants: [public]}"
    await first_run(shop, queries=shown, more=tests)
    assert await shop.db.fetchval("select has_table_privilege('public', 'shop.shown', 'select')")
    urls = {"database_url": shop.servers.database_url, "redis_url": shop.servers.redis_url}
    async with Client(projects=[shop.folder], **urls) as client:
        assert [it.passed for it in await client.test()] == [True, True]
        assert (await client.preview("total")).rows == (("5",),)
    assert [(it.rows, it.missing) for it in await shop.client.verify("total")] == [(1, 0)]
    await shop.db.execute("create view public.mine as table shop.above")
    await first_run(shop, queries="  through: {sql: table public.mine}")
    deliver(shop, 8)
    await shop.run("t")
    assert await numbers(shop, "through") == [8]


async def test_a_retraction_reaches_its_readers(shop):
    await shop.define(f"{VIEWS}\ntracks:\n  t: {{roots: [orders]}}")
    await load(shop, 2, 3)
    await ended(await shop.client.retract("orders", file="orders/2.csv"))
    assert await numbers(shop) == await numbers(shop, "copy") == [30]
