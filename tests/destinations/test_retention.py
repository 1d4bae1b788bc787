"""Undo data in another database."""

import asyncio

from tests.destinations.support import FAR, clean_up, define, deliver

STAGES = """
sources:
  orders: {file: orders/*.csv, table_strategy: merge, key: id, keep_runs: 2}
queries:
  total: {sql: select sum(n)::int as n from orders, keep_runs: 0}
"""


async def three_runs(shop):
    await define(shop, FAR, stages=STAGES, track="roots: orders")
    for id_ in (1, 2, 3):
        deliver(shop, id_)
        await shop.run("t")


async def test_a_cleanup_prunes_it_and_a_rollback_computes_there(shop, far):
    await three_runs(shop)
    assert await clean_up(shop, 8) == ["Deleted the expired undo data of out.total, raw.orders."]
    (track,) = (await shop.client.status(track="t")).tracks
    assert track.bounded_by == "shop.orders"
    await shop.rollback("t", to=track.undoable_since)
    assert await far.rows("out.total") == [(10,)]


async def test_a_coordinator_has_it_pruned_though_the_track_runs_no_more(idle_shop, far):
    shop = idle_shop
    async with shop.services():
        await three_runs(shop)
    await far.fetch("update rerail_data.runs set ended_at = ended_at - interval '8 days'")
    async with shop.services(), asyncio.timeout(30):
        while await far.fetch("select from rerail_data.datasets where pruned_to = 0"):
            await asyncio.sleep(0.01)
    assert await far.rows("out.total") == [(60,)]


async def test_an_input_is_copied_again_as_it_was(shop, far):
    await define(shop, FAR, stages=STAGES, track="roots: total")
    for id_ in (1, 2, 3):
        deliver(shop, id_)
        await shop.run("orders")
        await shop.run("t")
    await clean_up(shop, 8)
    for total in (30, 10):
        assert any(step.recomputed for step in (await shop.rollback("t")).steps)
        assert await far.rows("out.total") == [(total,)]
