"""A ledger and a destination, of which one has been put back to a backup."""

import pytest

from rerail.schemas.errors import RefusedError
from tests.destinations.support import (
    FAR,
    STAGES,
    define,
    deliver,
    follow,
    in_days,
    load,
    notes,
    orders,
)
from tests.engine.harness import ended, open_shop


@pytest.mark.parametrize("runs_elsewhere", [0, 8])
async def test_a_destination_that_is_ahead_is_left_alone_until_it_is_reconciled(
    running, far, lost_by_the_ledger, runs_elsewhere
):
    async with running() as shop:
        await define(shop, f"{FAR}, delete_after_days: 1")
        first = await load(shop, 1)
    with lost_by_the_ledger():
        async with running() as shop:
            await load(shop, 2), await load(shop, 3)
            (shop.folder / "orders/2.csv").unlink()  # so its row exists nowhere else
    before = await far.stored(), await far.rows("rerail_data.runs")
    async with running() as shop:
        elsewhere = [await shop.run("+total") for _ in range(runs_elsewhere)]
        failed = await load(shop, 4, expect="failed")
        for refused in (
            failed,
            await shop.rollback(execution=first.id, expect="rejected"),
            await ended(await shop.client.drop("orders", track="t"), "rejected"),
            await ended(await shop.client.cleanup(as_of=in_days(2)), "failed"),
        ):
            assert "${FAR} has runs that Rerail's database does not know" in refused.error
        assert (await far.stored(), await far.rows("rerail_data.runs")) == before

        assert "6 steps" in notes(await follow(shop, failed.error))[-1]
        await ended(await shop.client.resume(failed.id))
        assert await far.rows("raw.events") == orders(1, 2, 3, 4)
        await shop.rollback(execution=failed.id)
        assert await far.rows("raw.events") == orders(1, 2, 3)
        assert await far.rows("out.total") == [(60,)]
        refused = await shop.rollback(execution=first.id, cascade=True, expect="rejected")
        assert "Such a run stays" in refused.error
        for execution in elsewhere:
            assert (await shop.client.show(execution.id)).undone == "none"


async def test_a_lost_rollback_is_noticed_too(running, far, lost_by_the_ledger):
    async with running() as shop:
        await define(shop, FAR)
        await load(shop, 1), await load(shop, 2)
    with lost_by_the_ledger():
        async with running() as shop:
            await shop.rollback("t")
    async with running() as shop:
        with pytest.raises(RefusedError) as refusal:
            await shop.client.status(track="t")
        await follow(shop, str(refusal.value))
        await load(shop)
    assert await far.rows("raw.events") == orders(1, 2)


async def test_lost_held_work_is_taken_over(running, far, lost_by_the_ledger):
    async with running() as shop:
        await define(
            shop,
            FAR,
            stages=STAGES + "  gate: {sql: \"select count(*) / param('by')::int from events\"}",
        )
        await load(shop, 1, params={"by": "1"})
    with lost_by_the_ledger():
        async with running() as shop:
            await load(shop, 2, params={"by": "0"}, expect="failed")
    async with running() as shop:
        await follow(shop, (await load(shop, 3, params={"by": "1"}, expect="failed")).error)
        assert await far.rows("raw.events") == orders(1)
        await load(shop, params={"by": "1"})
    assert await far.rows("raw.events") == orders(1, 2, 3)


async def test_the_schemas_of_lost_runs_are_not_written_again(running, far, lost_by_the_ledger):
    async with running() as shop:
        await define(shop, f"{FAR}, mode: new_schema")
    with lost_by_the_ledger():
        async with running() as shop:
            lost = [await load(shop, 1) for _ in range(4)]
    async with running() as shop:
        failed = await load(shop, 2, expect="failed")
        await follow(shop, failed.error)
        resumed = await ended(await shop.client.resume(failed.id), "failed")
        assert "Ask for a new run" in resumed.error
        new = await load(shop)
    assert await far.rows(f"raw_{new.id}.events") == orders(1, 2)
    for execution in lost:
        assert await far.rows(f"raw_{execution.id}.events") == orders(1)


