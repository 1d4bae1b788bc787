"""The worker: takes stage and compensation messages off its queues."""

import asyncio
import logging
from collections.abc import Sequence

from rerail.broker import Broker, Envelope
from rerail.ledger import destinations, executions, steps
from rerail.ledger.versions import Versions
from rerail.ledger.warehouses import Warehouses
from rerail.postgres import Database
from rerail.schemas.destinations import HOME
from rerail.schemas.errors import StepError
from rerail.schemas.messages import (
    COORDINATOR_QUEUE,
    UPKEEP_QUEUE,
    Advance,
    StageMessage,
    Upkeep,
    step_queue,
)
from rerail.settings import Servers
from rerail.workers.attempts import carry_out
from rerail.workers.context import Attempt
from rerail.workers.hooks.pool import Hooks
from rerail.workers.leases import Leases
from rerail.workers.upkeep import keep_up

log = logging.getLogger("rerail.worker")


class Worker:
    def __init__(
        self, servers: Servers, broker: Broker, *, concurrency: int, queues: Sequence[str]
    ) -> None:
        # For each step its own connection and one for a hook's logs; then leases and upkeep.
        self._database = Database(servers.database_url, size=2 * concurrency + 2)
        self._warehouses = Warehouses(self._database)
        self._hooks = Hooks(servers)
        self._broker = broker
        self._concurrency = concurrency
        self._queues = [step_queue(name) for name in queues]
        self._versions = Versions(self._database)
        self._leases = Leases(self._database)

    async def run(self, stop: asyncio.Event) -> None:
        """Work until `stop`, and then until the steps in hand have ended."""
        consume = self._broker.consume
        log.info("Taking up to %d steps from %s", self._concurrency, ", ".join(self._queues))
        async with self._database, self._warehouses, self._hooks, asyncio.TaskGroup() as tasks:
            leases = tasks.create_task(self._leases.keep())
            tasks.create_task(consume([UPKEEP_QUEUE], self._keep_up, slots=1, stop=stop))
            await consume(self._queues, self._take_step, slots=self._concurrency, stop=stop)
            leases.cancel()

    async def _take_step(self, envelope: Envelope) -> None:
        claim = await steps.claim(self._database, StageMessage(**envelope.kwargs).step)
        if claim is None:  # the message was late or doubled, or the step has to wait
            return
        news = Advance(execution=claim.execution_id)
        if claim.starts_triggers:
            await self._broker.ring(COORDINATOR_QUEUE, news)
        catalog = await self._versions.catalog(claim.version_id)
        try:
            async with self._warehouses.at(claim.site) as warehouse:
                attempt = Attempt(
                    claim, catalog, warehouse, self._warehouses, self._versions, self._hooks
                )
                await carry_out(attempt, self._leases)
        except StepError as error:  # this worker lacks the destination's variable
            await steps.finish(self._database, claim, "failed", error=str(error))
        await self._broker.ring(COORDINATOR_QUEUE, news)

    async def _keep_up(self, envelope: Envelope) -> None:
        message = Upkeep(**envelope.kwargs)
        job = await executions.job(self._database, message.execution) if message.execution else None
        site = job.placement.site if job and job.placement else HOME
        is_ready, _ = await destinations.database_state(self._database, site.database)
        if is_ready:
            async with self._warehouses.at(site) as warehouse:
                await keep_up(self._database, warehouse, message.since)
