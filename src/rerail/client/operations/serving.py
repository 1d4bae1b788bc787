"""Being a service, and asking after the services."""

from __future__ import annotations

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from typing import TYPE_CHECKING

from rerail.client.operations.base import Operations
from rerail.postgres import TRANSIENT_ERRORS
from rerail.schemas.errors import RerailError

if TYPE_CHECKING:
    from rerail.schemas.services import Services


class Serving(Operations):
    async def coordinate(self, stop: asyncio.Event, *, schedules: bool = True) -> None:
        """Be a coordinator until `stop` is set."""
        from rerail.coordinator.actors import coordinator_on

        installation = self._installation
        installation.has_services = True
        async with installation.service_broker() as broker:
            if await installation.await_servers(broker, stop):
                await coordinator_on(installation.servers, broker, schedules=schedules).run(stop)

    async def work(
        self, stop: asyncio.Event, *, concurrency: int = 4, queues: Sequence[str] = ("default",)
    ) -> None:
        """Be a worker until `stop` is set and the steps in hand have ended."""
        from rerail.workers.actors import worker_on

        installation = self._installation
        async with installation.service_broker() as broker:
            if await installation.await_servers(broker, stop):
                await worker_on(installation.servers, broker, concurrency, queues).run(stop)

    async def keep_surveyed(self, every: float = 15) -> None:
        """Until it is cancelled, so that `graph` is quick even after a night of runs."""
        from rerail.client import overview

        while True:
            await asyncio.sleep(every)
            with suppress(RerailError, *TRANSIENT_ERRORS):  # whoever asks for the graph is told
                await overview.survey(self._installation)

    async def services(self) -> Services:
        from rerail.client.status import services_of

        _, catalog = await self._installation.catalog()
        return await services_of(self._installation.database, catalog)

    async def ping(self, *, create: bool = False) -> None:
        """Raise unless both servers answer. With `create`, make Rerail's tables as services do."""
        await self._installation.check(create=create)
        await self._installation.ping()
