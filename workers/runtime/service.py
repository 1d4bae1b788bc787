"""The worker: runs the steps that its actors are told of."""

import asyncio
import logging
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from time import monotonic

from rerail.broker import Broker
from rerail.ledger import destinations, requests, services, steps
from rerail.ledger.versions import Versions
from rerail.ledger.warehouses import Warehouses
from rerail.postgres import TRANSIENT_ERRORS, Database
from rerail.schemas.destinations import HOME
from rerail.schemas.errors import RerailError, StepError
from rerail.schemas.messages import (
    Upkeep,
)
from rerail.schemas.steps import Claim
from rerail.settings import Servers
from rerail.storage.sites import records_at
from rerail.workers.hooks.pool import Hooks
from rerail.workers.runtime.attempts import carry_out
from rerail.workers.runtime.context import Attempt
from rerail.workers.runtime.leases import Leases
from rerail.workers.runtime.news import News
from rerail.workers.upkeep import keep_up, prune_history

log = logging.getLogger("rerail.worker")

_TURN_SECONDS = 0.1  # after this a message's further steps go to the back of the queue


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
        self._queues = queues
        self._versions = Versions(self._database)
        self._leases = Leases(self._database)
        self._news = News(broker)
        self._stop = asyncio.Event()

    async def run(self, stop: asyncio.Event) -> None:
        """Work until `stop`, and then until the steps in hand have ended."""
        self._stop = stop
        log.info("Taking up to %d steps from %s", self._concurrency, ", ".join(self._queues))
        listed = services.listed(
            self._database,
            "worker",
            self._broker.connection.address,
            self._queues,
            self._concurrency,
        )
        async with (
            self._database,
            self._warehouses,
            self._hooks,
            listed,
            asyncio.TaskGroup() as tasks,
        ):
            leases = tasks.create_task(self._leases.keep())
            await self._broker.serve(stop, partial(requests.record_bad_message, self._database))
            leases.cancel()

    async def take(self, step: int) -> None:
        """And those that it can go on to, while its turn lasts."""
        turn_ends = monotonic() + _TURN_SECONDS

        def goes_on() -> bool:
            return monotonic() < turn_ends and not self._stop.is_set()

        try:
            connections = self._database.connections_made
            # None if the message was late or doubled, or the step has to wait.
            claim = await steps.claim(self._database, step)
            while claim:
                at_claim, connections = connections, self._database.connections_made
                claim = await self._attempt(claim, at_claim, goes_on)
        except TRANSIENT_ERRORS as error:  # a coordinator finds the step again
            log.warning("%s", error)

    async def _attempt(
        self, claim: Claim, connections: int, goes_on: Callable[[], bool]
    ) -> Claim | None:
        """The claim of the next step, if there is one."""
        following = None
        if claim.starts_triggers:
            self._news.tell(claim.execution_id)
        catalog = await self._versions.catalog(claim.version_id)
        try:
            async with self._warehouses.at(claim.site) as warehouse:
                attempt = Attempt(
                    claim,
                    catalog,
                    warehouse,
                    self._warehouses,
                    self._versions,
                    self._hooks,
                    connections,
                )
                with self._news.of_a_step():
                    following = await carry_out(attempt, self._leases, goes_on)
        except StepError as error:  # this worker lacks the destination's variable
            await steps.finish(self._database, claim, "failed", error=str(error))
        if following is None:
            self._news.gather(claim.execution_id)
        elif not claim.has_sequel:  # its dependants have yet to be told
            self._news.tell_soon(claim.execution_id)
        return following

    async def keep_up(self, message: Upkeep) -> None:
        database, execution = self._database, message.execution
        # It is asked for again, and another worker may reach that destination.
        with suppress(*TRANSIENT_ERRORS, RerailError):
            if message.prunes_history:
                await prune_history(database, self._versions)
            elif (
                site := await destinations.prepared_site(database, execution) if execution else HOME
            ):
                async with records_at(self._warehouses, site) as warehouse:
                    await keep_up(database, warehouse, self._versions, message.since)
