"""Takes in delayed messages. Dramatiq keeps them in memory, and sends each on when it is due."""

from collections import deque
from heapq import heappop, heappush
from time import time
from typing import Any

from rerail.broker.connection import LONGEST_BLOCK
from rerail.broker.consumer import BlockingConsumer, Delivery

_AT_ONCE = 1000


class DelayConsumer(BlockingConsumer):
    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        self._fetched: deque[Delivery] = deque()
        self._etas: list[float] = []  # a heap, of those that dramatiq holds

    def close(self) -> None:
        self._fetched.clear()
        super().close()

    def _next(self) -> Delivery | None:
        is_open = self._slots.wait_until_open
        # What arrives as the service stops has just been given back by it.
        if not self._fetched and is_open(LONGEST_BLOCK) and self._arrives() and is_open(0):
            # All of them, so that those that are overdue go on in the order of their times.
            waiting: list[Delivery] = []
            while batch := self._fetch(_AT_ONCE):
                waiting += batch
            for delivery in waiting:
                delivery.eta = delivery.options["eta"] = delivery.eta or 0
                heappush(self._etas, delivery.eta)
            self._fetched += sorted(waiting, key=lambda it: (it.eta, it.message_timestamp))
        return self._fetched.popleft() if self._fetched else None

    def _arrives(self) -> bool:
        """False once the next one is due."""
        seconds = min([LONGEST_BLOCK, *(eta / 1000 - time() for eta in self._etas[:1])])
        with self._connection.client.deferring():
            self._send_replies()
        arrives = self._wait_for_message(max(seconds, 0.01))
        while self._etas and self._etas[0] + 1 <= time() * 1000:
            heappop(self._etas)
        return bool(arrives)
