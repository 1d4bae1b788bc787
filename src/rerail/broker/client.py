"""A Redis client for threads that share a process with a busy event loop.

After each system call such a thread has to win the interpreter back from the loop, which costs
more than the call. So each thread keeps a connection, and can send several commands at once.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from threading import local
from typing import Any

import hiredis
import redis

Command = tuple[Any, ...]


class _PerThread(local):
    def __init__(self) -> None:
        self.connection: Any = None
        self.is_deferring = False
        self.deferred: list[Command] = []


class Client(redis.Redis):
    def __init__(self, connection_pool: redis.ConnectionPool, **settings: Any) -> None:
        super().__init__(connection_pool=connection_pool, **settings)
        self._own = _PerThread()
        self.is_closed = False

    @contextmanager
    def deferring(self) -> Iterator[None]:
        """These commands travel with the thread's next one. Their replies and errors are lost."""
        self._own.is_deferring = True
        try:
            yield
        finally:
            self._own.is_deferring = False

    def execute_command(self, *command: Any, **options: Any) -> Any:
        own = self._own
        if own.is_deferring:
            own.deferred.append(command)
            return None
        deferred, own.deferred = own.deferred, []
        try:
            return self._send(deferred, command, options)
        except redis.ConnectionError:  # an idle connection may have been lost long ago
            if own.connection is None:
                raise
            return self._send(deferred, command, options)

    def close(self) -> None:
        """This also wakes the threads that wait for a message."""
        self.is_closed = True
        self.connection_pool.disconnect()

    def _send(self, deferred: Sequence[Command], command: Command, options: Any) -> Any:
        if self.is_closed:
            raise redis.ConnectionError
        own = self._own
        connection = own.connection = own.connection or self.connection_pool.get_connection()
        try:
            if not connection.is_connected:
                connection.connect()  # only this asks sentinels for the present master
            name, *arguments = command
            packed = map(hiredis.pack_command, [*deferred, (*name.split(), *arguments)])
            connection.send_packed_command([b"".join(packed)], check_health=False)
            for _ in deferred:
                connection.read_response()
            return self.parse_response(connection, name, **options)  # type: ignore[no-untyped-call]
        except BaseException:
            connection.disconnect()
            raise
