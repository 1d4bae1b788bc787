"""Tells the coordinators that steps have ended."""

import asyncio
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from rerail.broker import Broker
from rerail.schemas.messages import COORDINATOR_QUEUE, Advance

_MOST_GATHERED = 4  # a coordinator keeps this many steps waiting in a queue
_LONGEST_WAIT = 0.015  # seconds


class News:
    """One message serves for several steps of an execution that end close together."""

    def __init__(self, broker: Broker) -> None:
        self._broker = broker
        self._in_hand: Counter[int] = Counter()  # steps, by execution
        self._untold: Counter[int] = Counter()
        self._timers: dict[int, asyncio.TimerHandle] = {}

    @contextmanager
    def of_a_step(self, execution: int) -> Iterator[None]:
        self._in_hand[execution] += 1
        try:
            yield
        finally:
            self._in_hand -= Counter([execution])

    def gather(self, execution: int) -> None:
        self._untold[execution] += 1
        if not self._in_hand[execution] or self._untold[execution] >= _MOST_GATHERED:
            self.tell(execution)
        else:
            self.tell_soon(execution)

    def tell_soon(self, execution: int) -> None:
        if execution not in self._timers:
            loop = asyncio.get_running_loop()
            self._timers[execution] = loop.call_later(_LONGEST_WAIT, self.tell, execution)

    def tell(self, execution: int) -> None:
        del self._untold[execution]
        if timer := self._timers.pop(execution, None):
            timer.cancel()
        self._broker.ring(COORDINATOR_QUEUE, Advance(execution=execution))
