"""A chain's steps travel under one message, and lose none of their guarantees by it."""

import asyncio

import pytest

from rerail.ledger import steps
from rerail.schemas.executions import StepResult
from rerail.workers.runtime import service
from rerail.workers.runtime.attempts import perform
from tests.engine.harness import ended, statuses
from tests.engine.test_faults import READY, claimed_by_hand, database, taken_over

__all__ = ["database"]

CHAIN = """
pools: {few: 1}
queries:
  a: {sql: select 1 as n}
  b: {sql: table a, %s}
  c: {sql: table b}
tracks:
  chain: {roots: [a]}
"""
SUCCEEDED = "select count(*) = $1 from rerail.steps where status = 'succeeded'"


@pytest.fixture(autouse=True)
def _endless_turn(monkeypatch):
    monkeypatch.setattr(service, "_TURN_SECONDS", 1000)


async def start(shop):
    """The chain, with its first step published and no service left running."""
    await shop.define(CHAIN % "")
    async with shop.services(workers=0):
        handle = await shop.client.run("chain")
        await shop.until(READY)
    return handle


async def states(shop):
    rows = await shop.db.fetch(
        "select status from rerail.steps where stage is not null order by id"
    )
    return [status for (status,) in rows]


async def test_a_chain_needs_one_message(idle_shop):
    await start(idle_shop)
    async with idle_shop.services(coordinators=0):
        await idle_shop.until(SUCCEEDED, 3)
    assert await idle_shop.rows("c") == [(1,)]


@pytest.mark.parametrize(
    ("setting", "more", "batched"),
    [
        ("", "", ["shop.a", "shop.b"]),
        ("queue: other", "", []),
        ("pool: few", "", []),
        ("", "exports: {e: {input: a, file: e.csv}}", ["shop.b"]),
        (
            "",
            "processes: {p: {triggers: [{stage: a}], tasks: {t: {stage: c}}}}",
            ["shop.b"],
        ),
    ],
)
async def test_what_a_coordinator_must_see_is_not_batched(idle_shop, setting, more, batched):
    await idle_shop.define(CHAIN % setting + more)
    async with idle_shop.services(workers=0):
        await idle_shop.client.run("chain")
        await idle_shop.until(READY)
    rows = await idle_shop.db.fetch("select stage from rerail.steps where has_sequel order by id")
    assert [stage for (stage,) in rows] == batched


async def test_a_cancel_stops_a_chain_that_no_coordinator_watches(idle_shop):
    handle = await start(idle_shop)
    await idle_shop.client.cancel(handle.id)
    async with idle_shop.services(coordinators=0):
        await idle_shop.until(SUCCEEDED, 1)
    assert await states(idle_shop) == ["succeeded", "pending", "pending"]
    async with idle_shop.services():
        await ended(handle, "cancelled")


async def test_a_chain_gives_way_once_its_turn_is_over(idle_shop, monkeypatch):
    monkeypatch.setattr(service, "_TURN_SECONDS", 0)
    await start(idle_shop)
    async with idle_shop.services(coordinators=0):
        await idle_shop.until(SUCCEEDED, 1)
    assert await states(idle_shop) == ["succeeded", "pending", "pending"]


async def test_a_worker_that_is_leaving_takes_no_sequel(idle_shop, monkeypatch):
    await start(idle_shop)
    stop, claim = asyncio.Event(), steps.claim

    async def claim_and_leave(*args):
        stop.set()
        return await claim(*args)

    monkeypatch.setattr(steps, "claim", claim_and_leave)
    await idle_shop.client.work(stop)
    assert await states(idle_shop) == ["succeeded", "pending", "pending"]


async def test_a_sequel_whose_worker_dies_is_published(idle_shop, database):
    shop = idle_shop
    await shop.define(CHAIN % "")
    handle, attempt = await claimed_by_hand(shop, database, shop.client.run("chain"))
    result = await perform(attempt)
    assert await steps.finish(database, attempt.claim, "succeeded", result, goes_on=True)
    await shop.db.execute("update rerail.steps set lease_until = now() where status = 'running'")
    async with shop.services():
        assert set(statuses(await ended(handle)).values()) == {"succeeded"}


FAN = "pools: {few: 1}\nqueries:\n  a: {sql: select 1 as n}\n" + "".join(
    f"  leaf{n}: {{sql: table a, %(setting)s}}\n" for n in range(12)
)


@pytest.mark.parametrize(
    ("setting", "is_cancelled", "leaves"), [("", False, 12), ("", True, 4), ("pool: few", False, 1)]
)
async def test_a_worker_goes_on_to_the_steps_that_wait_to_be_sent(
    idle_shop, setting, is_cancelled, leaves
):
    shop = idle_shop
    await shop.define(FAN % {"setting": setting})
    async with shop.services(workers=0):
        handle = await shop.client.run(roots=["a"])
        await shop.until(READY)
    async with shop.services(coordinators=0):
        await shop.until(SUCCEEDED, 1)
    async with shop.services(workers=0):
        await shop.until(READY)
    if is_cancelled:
        await shop.client.cancel(handle.id)
    async with shop.services(coordinators=0):
        await shop.until(SUCCEEDED, 1 + leaves)
    assert (await states(shop)).count("ready") == 12 - leaves
    async with shop.services():
        await ended(handle, "cancelled" if is_cancelled else "succeeded")


async def test_a_step_whose_commit_a_crash_took_back_is_not_reported(idle_shop, database):
    shop = idle_shop
    await shop.define(CHAIN % "")
    handle, attempt = await claimed_by_hand(shop, database, shop.client.run("chain"))
    assert attempt.skips_disk
    report = (database, attempt.claim, "succeeded", StepResult())
    assert await steps.finish(*report, goes_on=True, may_be_lost=True) is None
    assert await states(shop) == ["running", "pending", "pending"]
    await taken_over(shop, handle)
    assert await shop.rows("c") == [(1,)]
