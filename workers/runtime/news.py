"""Tells the coordinators that steps have ended."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager
from time import monotonic

from rerail.broker import Broker
from rerail.schemas.messages import COORDINATOR_QUEUE, Advance

_MOST_GATHERED = 4  # a coordinator keeps this many steps waiting in a queue
_LONGEST_WAIT = 0.015  # seconds
_SHORT_STEP = 0.1  # one that has run for longer is not likely to end soon


class News:
    """One message serves for several steps that end close together."""

    def __init__(self, broker: Broker) -> None:
        self._broker = broker
        self._starts: list[float] = []  # of the steps in hand, oldest first
        self._untold: list[int] = []  # the execution of each step that has ended
        self._timer: asyncio.TimerHandle | None = None

    @contextmanager
    def of_a_step(self) -> Iterator[None]:
        self._starts.append(start := monotonic())
        try:
            yield
        finally:
            self._starts.remove(start)

    def gather(self, execution: int) -> None:
        """Of a step that leaves its slot free."""
        expects_more = self._starts and monotonic() - self._starts[-1] < _SHORT_STEP
        if expects_more and len(self._untold) + 1 < _MOST_GATHERED:
            self.tell_soon(execution)
        else:
            self.tell(execution)

    def tell_soon(self, execution: int) -> None:
        self._untold.append(execution)
        self._timer = self._timer or asyncio.get_running_loop().call_later(
            _LONGEST_WAIT, self._send
        )

    def tell(self, execution: int) -> None:
        self._untold.append(execution)
        self._send()

    def _send(self) -> None:
        if self._timer:
            self._timer.cancel()
        first, *others = dict.fromkeys(self._untold)
        self._untold, self._timer = [], None
        self._broker.ring(COORDINATOR_QUEUE, Advance(execution=first, others=others))
