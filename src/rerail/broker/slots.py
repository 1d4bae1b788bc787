"""Keeps a busy worker from sitting on messages that another could take."""

from threading import Condition


class Slots:
    """The threads that some queues share. None can be taken until they are opened."""

    def __init__(self, size: int, queues: int) -> None:
        self.size = size
        self.are_shared = queues > 1
        self._taken = 0
        self._is_open = False
        self._changed = Condition()

    def wait_until_open(self, seconds: float) -> bool:
        with self._changed:
            return self._changed.wait_for(lambda: self._is_open, seconds)

    def wait_for_one(self, seconds: float) -> bool:
        with self._changed:
            return self._changed.wait_for(
                lambda: self._is_open and self._taken < self.size, seconds
            )

    def take(self, seconds: float) -> bool:
        with self._changed:
            is_free = self.wait_for_one(seconds)
            self._taken += is_free
            return is_free

    def release(self) -> None:
        with self._changed:
            self._taken -= 1
            self._changed.notify_all()

    def set_open(self, is_open: bool) -> None:
        with self._changed:
            self._is_open = is_open
            self._changed.notify_all()

    def wait_until_all_are_free(self, seconds: float) -> None:
        with self._changed:
            self._changed.wait_for(lambda: not self._taken, seconds)
