"""The coordinator: answers requests and news of steps, and looks for what no message told it."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from functools import partial

import asyncpg

from rerail.broker import Broker
from rerail.coordinator.engine import alerts, intake, rescue
from rerail.coordinator.engine.arrivals import Arrivals
from rerail.coordinator.engine.engine import Engine
from rerail.coordinator.schedules import scheduler
from rerail.ledger import bells, branches, destinations, executions, requests, services
from rerail.ledger.warehouses import Warehouses
from rerail.postgres import TRANSIENT_ERRORS, Database
from rerail.schemas.errors import UnreachableError
from rerail.schemas.messages import UPKEEP_QUEUE, Upkeep
from rerail.schemas.requests import Request

log = logging.getLogger("rerail.coordinator")

SLOTS = 4  # for news, and as many for requests
_RECONNECT_SECONDS = 0.5

Duty = Callable[[], Awaitable[None]]


class Coordinator:
    def __init__(self, database_url: str, broker: Broker, *, schedules: bool = True) -> None:
        self._database = Database(database_url, size=2 * SLOTS + 2)
        self._warehouses = Warehouses(self._database)
        self._broker = broker
        self._engine = Engine(self._warehouses, broker)
        self._has_schedules = schedules
        self._arrivals = Arrivals()
        self._room_for_requests = asyncio.Semaphore(SLOTS)
        self._tasks = asyncio.TaskGroup()
        self._stop = asyncio.Event()
        self._has_news: dict[int, bool] = {}  # for each execution that is being advanced

    async def run(self, stop: asyncio.Event) -> None:
        self._stop = stop
        log.info("Coordinating")
        raise_alerts = alerts.Alerts(self._database, self._engine.versions).raise_all
        duties: dict[Duty, float] = {self._sweep: 1, raise_alerts: 1, self._broker.keep_claim: 5}
        if self._has_schedules:
            duties |= {self._fire_schedules: 1, self._housekeep: 60, self._look_further: 3600}
        record_bad = partial(requests.record_bad_message, self._database)
        listed = services.listed(self._database, "coordinator", self._broker.connection.address)
        async with self._database, self._warehouses, listed:
            async with self._tasks as tasks:
                answering = tasks.create_task(self._answer_clients())
                for duty, seconds in duties.items():
                    tasks.create_task(_every(seconds, duty, stop))
                await self._broker.serve(stop, record_bad)
                answering.cancel()
            await _attempt(raise_alerts)

    async def _answer_clients(self) -> None:
        async for execution in bells.rings(self._database, "rerail_asked"):
            self._tasks.create_task(self._answer(execution))

    async def _answer(self, execution: int | None) -> None:
        async with self._arrivals.in_order():
            await (self.advance(execution) if execution else _attempt(self._attend))

    async def take_request(self, arguments: Mapping[str, object], message_id: str) -> None:
        """Redis has the only copy of it, so it is held until PostgreSQL has one."""
        while True:
            try:
                execution = await intake.accept(self._database, arguments, message_id)
                break
            except (*TRANSIENT_ERRORS, asyncpg.PostgresError) as error:  # such as a full disk
                problem = f"A request cannot be stored yet: {error}"
                if self._stop.is_set():
                    raise UnreachableError(problem) from None
                log.warning("%s", problem)
                await asyncio.sleep(_RECONNECT_SECONDS)
        await self._room_for_requests.acquire()
        self._tasks.create_task(self._take_up(execution))

    async def _take_up(self, execution: int) -> None:
        async with self._arrivals.in_order() as admit_next:
            take_up = partial(self._engine.take_up, execution, once_planned=admit_next)
            await _attempt(take_up, execution=execution)
        self._room_for_requests.release()

    async def advance(self, execution: int) -> None:
        """News that comes while an execution is being advanced is dealt with in one more go."""
        is_in_hand = execution in self._has_news
        self._has_news[execution] = True
        if is_in_hand:
            return
        try:
            while self._has_news[execution]:
                self._has_news[execution] = False
                await _attempt(partial(self._engine.advance, execution), execution=execution)
        finally:
            del self._has_news[execution]

    async def _sweep(self) -> None:
        await rescue.expire_leases(self._warehouses)
        await rescue.forget_lost_messages(self._database, self._broker)
        await self._engine.dispatcher.count_slots()
        await self._engine.dispatcher.send_unsent()
        await self._attend()
        since = self._engine.written_since
        if since and await self._broker.oldest(UPKEEP_QUEUE) is None:
            self._engine.written_since = None
            self._broker.ring(UPKEEP_QUEUE, Upkeep(since=since))

    async def _attend(self) -> None:
        for execution in await executions.needing_attention(self._database):
            await self.advance(execution)

    async def _fire_schedules(self) -> None:
        for execution in await scheduler.fire_due(self._database, self._engine.versions):
            await self.advance(execution)

    async def _housekeep(self) -> None:
        if await self._broker.oldest(UPKEEP_QUEUE) is None:
            self._broker.ring(UPKEEP_QUEUE, Upkeep())
        await self.ask_for_cleanup()

    async def _look_further(self) -> None:
        """At old history, and at the destinations in which nothing may run any more."""
        self._broker.ring(UPKEEP_QUEUE, Upkeep(prunes_history=True))
        for execution in (await destinations.prepared_sites(self._database)).values():
            self._broker.ring(UPKEEP_QUEUE, Upkeep(execution=execution))

    async def ask_for_cleanup(self) -> None:
        """At most once an hour, however many coordinators find something due."""
        if await destinations.due(self._database) or await branches.unused(self._database):
            now, _ = await executions.active_ids(self._database)
            request = Request(
                action="cleanup", requester="expiry", idempotency_key=f"cleanup {now:%F %H}"
            )
            await self.advance(await requests.submit(self._database, request))


async def _every(seconds: float, duty: Duty, stop: asyncio.Event) -> None:
    while not stop.is_set():
        await _attempt(duty)
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                await stop.wait()


async def _attempt(duty: Duty, **context: int) -> None:
    """Whatever fails is found again by a later sweep."""
    try:
        await duty()
    except TRANSIENT_ERRORS as error:
        log.warning("%s", error, extra=context)
    except Exception:
        log.exception("A coordinator met an unexpected error", extra=context)
