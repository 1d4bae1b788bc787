"""A destination that is away: for a while, or for good."""

import asyncio
import socket
from urllib.parse import urlsplit

import pytest

from rerail.ledger import executions
from rerail.storage import publishing
from rerail.workers.destinations import borrowing
from rerail.workers.stages.run import StageRun
from tests.conftest import execute
from tests.destinations.support import FAR, STAGES, define, deliver, in_days, orders
from tests.engine.harness import ended

WITH_OUTSIDE_INPUT = (
    STAGES + "  rate: {sql: select 2 as r}\n  priced: {sql: 'select events.* from events, rate'}\n"
)


async def waiting(shop, handle):
    """What `show` says once it waits for its destination."""
    async with asyncio.timeout(30):
        while "destination" not in ((shown := await shop.client.show(handle.id)).waiting or ""):
            assert not shown.finished_at, shown.error
            await asyncio.sleep(0.02)
    return shown.waiting


async def run_out_of_patience(shop):
    for table in ("steps", "executions"):
        await shop.db.execute(
            f"update rerail.{table} set away_since = away_since - '1 h'::interval"
        )


def crash_at(monkeypatch, server, owner, function):
    """The server goes down as a function is first called. Gives an event that says so."""
    crashed, original = asyncio.Event(), getattr(owner, function)

    async def crashing(*arguments, **options):
        if not crashed.is_set():
            server.stop(crash=True)
            crashed.set()
        return await original(*arguments, **options)

    monkeypatch.setattr(owner, function, crashing)
    return crashed


@pytest.mark.parametrize(
    "point", [(borrowing, "copy_into"), (StageRun, "commit"), (publishing, "publish")]
)
async def test_a_run_outlasts_a_crash_at_any_point(shop, hosted, hosted_server, monkeypatch, point):
    await define(shop, FAR, stages=WITH_OUTSIDE_INPUT)
    deliver(shop, 1)
    await shop.run("rate")
    crashed = crash_at(monkeypatch, hosted_server, *point)
    handle = await shop.client.run("t")
    await crashed.wait()
    with hosted_server.stopped():
        await waiting(shop, handle)
    assert (await ended(handle)).waiting is None
    assert await hosted.rows("raw.events") == await hosted.rows("out.priced") == orders(1)


async def test_all_requests_wait_in_order_and_hold_no_worker(idle_shop, hosted, hosted_server):
    shop, client = idle_shop, idle_shop.client
    await define(shop, f"{FAR}, delete_after_days: 1")
    async with shop.services(concurrency=1):
        for order in (1, 2):
            deliver(shop, order)
            await shop.run("t")
        (shop.folder / "orders/2.csv").unlink()
        deliver(shop, 3)
        with hosted_server.stopped():
            rollback, run = await client.rollback("t"), await client.run("t")
            assert "Cannot reach the destination at ${FAR}" in await waiting(shop, rollback)
            await shop.run("orders")
            active = {it.id: it for it in (await client.status()).active}
            assert "${FAR}" in active[rollback.id].waiting
            assert active[run.id].waiting_for == (rollback.id,)
        await ended(rollback), await ended(run)
        assert await hosted.rows("raw.events") == orders(1, 3)

        with hosted_server.stopped():
            drop, cleanup = (
                await client.drop("total", track="t"),
                await client.cleanup(as_of=in_days(2)),
            )
            await waiting(shop, drop)
            await ended(await client.cancel(drop.id), "cancelled")
            await waiting(shop, cleanup)
            await shop.run("orders")
        await ended(cleanup)
    assert await hosted.rows("raw.orders") is None


@pytest.mark.slow
async def test_one_that_stays_away_ends_in_a_failure_that_can_be_resumed(
    shop, hosted, hosted_server
):
    await define(shop, FAR)
    deliver(shop, 1)
    await shop.run("t")
    with hosted_server.stopped():
        cancelled = await shop.client.run("t")
        await waiting(shop, cancelled)
        assert (await ended(await shop.client.cancel(cancelled.id), "cancelled")).waiting is None
        for ask in (shop.client.run, lambda _: shop.client.rollback(execution=1)):
            await waiting(shop, handle := await ask("t"))
            await run_out_of_patience(shop)
            error = (await ended(handle, "failed")).error
            assert error.endswith("${FAR}: Connection refused. It has been away for 5 minutes.")
    await ended(await shop.client.resume(handle.id))
    assert await hosted.rows("raw.events") is None


async def test_a_cancel_does_not_claim_to_know_what_a_step_had_committed(
    shop, hosted, hosted_server, monkeypatch
):
    await define(shop, FAR, track="roots: [events]")
    deliver(shop, 1)
    crashed = crash_at(monkeypatch, hosted_server, publishing, "publish")
    handle = await shop.client.run("t")
    await crashed.wait()
    with hosted_server.stopped():
        await waiting(shop, handle)
        await shop.client.cancel(handle.id)
        await shop.db.execute("update rerail.steps set away_since = now() - '1 min'::interval")
        assert "is not known" in (await ended(handle, "failed")).error
    await ended(await shop.client.resume(handle.id))
    assert await hosted.rows("raw.events") == orders(1)


async def test_a_silent_server_holds_up_nothing_else(idle_shop, monkeypatch):
    shop = idle_shop
    await define(shop, FAR)
    deliver(shop, 1)
    with socket.create_server(("127.0.0.1", 0)) as silent:
        monkeypatch.setenv("FAR", f"postgresql://me@127.0.0.1:{silent.getsockname()[1]}/db")
        async with shop.services(concurrency=1):
            handle = await shop.client.run("t")
            assert "no answer yet" in await waiting(shop, handle)
            await shop.run("orders")
            await ended(await shop.client.cancel(handle.id), "cancelled")


async def test_a_read_only_destination_is_waited_for(shop, far, far_admin_url):
    setting = f"alter role {urlsplit(far.url).username} set default_transaction_read_only"
    await define(shop, FAR)
    deliver(shop, 1)
    execute(far_admin_url, f"{setting} = on")
    handle = await shop.client.run("t")
    assert "read-only" in await waiting(shop, handle)
    execute(far_admin_url, f"{setting} = off")
    await ended(handle)


async def test_a_process_undoes_itself_once_the_destination_is_back(
    shop, hosted, hosted_server, monkeypatch
):
    process = "processes: {p: {tasks: {a: {track: t}, b: {stage: bad, after: a}}}}"
    stages = STAGES + "  bad: {sql: select 1 / 0 as n}\n"
    await define(shop, FAR, stages=stages, more=process)
    deliver(shop, 1)
    crashed = crash_at(monkeypatch, hosted_server, executions, "add_compensation")
    handle = await shop.client.run("p")
    await crashed.wait()
    with hosted_server.stopped():
        undoing = await shop.until("select id from rerail.executions where compensates is not null")
        await waiting(shop, shop.client.handle(undoing))
    assert (await ended(handle, "failed")).undone == "all"
    assert await hosted.rows("raw.events") is None
