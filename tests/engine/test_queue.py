"""Requests by queue, and how steps share the workers."""

import asyncio
from random import Random

import dramatiq
import pytest
from dramatiq.brokers.redis import RedisBroker

import rerail
from tests.engine.harness import ended
from tests.engine.processes import SLEEPING

LOG = "queries:\n  log: {sql: \"select param('n')\", table_strategy: append}\n"
ENDED = "select count(*) = $1 from rerail.executions where finished_at is not null"


@pytest.fixture
def stock(servers):
    return RedisBroker(url=servers.redis_url)


def request(actor="submit", queue="rerail.requests", **arguments):
    return dramatiq.Message(queue, actor, (), arguments, {})


async def test_a_stock_producer_starts_each_request_once(shop, stock):
    await shop.define(LOG)
    doubled = request(action="run", target="log", params={"n": 1})
    for message in (doubled, doubled):
        stock.enqueue(message)
    for _ in range(2):
        key = rerail.submit(
            "run", "log", params={"n": 2}, idempotency_key="k", redis_url=shop.servers.redis_url
        )
    await shop.until(ENDED, 2)
    assert {it.idempotency_key for it in await shop.client.history()} == {doubled.message_id, key}
    assert await shop.rows("log") == [("1",), ("2",)]


async def test_bad_messages_are_recorded_and_block_nothing(idle_shop, stock):
    shop = idle_shop
    await shop.define(LOG)
    bad = [
        request(action="explode", target="log"),
        request(action="run", target="log", colour="red"),
        request(action="run", target="lo\0g"),
        request(action="run", target="\ud800"),
        request(action="run", target="log", reason="x" * 2**20),
        request(action="run", target="nothing"),
        request(action="run", target="log", self=1),
        request(action="run", target="log").copy(args=("run",)),
        request(action="run", target="log").copy(options={"eta": "noon"}),
        request(action="run", target=Random(1).randbytes(9000).hex()),
        request("other", action="run", target="log"),
        request("advance", "rerail.coordinator", version=2, execution=1),
        request("run_step", "rerail.steps.default", step="one"),
    ]
    for message in bad:
        stock.enqueue(message)
    stock.do_enqueue("rerail.requests", "garbage", b"\xff{")
    stock.enqueue(request(action="run", target="log"))
    async with shop.services():
        await shop.until(ENDED, len(bad) + 2)
    history = await shop.client.history()
    assert sorted(it.status for it in history) == [*["rejected"] * (len(bad) + 1), "succeeded"]
    assert all(it.error for it in history if it.status == "rejected")
    assert stock.do_qsize("rerail.requests") == 0


async def test_a_request_that_a_dead_coordinator_had_taken_comes_back(idle_shop, stock):
    await idle_shop.define(LOG)
    stock.enqueue(request(action="run", target="log"))
    assert stock.do_fetch("rerail.requests", 1)
    stock.client.zadd("dramatiq:__heartbeats__", {stock.broker_id: 1})
    async with idle_shop.services():
        await idle_shop.until(ENDED, 1)
    assert await idle_shop.rows("log") == [(None,)]


async def test_a_pool_is_held_across_workers_and_executions(shop):
    sql = (
        "select clock_timestamp() as began, (select clock_timestamp() from pg_sleep(0.05)) as ended"
    )
    queries = "".join(f"  q{n}: {{sql: '{sql}', pool: crm}}\n" for n in range(8))
    await shop.define(f"pools: {{crm: 2}}\nqueries:\n{queries}")
    async with shop.services():
        await asyncio.gather(*[shop.run(roots=[f"q{n}", f"q{n + 1}"]) for n in range(0, 8, 2)])
    spans = [(await shop.rows(f"q{n}"))[0] for n in range(8)]
    assert max(sum(start <= began < end for start, end in spans) for began, _ in spans) == 2


@pytest.mark.slow
async def test_a_huge_execution_does_not_starve_a_small_one(idle_shop):
    shop = idle_shop
    names = [f"q{n}" for n in range(20)]
    slow = "{sql: select 1 as n from pg_sleep(0.1)}"  # quicker steps would share a message
    await shop.define(LOG + "".join(f"  {name}: {slow}\n" for name in names))
    async with shop.services(workers=0):
        huge, small = await shop.client.run(roots=names), await shop.client.run("log")
        await shop.until(
            "select count(distinct root_id) = 2 from rerail.steps where sent_at > 'epoch'"
        )
        async with shop.services(coordinators=0, concurrency=1):
            huge, small = await ended(huge), await ended(small)
    assert sum(step.started_at < small.steps[0].started_at for step in huge.steps) < 10


async def test_status_lists_the_services_and_the_queues_that_lack_one(shop):
    await shop.define("queries:\n  q: {sql: select 1, queue: heavy}")
    await shop.until("select count(*) = 2 from rerail.services")
    services = (await shop.client.status()).services
    assert (services.has_coordinator, services.unserved) == (True, ("heavy",))


async def test_a_worker_that_has_lost_its_lease_leaves_the_step_to_the_next(shop):
    await shop.db.execute("create sequence tries")
    await shop.define(
        "queries:\n  q: {sql: select 1 from pg_sleep((nextval('tries') = 1)::int * 60)}"
    )
    handle = await shop.client.run("q")
    await shop.until(SLEEPING)
    await shop.db.execute(
        "update rerail.steps set status = 'ready', lease_until = null, sent_at = null,"
        " not_before = now() + interval '1 s'"
    )
    assert (await ended(handle)).steps[0].attempts == 2
