"""A connection to PostgreSQL that notices when it is lost."""

import asyncio
import socket
from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import asynccontextmanager, suppress
from typing import Any

import asyncpg

from rerail.connection import refusals, urls
from rerail.connection.keepalive import keep_alive


class Connection(asyncpg.Connection):
    """asyncpg's own waits for ever on a silent network, and in a COPY whose connection ends."""

    def __init__(self, protocol: Any, transport: asyncio.Transport, *args: Any) -> None:
        super().__init__(protocol, transport, *args)
        self.socket: socket.socket | None = transport.get_extra_info("socket")
        self.local_settings = ""  # behind a pooler, the SQL that each transaction starts with
        self.overridden: Sequence[str] = ()  # settings with which other clients get other values

    async def copy_to_table(self, *args: Any, **options: Any) -> str:
        async with self._until_lost():
            return await super().copy_to_table(*args, **options)

    async def copy_from_query(self, *args: Any, **options: Any) -> str:
        async with self._until_lost():
            return await super().copy_from_query(*args, **options)

    @asynccontextmanager
    async def _until_lost(self) -> AsyncIterator[None]:
        def give_up(_: object) -> None:
            with suppress(RuntimeError):  # the block has ended meanwhile
                deadline.reschedule(0)

        try:
            async with asyncio.timeout(None) as deadline:
                self.add_termination_listener(give_up)
                yield
        except asyncpg.InternalClientError:  # it has heard the server's last word, but not the end
            self.terminate()
            raise ConnectionResetError("The connection was lost before a COPY.") from None
        except (TimeoutError, RuntimeError):  # the second is uvloop's, for a write after the end
            if self.is_closed():
                raise ConnectionResetError("The connection was lost during a COPY.") from None
            raise
        finally:
            self.remove_termination_listener(give_up)


async def connect(
    url: str,
    application: str,
    *,
    database: str | None = None,
    cached_statements: int = 0,
) -> Connection:
    """Raises ConnectError. The URL may name another `application`."""
    options: Mapping[str, str] = {}
    try:
        target = urls.parse(url)
        options = target.given
        connection = await _first_to_answer(
            target,
            database=database,
            server_settings={"application_name": target.application or application},
            statement_cache_size=cached_statements,
            max_cached_statement_lifetime=0,
        )
    except refusals.FAILURES as error:
        raise refusals.explained(error, options) from None
    if connection.socket and connection.socket.family != socket.AF_UNIX:
        with suppress(OSError):  # it may be closed already
            keep_alive(connection.socket, target.keepalive)
    return connection


async def _first_to_answer(target: urls.Target, **options: Any) -> Connection:
    """asyncpg has one timeout for all hosts, so a silent one would hide those after it."""

    async def attempt(first_host: int) -> Connection:
        url = target.url(first_host)
        return await asyncpg.connect(
            url, timeout=target.timeout, connection_class=Connection, **options
        )

    for first_host in range(len(target.hosts) - 1):
        with suppress(TimeoutError):
            return await attempt(first_host)
    return await attempt(-1)
