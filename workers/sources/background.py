"""Reading, hashing and encoding run on a thread, beside the event loop and the server."""

import asyncio
from collections import deque
from collections.abc import AsyncGenerator, Callable, Generator
from concurrent.futures import ThreadPoolExecutor
from threading import Event
from typing import Self, TypeVar

T = TypeVar("T")

_ITEMS_AHEAD = 3


class Background:
    """One thread. Leaving the block does not wait for it, so long work must watch `abandoned`."""

    def __init__(self) -> None:
        self.abandoned = Event()
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="rerail-source")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.abandoned.set()
        self._thread.shutdown(wait=False)

    async def run(self, work: Callable[[], T]) -> T:
        return await asyncio.wrap_future(self._thread.submit(work))

    async def iterate(self, items: Generator[T, None, None]) -> AsyncGenerator[T, None]:
        """Each item, made a little before it is needed. Close this inside the block."""

        def advance() -> T | None:
            return next(items, None)

        ahead = deque(self._thread.submit(advance) for _ in range(_ITEMS_AHEAD))
        try:
            while (item := await asyncio.wrap_future(ahead.popleft())) is not None:
                ahead.append(self._thread.submit(advance))
                yield item
        finally:
            for future in ahead:
                future.cancel()
            self._thread.submit(items.close)
