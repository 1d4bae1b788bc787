"""Runs async actors on the event loop of the service that they belong to."""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine
from concurrent.futures import CancelledError
from typing import Any

import dramatiq

from rerail.postgres import TRANSIENT_ERRORS
from rerail.schemas.messages import BadMessageError

INTERRUPTIONS = (CancelledError, *TRANSIENT_ERRORS)  # after which a message goes back to its queue


class ServiceLoop:
    """Dramatiq has one loop a process, on a thread of its own. `Client.work` uses its caller's."""

    def __init__(self) -> None:
        self.loop: asyncio.AbstractEventLoop | None = None
        self._tasks: set[asyncio.Task[Any]] = set()

    def call(self, function: Callable[[], Awaitable[None]]) -> None:
        """From another thread, which waits for it."""
        if (loop := self.loop) is None:
            raise CancelledError
        asyncio.run_coroutine_threadsafe(self._tracked(function), loop).result()

    async def drain(self) -> None:
        """Take no more, and wait for those in hand."""
        self.loop = None
        if self._tasks:
            await asyncio.wait(self._tasks)

    async def cancel(self) -> None:
        """`dramatiq.Worker.stop` would leave them running."""
        for task in self._tasks:
            task.cancel()
        await self.drain()

    async def _tracked(self, function: Callable[[], Awaitable[None]]) -> None:
        task = asyncio.current_task()
        if self.loop is None or task is None:
            raise asyncio.CancelledError
        self._tasks.add(task)
        try:
            await function()
        finally:
            self._tasks.remove(task)


class Actor(dramatiq.Actor[..., None]):
    def __init__(self, fn: Callable[..., Coroutine[Any, Any, None]], **settings: Any) -> None:
        super().__init__(fn, **settings)
        service_loop: ServiceLoop = settings["broker"].service_loop
        self.fn = lambda **message: service_loop.call(lambda: fn(**message))
        self.options["throws"] = (BadMessageError, *INTERRUPTIONS)  # these need no traceback
