"""How messages get from a queue to an actor, and back if it cannot finish."""

import asyncio
import threading
from datetime import UTC, datetime, timedelta

import dramatiq
import pytest
from dramatiq.brokers.redis import RedisBroker

from rerail.broker import Broker
from rerail.schemas.errors import UsageError
from tests.broker.support import news, serving
from tests.engine.harness import open_shop

LOG = "queries:\n  log: {sql: \"select param('n')::int as n\", table_strategy: append}\n"
ENDED = "select count(*) = $1 from rerail.executions where finished_at is not null"


@pytest.fixture
def stock(servers):
    return RedisBroker(url=servers.redis_url)


@pytest.fixture
async def shop(servers, tmp_path):
    async with open_shop(servers, tmp_path, services=False) as shop:
        await shop.define(LOG)
        yield shop


def request(n):
    arguments = {"action": "run", "target": "log", "params": {"n": n}}
    return dramatiq.Message("rerail.requests", "submit", (), arguments, {})


async def test_a_stock_consumer_reads_what_is_published(servers, stock):
    async with Broker(servers.redis_url) as broker:
        await broker.publish([news(7)])
    assert next(stock.consume("q")).kwargs == {"version": 1, "execution": 7, "others": []}


@pytest.mark.parametrize("queues", [["q"], ["q", "other"]])
async def test_a_busy_worker_leaves_messages_to_others(servers, stock, queues):
    busy, idle, done = asyncio.Queue(), asyncio.Queue(), asyncio.Event()

    async def hold(number):
        busy.put_nowait(number)
        await done.wait()

    async with serving(servers.redis_url, hold, queues, threads=2) as broker:
        await broker.publish([news(n, queues[n % len(queues)]) for n in range(1, 7)])
        taken = [await busy.get() for _ in range(2)]
        async with serving(servers.redis_url, idle.put, queues):
            taken += [await idle.get() for _ in range(4)]
        done.set()
    assert sorted(taken) == [1, 2, 3, 4, 5, 6]
    assert [*map(stock.do_qsize, queues)] == [0] * len(queues)


async def test_a_message_goes_back_if_its_connection_is_cut(servers, session, stock):
    started = asyncio.Event()

    async def handle(_):
        started.set()
        await session.execute("select pg_terminate_backend(pg_backend_pid())")

    async with serving(servers.redis_url, handle) as broker:
        await broker.publish([news()])
        await started.wait()
    assert stock.client.llen("dramatiq:q") == 1


async def test_a_cancelled_service_cancels_its_actors_and_gives_their_messages_back(servers, stock):
    tasks = asyncio.Queue()

    async def wait(_):
        tasks.put_nowait(asyncio.current_task())
        await asyncio.Event().wait()

    with pytest.raises(KeyError):
        async with serving(servers.redis_url, wait) as broker:
            await broker.publish([news()])
            task = await tasks.get()
            raise KeyError
    assert task.cancelled()
    assert stock.client.llen("dramatiq:q") == 1


async def test_requests_run_in_the_order_of_their_queue(shop, stock):
    for n in range(40):
        stock.enqueue(request(n))
    async with shop.services():
        await shop.until(ENDED, 40)
    history = sorted(await shop.client.history(limit=40), key=lambda it: it.finished_at)
    assert [it.params["n"] for it in history] == [*map(str, range(40))]


async def test_a_delayed_request_waits_and_outlasts_a_restart(shop, stock):
    due = datetime.now(UTC) + timedelta(seconds=1)
    stock.enqueue(request(1), delay=3_600_000)
    stock.enqueue(request(2), delay=1000)
    stock.enqueue(request(3))
    async with shop.services():
        await shop.until(ENDED, 1)
    async with shop.services():
        await shop.until(ENDED, 2)
    delayed = next(it for it in await shop.client.history() if it.params["n"] == "2")
    assert delayed.created_at >= due - timedelta(milliseconds=1)
    assert await shop.rows("log") == [(2,), (3,)]
    assert stock.client.llen("dramatiq:rerail.requests.DQ") == 1


async def test_overdue_requests_run_in_the_order_of_their_times(shop, stock):
    for n in range(2000):
        stock.enqueue(request(-n), delay=3_600_000)
    for n in 3, 1, 0, 2:
        late = request(n).copy(queue_name="rerail.requests.DQ", options={"eta": 1000 + n})
        stock.enqueue(late)
    async with shop.services():
        await shop.until(ENDED, 4)
    assert [it.params["n"] for it in await shop.client.history()] == [*"3210"]
    assert stock.client.llen("dramatiq:rerail.requests.DQ") == 2000


@pytest.mark.parametrize("cause", ["disk_full", "insufficient_privilege"])
async def test_requests_keep_their_order_until_they_can_be_stored(shop, stock, cause):
    await shop.db.execute(f"""
        create sequence tries;
        create function refuse() returns trigger language plpgsql
            as $$ begin perform nextval('tries'); raise {cause}; end $$;
        create trigger refuse before insert on rerail.executions execute function refuse()
    """)
    for n in range(3):
        stock.enqueue(request(n))
    async with shop.services():
        await shop.until("select is_called from tries")
    await shop.db.execute("drop function refuse cascade")
    async with shop.services():
        await shop.until(ENDED, 3)
    assert [it.params["n"] for it in await shop.client.history()] == [*"210"]


class Witness(dramatiq.Middleware):
    seen = None

    def before_enqueue(self, broker, message, delay):
        message.options["trace"] = "passed on"

    def after_process_message(self, broker, message, *, result=None, exception=None):
        thread = type(threading.current_thread())
        self.seen.add((message.actor_name, message.options.get("trace"), thread, exception))


async def test_users_middleware_sees_every_kind_of_message(shop, stock, monkeypatch):
    monkeypatch.setenv("RERAIL_MIDDLEWARE", f"{__name__}:Witness, dramatiq.middleware:AgeLimit")
    monkeypatch.setattr(Witness, "seen", set())
    async with shop.services():
        stock.enqueue(request(1))
        await shop.until(ENDED, 1)
        await shop.rollback("log")
    own = dramatiq.worker.WorkerThread
    ours = {(actor, "passed on", own, None) for actor in ("run_step", "compensate", "advance")}
    assert Witness.seen >= {("submit", None, own, None), *ours}


@pytest.mark.parametrize(
    ("name", "cause"), [("nowhere:It", "No module named"), ("os:sep", "no dramatiq middleware")]
)
async def test_middleware_that_cannot_be_loaded_ends_the_service(shop, monkeypatch, name, cause):
    monkeypatch.setenv("RERAIL_MIDDLEWARE", name)
    with pytest.raises(UsageError, match=f"RERAIL_MIDDLEWARE names {name}.*{cause}"):
        await shop.client.work(asyncio.Event())


@pytest.mark.parametrize("options", [{"queues": ["Heavy stuff"]}, {"concurrency": 10**6}])
async def test_a_worker_that_could_not_work_is_refused(shop, options):
    with pytest.raises(UsageError):
        await shop.client.work(asyncio.Event(), **options)


async def test_services_leave_the_broker_of_their_host_program_alone(shop, monkeypatch):
    monkeypatch.setattr(dramatiq.broker, "global_broker", None)
    async with shop.services():
        await shop.run("log")
    assert dramatiq.broker.global_broker is None
