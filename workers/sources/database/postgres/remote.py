"""The connection to a source's server. It only reads, and its errors never quote the URL."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from urllib.parse import parse_qs, urlsplit

import asyncpg

from rerail.connection import SERVER_KEEPALIVE, ConnectError, Connection, connect
from rerail.postgres import TRANSIENT_ERRORS, Record, describe_error, literal
from rerail.schemas.errors import StepError, UnreachableError
from rerail.settings import VARIABLE, address, expand
from rerail.storage.scratch import PORTABLE_TEXT, CopyFormat
from rerail.workers.sources.database.postgres.fields import Field, overheard, row_description

APPLICATION = "rerail source"

# Under another lc_monetary, an amount of money is another amount.
_SETTINGS = {
    name: it for name, it in (PORTABLE_TEXT | SERVER_KEEPALIVE).items() if name != "lc_monetary"
}
_SECONDS_TO_CANCEL = 1
_FAILURES = (asyncpg.PostgresError, asyncpg.InterfaceError, asyncpg.InternalClientError, OSError)


class Remote:
    def __init__(
        self, connection: Connection, label: str, server: str, allow_row_security: bool
    ) -> None:
        self.label = label
        self.server = server  # it may come from a variable, so it is never stored or shown
        self._connection = connection
        # With row_security off, a query fails where a policy would hide rows from it.
        settings = _SETTINGS | {"row_security": "on" if allow_row_security else "off"}
        self._settings = "".join(
            f"set local {name} = {literal(settings[name])};" for name in settings
        )

    async def end_with_its_worker(self) -> None:
        """Have the query of a killed worker end too. Not every server has the setting."""
        with self._explained(), suppress(asyncpg.PostgresError):
            await self._connection.execute("set client_connection_check_interval = '1s'")

    async def begin(self, isolation: str) -> None:
        """End any open transaction, and start a read-only one."""
        ending = "commit;" if self._connection.is_in_transaction() else ""
        with self._explained():
            await self._connection.execute(
                f"{ending}begin isolation level {isolation} read only;{self._settings}"
            )

    async def begin_snapshot(self, table: str | None) -> None:
        """Lock first: to a snapshot that is older than its TRUNCATE, a table looks empty."""
        await self.begin("repeatable read")
        if table:
            with self._explained():
                try:
                    await self._connection.execute(
                        f"savepoint unlocked; lock {table} in access share mode"
                    )
                except (asyncpg.InsufficientPrivilegeError, asyncpg.WrongObjectTypeError):
                    # Rights on some columns only, or a relation that LOCK does not take.
                    await self._connection.execute("rollback to unlocked")

    async def select(self, sql: str, *args: object) -> list[Record]:
        with self._explained():
            return await self._connection.fetch(sql, *args)

    async def fields(self, select: str) -> list[Field]:
        """The locks that this takes keep the types as they are until the transaction ends."""
        with self._explained(), overheard(self._connection) as answer:
            await self._connection.execute(f"{select} limit 0")
        return row_description(answer)

    async def copy(
        self, select: str, form: CopyFormat, take: Callable[[bytes], Awaitable[None]]
    ) -> None:
        """The server is not read from while `take` is busy."""
        with self._explained():
            await self._connection.copy_from_query(select, output=take, format=form)

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except _FAILURES as error:
            if isinstance(error, (*TRANSIENT_ERRORS, OSError)) or self._connection.is_closed():
                raise _unreachable(self.label, "the read was cut off") from None
            if isinstance(error, asyncpg.PostgresError):
                raise StepError(f"PostgreSQL at {self.label}: {_described(error)}") from None
            raise


@asynccontextmanager
async def connected(written: str, *, allow_row_security: bool = False) -> AsyncIterator[Remote]:
    """`written` is the URL as the definition has it, with its variables."""
    label = written if VARIABLE.fullmatch(written) else address(written)
    try:
        connection = await connect(expand(written), APPLICATION)
    except ConnectError as error:
        if error.may_pass:
            raise _unreachable(label, str(error)) from None
        raise StepError(f"Cannot use PostgreSQL at {label}: {error}") from None
    try:
        remote = Remote(connection, label, _server(expand(written)), allow_row_security)
        await remote.end_with_its_worker()
        yield remote
    except BaseException:
        with suppress(Exception):  # unlike `terminate`, this lets a cancel request go out
            await asyncio.shield(connection.close(timeout=_SECONDS_TO_CANCEL))
        raise
    finally:
        connection.terminate()


def _described(error: asyncpg.PostgresError) -> str:
    # Its code is that of any missing right, and its text is in the server's language.
    if getattr(error, "server_source_function", None) != "check_enable_rls":
        return describe_error(error)
    return (
        f"{error.args[0]}. Rows could be hidden from this role. Read as one with BYPASSRLS, or "
        "set `allow_row_security: true` to load just the rows that it sees."
    )


def _server(url: str) -> str:
    """The parts of a URL that decide which table a name means."""
    options = parse_qs(urlsplit(url).query)
    return repr([address(url), *map(options.get, ("port", "search_path", "options"))])


def _unreachable(label: str, reason: str) -> UnreachableError:
    return UnreachableError(f"Cannot reach PostgreSQL at {label}: {reason}.")
