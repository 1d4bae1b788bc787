"""Has requests planned one after another. Each would otherwise plan the earlier ones again."""

import asyncio
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, suppress

_LONGEST_WAIT = 2  # seconds. The one before may have a slow destination, or a large plan.


class Arrivals:
    def __init__(self) -> None:
        self._last = asyncio.Event()
        self._last.set()

    @contextmanager
    def place(self) -> Iterator[Callable[[], Awaitable[None]]]:
        """In the line, until the block ends. Gives a function that waits for the one before."""
        earlier, own = self._last, asyncio.Event()
        self._last = own

        async def wait_for_earlier() -> None:
            with suppress(TimeoutError):
                async with asyncio.timeout(_LONGEST_WAIT):
                    await earlier.wait()

        try:
            yield wait_for_earlier
        finally:
            own.set()
