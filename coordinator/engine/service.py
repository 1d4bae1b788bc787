"""The coordinator: answers requests and news of steps, and looks for what no message told it."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial

from rerail.broker import Broker, Envelope
from rerail.coordinator.engine import alerts, intake, rescue
from rerail.coordinator.engine.arrivals import Arrivals
from rerail.coordinator.engine.engine import Engine
from rerail.coordinator.schedules import scheduler
from rerail.ledger import bells, destinations, executions, requests, services
from rerail.ledger.warehouses import Warehouses
from rerail.postgres import TRANSIENT_ERRORS, Database
from rerail.schemas.messages import COORDINATOR_QUEUE, REQUEST_QUEUE, UPKEEP_QUEUE, Advance, Upkeep
from rerail.schemas.requests import Request

log = logging.getLogger("rerail.coordinator")

_SLOTS = 4  # for news, and as many for requests
_RECONNECT_SECONDS = 0.5

Duty = Callable[[], Awaitable[None]]


class Coordinator:
    def __init__(self, database_url: str, broker: Broker, *, schedules: bool = True) -> None:
        self._database = Database(database_url, size=2 * _SLOTS + 2)
        self._warehouses = Warehouses(self._database)
        self._broker = broker
        self._engine = Engine(self._warehouses, broker)
        self._has_schedules = schedules
        self._arrivals = Arrivals()
        self._has_news: dict[int, bool] = {}  # for each execution that is being advanced

    async def run(self, stop: asyncio.Event) -> None:
        log.info("Coordinating")
        raise_alerts = partial(alerts.raise_alerts, self._database, self._engine.versions)
        duties: dict[Duty, float] = {self._sweep: 1, raise_alerts: 1, self._tend_queues: 5}
        if self._has_schedules:
            duties |= {self._fire_schedules: 1, self._housekeep: 60}
        record = partial(requests.record_bad_message, self._database)
        consume = partial(self._broker.consume, slots=_SLOTS, stop=stop, record_bad=record)
        listed = services.listed(self._database, "coordinator", self._broker.address)
        async with self._database, self._warehouses, listed:
            async with asyncio.TaskGroup() as tasks:
                answering = tasks.create_task(self._answer_clients(tasks))
                for duty, seconds in duties.items():
                    tasks.create_task(_every(seconds, duty, stop))
                tasks.create_task(consume([REQUEST_QUEUE], partial(self._take_request, stop)))
                await consume([COORDINATOR_QUEUE], self._hear)
                answering.cancel()
            await _attempt(raise_alerts)

    async def _answer_clients(self, tasks: asyncio.TaskGroup) -> None:
        async for execution in bells.rings(self._database, "rerail_asked"):
            tasks.create_task(self._answer(execution))

    async def _answer(self, execution: int | None) -> None:
        with self._arrivals.place() as wait_for_earlier:
            await wait_for_earlier()
            await (self._advance(execution) if execution else _attempt(self._attend))

    async def _take_request(self, stop: asyncio.Event, envelope: Envelope) -> None:
        """Redis has the only copy of it, so it is held until PostgreSQL has one."""
        with self._arrivals.place() as wait_for_earlier:
            while True:
                try:
                    execution = await intake.accept(self._database, envelope)
                    break
                except TRANSIENT_ERRORS:
                    if stop.is_set():
                        raise
                    await asyncio.sleep(_RECONNECT_SECONDS)
            await wait_for_earlier()
            await _attempt(partial(self._engine.take_up, execution), execution=execution)

    async def _hear(self, envelope: Envelope) -> None:
        await self._advance(Advance.of(envelope.kwargs).execution)

    async def _advance(self, execution: int) -> None:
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
            await self._broker.ring(UPKEEP_QUEUE, Upkeep(since=since))

    async def _attend(self) -> None:
        for execution in await executions.needing_attention(self._database):
            await self._advance(execution)

    async def _tend_queues(self) -> None:
        await self._broker.recover([REQUEST_QUEUE, COORDINATOR_QUEUE])

    async def _fire_schedules(self) -> None:
        for execution in await scheduler.fire_due(self._database, self._engine.versions):
            await self._advance(execution)

    async def _housekeep(self) -> None:
        if await self._broker.oldest(UPKEEP_QUEUE) is None:
            await self._broker.ring(UPKEEP_QUEUE, Upkeep())
        await self.ask_for_cleanup()

    async def ask_for_cleanup(self) -> None:
        """At most once an hour, however many coordinators find something due."""
        if await destinations.due(self._database):
            now, _ = await executions.active_ids(self._database)
            request = Request(
                action="cleanup", requester="expiry", idempotency_key=f"cleanup {now:%F %H}"
            )
            await self._advance(await requests.submit(self._database, request))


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
