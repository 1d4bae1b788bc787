"""The coordinator: answers requests and news of steps, and sweeps for what no message told it."""

import asyncio
import logging
from contextlib import suppress
from itertools import count

from rerail.broker import Broker, Envelope
from rerail.coordinator import rescue
from rerail.coordinator.engine import Engine
from rerail.ledger import destinations, executions
from rerail.ledger.warehouses import Warehouses
from rerail.postgres import TRANSIENT_ERRORS, Database
from rerail.schemas.messages import COORDINATOR_QUEUE, UPKEEP_QUEUE, Advance, Upkeep
from rerail.schemas.requests import Request

log = logging.getLogger("rerail.coordinator")

_SLOTS = 4
_SWEEP_SECONDS = 1
_SWEEPS_BETWEEN_FULL_UPKEEPS = 60


class Coordinator:
    def __init__(self, database_url: str, broker: Broker) -> None:
        self._database = Database(database_url, size=_SLOTS + 1)
        self._warehouses = Warehouses(self._database)
        self._broker = broker
        self._engine = Engine(self._warehouses, broker)
        self._has_news: dict[int, bool] = {}  # for each execution that is being advanced

    async def run(self, stop: asyncio.Event) -> None:
        log.info("Coordinating")
        async with self._database, self._warehouses, asyncio.TaskGroup() as tasks:
            tasks.create_task(self._sweep_until(stop))
            await self._broker.consume([COORDINATOR_QUEUE], self._hear, slots=_SLOTS, stop=stop)

    async def _hear(self, envelope: Envelope) -> None:
        await self._advance(Advance(**envelope.kwargs).execution)

    async def _advance(self, execution: int) -> None:
        """News that comes while an execution is being advanced is dealt with in one more go."""
        is_in_hand = execution in self._has_news
        self._has_news[execution] = True
        if is_in_hand:
            return
        try:
            while self._has_news[execution]:
                self._has_news[execution] = False
                await self._engine.advance(execution)
        except TRANSIENT_ERRORS as error:
            log.warning("%s", error)
        except Exception:
            log.exception("Cannot advance execution %d", execution)
        finally:
            del self._has_news[execution]

    async def _sweep_until(self, stop: asyncio.Event) -> None:
        for sweeps in count(1):
            try:
                await self._sweep()
                is_thorough = sweeps % _SWEEPS_BETWEEN_FULL_UPKEEPS == 0
                await self._ask_for_upkeep(of_all=is_thorough)
                if is_thorough:
                    await self.ask_for_cleanup()
            except TRANSIENT_ERRORS as error:
                log.warning("%s", error)
            with suppress(TimeoutError):
                await asyncio.wait_for(stop.wait(), _SWEEP_SECONDS)
                return

    async def _sweep(self) -> None:
        await rescue.expire_leases(self._database)
        await rescue.forget_lost_messages(self._database, self._broker)
        await self._engine.dispatcher.send_unpublished()
        for execution in await executions.needing_attention(self._database):
            await self._advance(execution)

    async def _ask_for_upkeep(self, *, of_all: bool) -> None:
        since = self._engine.written_since
        if (since or of_all) and await self._broker.oldest(UPKEEP_QUEUE) is None:
            self._engine.written_since = None
            await self._broker.ring(UPKEEP_QUEUE, Upkeep(since=None if of_all else since))

    async def ask_for_cleanup(self) -> None:
        """At most once an hour, however many coordinators find something due."""
        _, catalog = await self._engine.versions.latest()
        if await destinations.due(self._database, catalog.strategies):
            now, _ = await executions.active_ids(self._database)
            request = Request(
                action="cleanup", requester="expiry", idempotency_key=f"cleanup {now:%F %H}"
            )
            await self._advance(await executions.submit(self._database, request))
