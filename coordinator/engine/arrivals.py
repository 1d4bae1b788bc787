"""Has requests planned one after another. Each would otherwise plan the earlier ones again."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress

_LONGEST_WAIT = 2  # seconds. The one before may have a slow destination, or a large plan.


class Arrivals:
    def __init__(self) -> None:
        self._last = asyncio.Event()
        self._last.set()

    @asynccontextmanager
    async def in_order(self) -> AsyncIterator[Callable[[], None]]:
        """After the one before. Gives a function that lets the next begin before the block ends."""
        earlier, own = self._last, asyncio.Event()
        self._last = own
        try:
            with suppress(TimeoutError):
                async with asyncio.timeout(_LONGEST_WAIT):
                    await earlier.wait()
            yield own.set
        finally:
            own.set()
