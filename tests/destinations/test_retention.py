"""Undo data and the history of runs in another database."""

import asyncio

from tests.destinations.support import FAR, clean_up, define, deliver, follow, load, orders
from tests.redo.support import redo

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


async def test_the_history_keeps_every_step_that_the_destination_has_on_record(shop, far):
    await define(shop, FAR, stages=f"keep_history: 30d\n{STAGES}", track="roots: orders")
    await load(shop, 1), await load(shop, 2)
    await redo(shop, await shop.rollback("t"))
    await shop.run("+total", track="t"), await shop.run("+total", track="t")
    await shop.rollback("t", cascade=True)
    await shop.run("orders"), await shop.run("orders"), await shop.run("orders")
    assert "from the history" in (await clean_up(shop, 31))[-1]
    await load(shop, 3)
    assert await far.rows("raw.orders") == orders(1, 2, 3)


async def test_a_destination_that_is_ahead_is_not_pruned_nor_computed_from_lost_runs(
    running, far, lost_by_the_ledger
):
    async with running() as shop:
        await three_runs(shop)
    with lost_by_the_ledger():
        async with running() as shop:
            await load(shop, 4)
    before = await far.stored()
    async with running() as shop:
        (note,) = await clean_up(shop, 8)
        assert await far.stored() == before
        await follow(shop, note)
        await load(shop, 5)
        await clean_up(shop, 8)
        assert "was restored" in (await shop.rollback("t", expect="rejected")).error
    assert await far.rows("out.total") == [(150,)]


async def test_a_cleanup_prunes_at_home_while_it_is_away(shop, hosted, hosted_server):
    await three_runs(shop)
    await shop.run("+total", upstream=True)
    with hosted_server.stopped():
        at_home, there = await clean_up(shop, 8)
    assert at_home == "Deleted the expired undo data of shop.total."
    assert "The undo data in ${FAR} stays" in there