async def test_a_reader_of_a_copy_does_not_trust_a_lost_position(running, far, lost_by_the_ledger):
    stages = (
        STAGES
        + "  seen: {sql: table events, table_strategy: append, inputs: {events: {load: new}}}"
    )
    async with running() as shop:
        await define(shop, FAR, stages=stages, track="roots: [seen]")
        deliver(shop, 1)
        await shop.run("events"), await load(shop)
    with lost_by_the_ledger():
        async with running() as shop:
            deliver(shop, 2)
            await shop.run("events"), await load(shop)
    (shop.folder / "orders/2.csv").unlink()
    async with running() as shop:
        deliver(shop, 3)
        await shop.run("events")
        await follow(shop, (await load(shop, expect="failed")).error)
        await load(shop)
    assert await far.rows("out.seen") == orders(1, 3)


async def test_a_destination_that_is_behind_is_refused_too(running, far, lost_by_the_destination):
    async with running() as shop:
        await define(shop, FAR)
        first = await load(shop, 1)
        with lost_by_the_destination():
            second = await load(shop, 2)
        failed = await load(shop, 3, expect="failed")
        assert f"${{FAR}} lacks what execution {second.id} wrote there" in failed.error
        assert await far.rows("raw.events") == orders(1)
        await follow(shop, failed.error)
        third = await load(shop)
        assert await far.rows("raw.events") == orders(1, 2, 3)
        assert (
            "has lost the run" in (await shop.client.preview_rollback(execution=second.id)).refusal
        )
        await shop.rollback(execution=third.id), await shop.rollback(execution=first.id)
    assert await far.rows("raw.events") is None


async def test_one_that_is_made_anew_starts_afresh_but_finishes_no_earlier_run(
    running, far, lost_by_the_destination
):
    async with running() as shop:
        await define(
            shop,
            FAR,
            stages=STAGES + "  gate: {sql: \"select count(*) / param('by')::int from events\"}",
        )
        with lost_by_the_destination():
            held = await load(shop, 1, params={"by": "0"}, expect="failed")
        for go_on in (shop.client.publish, shop.client.resume):
            assert "has lost what execution" in (await ended(await go_on(held.id), "failed")).error
        assert "starts afresh" in " ".join(notes(await load(shop, 2, params={"by": "1"})))
    assert await far.rows("raw.events") == orders(1, 2)


async def test_an_export_from_after_the_backup_is_kept_by_a_rollback_and_replaced_by_a_run(
    running, lost_by_the_ledger
):
    async with running() as shop:
        await shop.define(
            STAGES
            + "exports: {out: {input: events, file: out.csv}}\ntracks: {t: {roots: [events]}}"
        )
        await load(shop, 1)
    with lost_by_the_ledger():
        async with running() as shop:
            await load(shop, 2)
    file = shop.folder / "out.csv"
    later = file.read_text()
    async with running() as shop:
        assert "has been changed" in " ".join(notes(await shop.rollback("t")))
        await load(shop, 3)
        assert file.read_text() == f"{later}3,30\n"
        await shop.rollback("t")
    assert file.read_text() == later


async def test_only_another_database_can_be_reconciled(shop):
    await define(shop, "")
    refused = await ended(await shop.client.reconcile((await load(shop, 1)).id), "rejected")
    assert "no destination in another database" in refused.error


@pytest.mark.slow
async def test_a_run_that_was_under_way_at_the_backup_finds_its_own_commits(
    servers, tmp_path, running, far, lost_by_the_ledger
):
    stages = "queries: {log: {sql: select 1, table_strategy: append}, copy: {sql: table log}}"
    async with open_shop(servers, tmp_path, services=False) as shop, shop.services(workers=0):
        await define(shop, FAR, stages=stages, track="roots: [log]")
        execution = (await shop.client.run("t")).id
        await shop.until("select true from rerail.steps")
    with lost_by_the_ledger():
        async with running() as shop:
            await ended(shop.client.handle(execution))
    async with running() as shop:
        await ended(shop.client.handle(execution))
        assert await far.rows("out.log") == await far.rows("out.copy") == [(1,)]
        await shop.rollback("t")
    assert await far.rows("out.log") is None
