"""Messages that are doubled or lost, and workers that die or freeze around the commit."""

import asyncio

import pytest
import redis.asyncio

from rerail.broker import Broker, Outgoing
from rerail.ledger import steps
from rerail.ledger.versions import Versions
from rerail.ledger.warehouses import Warehouses
from rerail.postgres import Database
from rerail.schemas.messages import StageMessage, step_queue
from rerail.workers.hooks.pool import Hooks
from rerail.workers.runtime.attempts import perform
from rerail.workers.runtime.context import Attempt
from rerail.workers.runtime.transaction import FencedError
from rerail.workers.stages.run import StageRun
from tests.engine.harness import counts, ended

# Appends on every run, so that a second write would show.
APPEND = """
queries:
  log: {sql: select 1 as n, table_strategy: append}
exports:
  file: {input: log, file: log.csv}
"""
READY = "select id from rerail.steps where status = 'ready' and sent_at is not null"


@pytest.fixture
async def database(servers):
    async with Database(servers.database_url) as database:
        yield database


async def claimed_by_hand(shop, database, submit):
    """Be the worker that is about to die: the handle, and that worker's attempt."""
    async with shop.services(workers=0):
        handle = await submit
        claim = await steps.claim(database, await shop.until(READY))
    versions = Versions(database)
    catalog = await versions.catalog(claim.version_id)
    hooks = Hooks(shop.servers)
    return handle, Attempt(claim, catalog, database, Warehouses(database), versions, hooks)


async def taken_over(shop, handle, expect="succeeded"):
    await shop.db.execute("update rerail.steps set lease_until = now() where status = 'running'")
    async with shop.services():
        return await ended(handle, expect)


@pytest.fixture
def stall_before_commit(monkeypatch):
    """The first attempt stops with its rows written and its locks held."""
    stalled, wake, commit = asyncio.Event(), asyncio.Event(), StageRun.commit

    async def stalling(run):
        if run.attempt.claim.attempt == 1:
            stalled.set()
            await wake.wait()
        return await commit(run)

    monkeypatch.setattr(StageRun, "commit", stalling)
    return stalled, wake


async def test_a_message_delivered_many_times_at_once_writes_once(idle_shop):
    shop = idle_shop
    await shop.define(APPEND)
    async with shop.services(workers=0), Broker(shop.servers.redis_url) as broker:
        handle = await shop.client.run("log")
        message = StageMessage(step=await shop.until(READY))
        await broker.publish([Outgoing(step_queue("default"), message)] * 8)
        async with shop.services(workers=2):
            assert (await ended(handle)).steps[0].attempts == 1
    assert await shop.rows("log") == [(1,)]


async def test_a_crash_just_before_the_commit_writes_once(idle_shop, database, stall_before_commit):
    shop, (stalled, _) = idle_shop, stall_before_commit
    await shop.define(APPEND)
    handle, attempt = await claimed_by_hand(shop, database, shop.client.run("log"))
    dying = asyncio.create_task(perform(attempt))
    await stalled.wait()
    dying.cancel()
    assert (await taken_over(shop, handle)).steps[0].attempts == 2
    assert await shop.rows("log") == [(1,)]


async def test_a_crash_just_after_the_commit_is_only_reported(idle_shop, database):
    shop = idle_shop
    await shop.define(APPEND)
    handle, attempt = await claimed_by_hand(shop, database, shop.client.run("log"))
    await perform(attempt)
    assert counts(await taken_over(shop, handle)) == (1, 0, 0)
    assert await shop.rows("log") == [(1,)]


async def test_a_frozen_worker_loses_its_locks_and_cannot_commit(
    idle_shop, database, stall_before_commit
):
    shop, (stalled, wake) = idle_shop, stall_before_commit
    await shop.define(APPEND)
    handle, attempt = await claimed_by_hand(shop, database, shop.client.run("log"))
    frozen = asyncio.create_task(perform(attempt))
    await stalled.wait()
    await taken_over(shop, handle)
    wake.set()
    assert isinstance((await asyncio.gather(frozen, return_exceptions=True))[0], Exception)
    assert await shop.rows("log") == [(1,)]


async def test_a_worker_that_wakes_before_it_began_meets_the_fence(idle_shop, database):
    shop = idle_shop
    await shop.define(APPEND)
    handle, attempt = await claimed_by_hand(shop, database, shop.client.run("log"))
    await taken_over(shop, handle)
    with pytest.raises(FencedError):
        await perform(attempt)
    assert await shop.rows("log") == [(1,)]


async def test_a_compensation_that_committed_is_not_made_again(idle_shop, database):
    shop = idle_shop
    await shop.define(APPEND)
    async with shop.services():
        await shop.run("log")
        await shop.run("log")
    handle, attempt = await claimed_by_hand(shop, database, shop.client.rollback("log"))
    await perform(attempt)
    assert counts(await taken_over(shop, handle)) == (0, 0, 1)
    assert await shop.rows("log") == [(1,)]


async def test_an_export_that_committed_is_put_in_place_by_the_next_attempt(idle_shop, database):
    shop = idle_shop
    await shop.define(APPEND)
    async with shop.services():
        await shop.run("log")
    file = shop.write("log.csv", "earlier")
    handle, attempt = await claimed_by_hand(shop, database, shop.client.run("file"))
    await perform(attempt)
    assert file.read_text() == "earlier"
    await taken_over(shop, handle)
    assert file.read_text().split() == ["n", "1"]
    async with shop.services():
        await shop.rollback("file")
    assert file.read_text() == "earlier"


async def test_steps_are_published_again_when_redis_is_emptied(idle_shop):
    shop = idle_shop
    await shop.define(APPEND)
    async with shop.services(workers=0):
        handle = await shop.client.run("+file")
        await shop.until(READY)
    async with redis.asyncio.Redis.from_url(shop.servers.redis_url) as client:
        await client.flushdb()
    async with shop.services():
        await ended(handle)


async def test_a_cut_connection_is_retried_and_bad_sql_is_not(shop):
    await shop.db.execute("create sequence tries")
    await shop.define("""
        queries:
          cut: {sql: "select nextval('tries') > 1 or pg_terminate_backend(pg_backend_pid()) as ok"}
          bad: {sql: "select 1 / (random() * 0)::int"}
    """)
    assert (await shop.run("cut")).steps[0].attempts == 2
    assert (await shop.run("bad", expect="failed")).steps[0].attempts == 1


async def test_several_coordinators_and_workers_run_each_step_once(idle_shop):
    shop = idle_shop
    queries = "".join(
        f"  q{n}: {{sql: select 1 from q{n // 3} limit 1, table_strategy: append}}\n"
        for n in range(1, 30)
    )
    await shop.define(f"queries:\n  q0: {{sql: select 1}}\n{queries}")
    async with shop.services(coordinators=2, workers=2):
        await asyncio.gather(*[shop.run(roots=["q0"]) for _ in range(3)])
    assert {len(await shop.rows(f"q{n}")) for n in range(1, 30)} == {3}


async def test_an_interrupted_overwrite_does_not_come_back_over_a_later_one(idle_shop, database):
    shop = idle_shop
    await shop.define("queries:\n  q: {sql: select param('v')}")
    handle, _ = await claimed_by_hand(shop, database, shop.client.run("q", params={"v": "old"}))
    async with shop.services():
        later = await shop.client.run("q", params={"v": "new"})
        await shop.until("select waits_for from rerail.executions where id = $1", later.id)
        await taken_over(shop, handle)
        await ended(later)
    assert await shop.rows("q") == [("new",)]
