"""A worker's processes for hooks and for dbt, kept warm between calls."""

import asyncio
from collections import defaultdict
from collections.abc import AsyncIterator, Callable
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from typing import Self, TypeVar, cast

from rerail.schemas.projects import Project
from rerail.settings import Servers
from rerail.workers.hooks.process import HookProcess
from rerail.workers.hooks.supervised import Supervised

Process = TypeVar("Process", bound=Supervised)


class Hooks:
    """There are at most `size` processes, unless more hooks than that have run at once."""

    def __init__(self, servers: Servers, *, size: int = 8, idle_seconds: float = 120) -> None:
        self.servers = servers
        # By purpose, for the processes that are so slow to start that callers wait for one.
        self.queues: defaultdict[object, asyncio.Lock] = defaultdict(asyncio.Lock)
        self._size = size
        self._idle_seconds = idle_seconds
        self._busy: set[Supervised] = set()
        self._idle: dict[Supervised, asyncio.TimerHandle] = {}  # longest idle first
        self._stopping: set[asyncio.Task[object]] = set()

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        for process in [*self._idle, *self._busy]:
            self._retire(process)
        if self._stopping:
            await asyncio.wait(self._stopping)

    def process(self, project: Project) -> AbstractAsyncContextManager[HookProcess]:
        """Borrow one that has this project's code."""
        return self.borrow(HookProcess.serving(project), lambda: HookProcess(project))

    @asynccontextmanager
    async def borrow(self, purpose: object, start: Callable[[], Process]) -> AsyncIterator[Process]:
        """A warm one, or else a new one. Stop it rather than leave it mid-call."""
        process = cast(Process | None, self._warm(purpose)) or await self._started(start)
        try:
            yield process
        finally:
            self._busy.discard(process)
            if process.is_alive:
                loop = asyncio.get_running_loop()
                self._idle[process] = loop.call_later(self._idle_seconds, self._retire, process)
            else:
                self._retire(process)

    def _warm(self, purpose: object) -> Supervised | None:
        for process in reversed(self._idle):  # the latest, so that spare ones grow old
            if process.is_alive and process.purpose == purpose:
                self._idle.pop(process).cancel()
                self._busy.add(process)
                return process
        return None

    async def _started(self, start: Callable[[], Process]) -> Process:
        if self._idle and len(self._idle) + len(self._busy) >= self._size:
            self._retire(next(iter(self._idle)))
        process = start()
        self._busy.add(process)
        try:
            await process.prepare()
        except BaseException:
            self._retire(process)
            raise
        return process

    def _retire(self, process: Supervised) -> None:
        self._busy.discard(process)
        if timer := self._idle.pop(process, None):
            timer.cancel()
        stopping = process.stop()
        self._stopping.add(stopping)
        stopping.add_done_callback(self._stopping.discard)
