"""Finds out whether a destination answers, without waiting long for one that is silent."""

import asyncio
from collections.abc import Awaitable, Callable
from time import monotonic
from typing import NamedTuple

from rerail.schemas.destinations import Site
from rerail.schemas.errors import DestinationError

_PATIENCE_SECONDS = 2
_AFTER_A_FAILURE_SECONDS = 0.2


class _Probe(NamedTuple):
    task: asyncio.Task[Exception | None]
    deadline: float  # nobody waits for it beyond this, though it goes on


class Probes:
    """One at a time for each destination, however many ask."""

    def __init__(self, probe: Callable[[Site], Awaitable[None]]) -> None:
        self._probe = probe
        self._running: dict[Site, _Probe] = {}
        self._failures: dict[Site, Exception] = {}  # of the last probe that has ended

    async def check(self, site: Site) -> None:
        if site not in self._running:
            seconds = _AFTER_A_FAILURE_SECONDS if site in self._failures else _PATIENCE_SECONDS
            task = asyncio.create_task(self._outcome(site))
            self._running[site] = _Probe(task, monotonic() + seconds)
        task, deadline = self._running[site]
        await asyncio.wait([task], timeout=max(0, deadline - monotonic()))
        silence = DestinationError(f"Cannot reach the destination at {site.label}: no answer yet")
        if problem := task.result() if task.done() else self._failures.get(site, silence):
            raise problem.with_traceback(None)

    def close(self) -> None:
        for probe in self._running.values():
            probe.task.cancel()

    async def _outcome(self, site: Site) -> Exception | None:
        try:
            await self._probe(site)
            self._failures.pop(site, None)
        except Exception as error:
            self._failures[site] = error
        finally:
            del self._running[site]
        return self._failures.get(site)
