"""The connection to a source's server. It only reads, and its errors never quote the URL."""

import asyncio
import re
from collections.abc import AsyncGenerator, AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from pathlib import Path
from typing import Any

from asyncmy.errors import MySQLError

from rerail.connection import ConnectError
from rerail.schemas.errors import StepError, UnreachableError
from rerail.settings import VARIABLE, address, expand
from rerail.workers.sources.database.mysql.login import connect, number_of
from rerail.workers.sources.database.mysql.urls import Target, target_of

RawRow = tuple[bytes | None, ...]

# Each of the server's own defaults could cut a result short, or change its values.
_SETTINGS = f"""
set names utf8mb4, time_zone = '+00:00', sql_select_limit = {2**64 - 1}, sql_big_selects = 1,
    sql_auto_is_null = 0, group_concat_max_len = {2**30}, max_error_count = 65535, sql_notes = 0,
    net_write_timeout = 3600, wait_timeout = 28800
"""
# The other modes stay, as they say what a user's SQL means.
_CHANGING_VALUES = {"PAD_CHAR_TO_FULL_LENGTH", "NO_ZERO_DATE", "NO_ZERO_IN_DATE", "TRADITIONAL"}
_SECONDS_TO_CANCEL = 2
_READ_BYTES = 32 << 10
_FLOW_CONTROL = "pause_writing", "resume_writing"

# By the number of the error or warning.
_PASSING = {
    **dict.fromkeys([1047, 1053], "it is starting or stopping"),
    **dict.fromkeys([1205, 1213], "a table is locked"),
    1412: "a table was altered during the read",
    **dict.fromkeys([1152, *range(1158, 1162), 1317, 1927, 4031], "the read was cut off"),
}
_OF_THE_DRIVER = range(2000, 3000)
_DENIED = (1142, 1143)
_ADVICE = {
    1969: "The limit covers the whole read: raise max_statement_time for this user.",
    3024: "The limit covers the whole read: raise max_execution_time.",
}
# Of a value or a result that was cut short, the server only warns.
_INCOMPLETE = (1260, 1301, 1931)


class DeniedError(StepError):
    """The user lacks a right to a table or a column."""


class _SmallReads(asyncio.BufferedProtocol):
    """Keeps the driver's buffer small, since it makes Python objects of all rows there at once.

    The driver doubles a buffer that is full, and uvloop fills one up to 32 times in a row.
    """

    def __init__(self, driver: Any) -> None:
        self._driver = driver
        for event in "buffer_updated", "eof_received", "connection_lost", *_FLOW_CONTROL:
            setattr(self, event, getattr(driver, event))

    def get_buffer(self, sizehint: int) -> memoryview:
        return memoryview(self._driver.get_buffer(sizehint))[:_READ_BYTES]


class Remote:
    def __init__(self, connection: Any, label: str, target: Target) -> None:
        transport = connection._transport
        transport.set_protocol(_SmallReads(transport.get_protocol()))
        self.label = label
        self.target = target  # it may come from a variable, so it is never stored or shown
        self.is_busy = False  # the server may still be working on a statement
        self._connection = connection

    async def select(self, sql: str) -> list[tuple[Any, ...]]:
        """Each value is its text, or None."""
        return [
            tuple(None if it is None else it.decode(errors="replace") for it in row)
            for row in (await self._result(sql)).rows or ()
        ]

    async def descriptors(self, select: str) -> list[Any]:
        """The driver's account of each column of the result."""
        return [*(await self._result(f"{select} limit 0")).fields]

    async def stream(self, select: str) -> AsyncGenerator[list[RawRow], None]:
        """Rows as they arrive. It ends only once the server has said that there are no more."""
        with self._working():
            await self._connection.query(select, unbuffered=True)
            result, transport = self._connection._result, self._connection._transport
            while row := await result._read_rowdata_packet_unbuffered():
                # The driver would go on filling its buffer, however slowly the rows are taken.
                transport.pause_reading()
                yield [row, *result._take_pending_rows()]
                transport.resume_reading()
        if result.warning_count:
            for _, number, text in await self.select("show warnings"):
                if int(number) in _INCOMPLETE:
                    raise StepError(f"MySQL at {self.label} cut the result short: {text}")

    async def _result(self, sql: str) -> Any:
        with self._working():
            await self._connection.query(sql)
        return self._connection._result

    @contextmanager
    def _working(self) -> Iterator[None]:
        self.is_busy = True
        try:
            yield
        except MySQLError as error:
            self.is_busy = False
            raise self._explained(error) from None
        self.is_busy = False

    def _explained(self, error: MySQLError) -> Exception:
        number = number_of(error)
        if not number or number in _OF_THE_DRIVER or number in _PASSING:
            return _unreachable(self.label, _PASSING.get(number or 0, "the read was cut off"))
        text = re.sub(r"user '[^']*'@'[^']*'", "the user", str(error.args[-1]))
        if database := self.target.database:
            text = re.sub(rf"`{re.escape(database)}`\.|(?<=['\s]){re.escape(database)}\.", "", text)
        text = " ".join([*text.rstrip(".").split()])
        kind = DeniedError if number in _DENIED else StepError
        return kind(f"MySQL at {self.label}: {text}. {_ADVICE.get(number, '')}".rstrip())


@asynccontextmanager
async def connected(written: str, folder: Path) -> AsyncIterator[Remote]:
    """`written` is the URL as the definition has it, with its variables."""
    label = written if VARIABLE.fullmatch(written) else address(written)
    try:
        target = target_of(expand(written), folder)
        connection = await connect(target)
    except ConnectError as error:
        if error.may_pass:
            raise _unreachable(label, str(error)) from None
        raise StepError(f"Cannot use MySQL at {label}: {error}") from None
    remote = Remote(connection, label, target)
    try:
        await _settle(remote)
        yield remote
    finally:
        await asyncio.shield(_hang_up(connection, remote))


async def _settle(remote: Remote) -> None:
    await remote.select(_SETTINGS)
    ((modes,),) = await remote.select("select @@sql_mode")
    kept = {*modes.split(","), "ALLOW_INVALID_DATES"} - {"", *_CHANGING_VALUES}
    await remote.select(f"set sql_mode = '{','.join(sorted(kept))}'")
    await remote.select("set session transaction isolation level repeatable read, read only")


async def _hang_up(connection: Any, remote: Remote) -> None:
    """A server that is sorting or waiting does not notice that its client has gone."""
    with suppress(ConnectError, MySQLError, OSError):
        async with asyncio.timeout(_SECONDS_TO_CANCEL):
            if remote.is_busy:
                connection.close()
                query = f"kill query {connection.thread_id()}"
                connection = await connect(remote.target)
                await connection.query(query)
            await connection.ensure_closed()
    connection.close()


def _unreachable(label: str, reason: str) -> UnreachableError:
    return UnreachableError(f"Cannot reach MySQL at {label}: {reason}.")
