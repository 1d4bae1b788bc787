"""A redo in another database that is away, or that has parted from the ledger."""

import pytest

from tests.destinations.support import FAR, define, deliver, follow, load, orders
from tests.destinations.test_outages import waiting
from tests.engine.harness import ended
from tests.redo.support import redo


async def rolled_back(shop):
    await define(shop, FAR, track="roots: events")
    await load(shop, 0), await load(shop, 1), await load(shop, 2)
    (shop.folder / "orders/2.csv").unlink()
    return await shop.rollback("t")


@pytest.mark.slow
async def test_it_waits_and_keeps_its_turn_and_so_does_its_rollback(shop, hosted, hosted_server):
    rollback = await rolled_back(shop)

    async def ahead_of_a_run(request):
        with hosted_server.stopped():
            await waiting(shop, first := await request)
            run = await shop.client.run("t")
            await shop.until(f"select true from rerail.turns where execution_id = {run.id}")
            assert (await shop.client.show(run.id)).waiting_for == (first.id,)
        await ended(run)
        return await ended(first)

    redone = await ahead_of_a_run(shop.client.redo(rollback.id))
    assert await hosted.rows("raw.events") == orders(0, 1, 2)
    deliver(shop, 3)
    await ahead_of_a_run(shop.client.rollback(execution=redone.id))
    assert await hosted.rows("raw.events") == orders(0, 1, 3)


async def test_a_destination_that_has_lost_the_redo_is_noticed(shop, far, lost_by_the_destination):
    rollback = await rolled_back(shop)
    with lost_by_the_destination():
        await redo(shop, rollback)
    failed = await load(shop, expect="failed")
    assert "lacks what execution" in failed.error
    await follow(shop, failed.error)
    await redo(shop, rollback)
    assert await far.rows("raw.events") == orders(0, 1, 2)


async def test_nothing_is_redone_if_the_destination_has_lost_its_part(
    shop, far, lost_by_the_destination
):
    process = "processes: {p: {tasks: {a: {stage: +events}, b: {track: t}}}}"
    await define(shop, FAR, more=process)
    deliver(shop, 1)
    await shop.run("p")
    with lost_by_the_destination():
        deliver(shop, 2)
        await shop.run("p")
        rollback = await shop.rollback("p")
    await follow(shop, (await redo(shop, rollback, "rejected")).error)
    assert "has lost the run" in (await redo(shop, rollback, "rejected")).error
    assert await shop.rows("events") == orders(1)


@pytest.mark.parametrize("lost", ["run", "rollback", "redo"])
async def test_work_that_the_ledger_has_lost_stays(running, far, lost_by_the_ledger, lost):
    async with running() as shop:
        rollback = await rolled_back(shop)
    with lost_by_the_ledger():
        async with running() as shop:
            match lost:
                case "run":
                    await load(shop, 3)
                case "rollback":
                    await shop.rollback("t")
                case "redo":
                    await redo(shop, rollback)
    before = await far.stored()
    async with running() as shop:
        await follow(shop, (await redo(shop, rollback, "rejected")).error)
        if lost == "redo":
            assert "nothing to redo" in (await redo(shop, rollback)).notes[0]
        else:
            assert "was restored" in (await redo(shop, rollback, "rejected")).error
    assert await far.stored() == before
