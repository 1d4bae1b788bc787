"""A handle on one execution."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import suppress
from typing import TypeVar

from rerail.client.installation import Installation
from rerail.ledger import listing
from rerail.postgres import TRANSIENT_ERRORS, Database
from rerail.schemas.executions import Execution

_WATCH_SECONDS = 0.2
_WAIT_SECONDS = 1.0  # the end is rung, so this matters only if its coordinator died before that
_OUTAGE_SECONDS = 60

T = TypeVar("T")


class Handle:
    def __init__(self, installation: Installation, execution: int) -> None:
        self._installation = installation
        self.id = execution

    def __repr__(self) -> str:
        return f"Handle({self.id})"

    async def wait(self) -> Execution:
        """The execution once it has ended, however it ended."""
        async for _ in self._until_ended(_WAIT_SECONDS):
            pass
        return await self._show()

    async def watch(self) -> AsyncIterator[Execution]:
        """The execution as it stands, a few times a second. The last one has ended."""
        async for _ in self._until_ended(_WATCH_SECONDS):
            execution = await self._show()
            if not execution.has_ended:
                yield execution
        yield await self._show()

    async def _until_ended(self, interval: float) -> AsyncIterator[None]:
        installation = self._installation
        await installation.check()
        with installation.endings.of(self.id) as may_have_ended:
            while not await self._read(listing.has_ended):
                await installation.serve()
                yield
                with suppress(TimeoutError):
                    async with asyncio.timeout(interval):
                        await may_have_ended.wait()
                may_have_ended.clear()

    async def _show(self) -> Execution:
        return await self._read(listing.show)

    async def _read(self, reader: Callable[[Database, int], Awaitable[T]]) -> T:
        """The execution outlives a restart of PostgreSQL, so waiting for it does too."""
        for _ in range(_OUTAGE_SECONDS * 2):
            with suppress(*TRANSIENT_ERRORS):
                return await reader(self._installation.database, self.id)
            await asyncio.sleep(0.5)
        return await reader(self._installation.database, self.id)
