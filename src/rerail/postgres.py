"""Connections to PostgreSQL, and the two ways of talking over one."""

import asyncio
import re
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable, Iterator
from contextlib import AbstractAsyncContextManager, asynccontextmanager, contextmanager
from typing import Any, NewType, Self, TypeAlias

import asyncpg
from pydantic_core import from_json, to_json

from rerail.connection import ConnectError, Connection, connect, poolers, server_settings
from rerail.pool import Pool
from rerail.schemas.errors import (
    DestinationError,
    RerailError,
    StepError,
    UnreachableError,
    UsageError,
)
from rerail.settings import address

Record: TypeAlias = asyncpg.Record

# SQL over Rerail's own tables, whose types never change, so that it is safe to keep it prepared.
Query = NewType("Query", str)

_ABOUT_SESSION = f"""
select current_database(), pg_backend_pid(), current_setting('synchronous_commit') <> 'off',
       {server_settings.OVERRIDDEN}
"""

# What a restart, a cut connection or a lost race raises. The same work may succeed next time.
TRANSIENT_ERRORS = (
    UnreachableError,
    ConnectionError,
    asyncpg.PostgresConnectionError,
    asyncpg.AdminShutdownError,
    asyncpg.CrashShutdownError,
    asyncpg.CannotConnectNowError,
    asyncpg.TransactionRollbackError,
    asyncpg.IdleInTransactionSessionTimeoutError,
)


def quote(*names: str) -> str:
    """An identifier, qualified if given in parts."""
    return ".".join('"' + name.replace('"', '""') + '"' for name in names)


def column_list(names: Iterable[str], of: str = "") -> str:
    prefix = f"{of}." if of else ""
    return ", ".join(prefix + quote(name) for name in names)


def literal(text: str) -> str:
    """A string constant, for the statements that take no parameters."""
    return "E'" + re.sub(r"['\\]", r"\g<0>\g<0>", text) + "'"


def rows_quoted_by(error: asyncpg.PostgresError) -> tuple[str, ...]:
    """The detail of a broken constraint is the row that broke it."""
    is_of_row = isinstance(error, asyncpg.IntegrityConstraintViolationError)
    return (error.detail,) if is_of_row and error.detail else ()


def describe_error(error: asyncpg.PostgresError, excerpt: str = "") -> str:
    extras = (("Detail", not rows_quoted_by(error) and error.detail), ("Hint", error.hint))
    return f"{error.message}{excerpt}" + "".join(f"\n{k}: {v}" for k, v in extras if v)


class Session:
    """One connection.

    A statement that stays prepared corrupts data once a column changes type, so only a `Query`
    is kept. SQL over users' tables goes through `execute`, `select` and `describe`.
    """

    def __init__(self, connection: Connection) -> None:
        self.connection = connection

    async def fetch(self, query: Query, *args: object) -> list[Record]:
        return await self.connection.fetch(query, *args)

    async def fetchrow(self, query: Query, *args: object) -> Record | None:
        return await self.connection.fetchrow(query, *args)

    async def fetchval(self, query: Query, *args: object) -> Any:
        return await self.connection.fetchval(query, *args)

    async def execute(self, sql: str) -> int:
        """Run any number of statements in one round trip; the last one's row count."""
        count = (await self.connection.execute(sql)).rpartition(" ")[2]
        return int(count) if count.isdigit() else 0

    async def select(self, sql: str, *args: object) -> list[Record]:
        return await (await self.connection.prepare(sql, name="")).fetch(*args)

    async def describe(self, sql: str) -> list[tuple[str, int]]:
        """The name and type id of each column that a statement would return."""
        statement = await self.connection.prepare(sql, name="")
        return [(column.name, column.type.oid) for column in statement.get_attributes()]

    async def begin(self, opening: str) -> None:
        """`opening` is a BEGIN, and may go on to make `set local` settings."""
        if settings := self.connection.local_settings:
            opening = server_settings.in_opening(opening, settings)
        await self.execute(opening)

    @asynccontextmanager
    async def savepoint(self, *, read_only: bool = False) -> AsyncIterator[None]:
        """Inside a transaction: take back the block's work if it raises, and go on."""
        # Unlike other settings, this one ends with its savepoint even if that is released.
        setting = ";set local transaction_read_only = on" if read_only else ""
        await self.execute(f"savepoint block{setting}")
        try:
            yield
        except Exception:
            if not self.connection.is_closed():
                await self.execute("rollback to block; release block")
            raise
        await self.execute("release block")


class Database:
    """A pool of connections, opened as they are needed."""

    def __init__(
        self,
        url: str,
        *,
        size: int = 4,
        name: str | None = None,
        destination: str | None = None,
        before_use: Callable[[Session], Awaitable[None]] | None = None,
    ) -> None:
        """`name` picks another database on that server. Errors name a `destination` as written.

        `before_use` is given each new connection, until it has once returned.
        """
        self._before_use = before_use
        self.url = url
        self.size = size
        self.name = name or ""  # otherwise known once a connection has been made
        self._other_database = name  # a pooler may have its own name for that of the URL
        self._destination = destination
        self.connections_made = 0
        self.is_pooled = False
        self._pool = Pool(self._connect, size, idle_seconds=10 if destination else 300)

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        self._pool.close()

    @asynccontextmanager
    async def session(self) -> AsyncIterator[Session]:
        connection = await self._pool.take()
        try:
            with self._noticing_loss(connection):
                yield Session(connection)
        except asyncio.CancelledError:  # perhaps in the middle of a statement
            connection.terminate()
            raise
        finally:
            self._pool.give_back(connection)

    @asynccontextmanager
    async def transaction(
        self, opening: str = "begin", *, on_users_tables: bool = True, may_idle: bool = False
    ) -> AsyncIterator[Session]:
        """Commit the block's work. `opening` may go on to make `set local` settings."""
        if not may_idle:  # so that a frozen process does not keep its locks
            opening += ";set local idle_in_transaction_session_timeout = '5s'"
        if on_users_tables:
            opening += f";{server_settings.FOR_USERS_TABLES}"
        async with self.session() as session:
            try:
                await session.begin(opening)
                yield session
                await session.execute("commit")
            except Exception:
                if not session.connection.is_closed():
                    await session.execute("rollback")
                raise

    async def notifications(self, channel: str) -> AsyncIterator[str]:
        """Their payloads, after an empty one once it listens, until the connection is lost."""
        connection, heard = await self._connect(), asyncio.Queue[str | None]()
        try:
            connection.add_termination_listener(lambda _: heard.put_nowait(None))
            with self._noticing_loss(connection):
                await connection.add_listener(channel, lambda *it: heard.put_nowait(str(it[-1])))
            yield ""
            while (payload := await heard.get()) is not None:
                yield payload
        finally:
            connection.terminate()

    async def fetch(self, query: Query, *args: object) -> list[Record]:
        async with await self._for_one_query() as session:
            return await session.fetch(query, *args)

    async def fetchrow(self, query: Query, *args: object) -> Record | None:
        async with await self._for_one_query() as session:
            return await session.fetchrow(query, *args)

    async def fetchval(self, query: Query, *args: object) -> Any:
        async with await self._for_one_query() as session:
            return await session.fetchval(query, *args)

    async def _for_one_query(self) -> AbstractAsyncContextManager[Session]:
        """Behind a pooler, only a transaction has Rerail's settings."""
        if not self.connections_made:
            async with self.session():
                pass
        return self.transaction(on_users_tables=False) if self.is_pooled else self.session()

    async def _open(self) -> Connection:
        try:
            return await connect(
                self.url,
                "rerail",
                database=self._other_database,
                cached_statements=500,
            )
        except ConnectError as error:
            # A URL that has worked may work again, as after a restore or a change of passwords.
            if error.may_pass or self.connections_made:
                raise self._unreachable(str(error).removesuffix(".")) from None
            raise self._unusable(str(error)) from None

    async def _connect(self) -> Connection:
        connection = await self._open()
        try:
            with self._noticing_loss(connection):
                await self._prepare(connection)
                if self._before_use:
                    await self._before_use(Session(connection))
                    self._before_use = None
        except BaseException:
            connection.terminate()
            raise
        self.connections_made += 1
        return connection

    async def _prepare(self, connection: Connection) -> None:
        encoding = connection.get_settings().server_encoding
        if encoding not in ("UTF8", "SQL_ASCII") and not self._destination:
            # The ledger could not record an error that quotes a character which it lacks.
            raise UsageError(f"Rerail's database is in {encoding}. Create it with ENCODING 'UTF8'.")
        ((self.name, pid, is_durable, connection.overridden),) = await connection.fetch(
            _ABOUT_SESSION
        )
        if pid == connection.get_server_pid():  # a pooler makes one up
            await connection.execute(server_settings.for_session(is_durable=is_durable))
        else:
            connection.local_settings = server_settings.for_transaction(is_durable=is_durable)
            if not self.is_pooled:
                other = await self._open()
                try:
                    await poolers.try_prepared_statement(connection, other)
                finally:
                    other.terminate()
            self.is_pooled = True
        await connection.set_type_codec(
            "jsonb",
            schema="pg_catalog",
            format="binary",
            encoder=lambda value: b"\x01" + to_json(value),
            decoder=lambda data: from_json(data[1:]),
        )

    @contextmanager
    def _noticing_loss(self, connection: Connection) -> Iterator[None]:
        """Says which server was lost. To asyncpg, using a closed connection is a caller's bug."""
        try:
            yield
        except (asyncpg.DuplicatePreparedStatementError, asyncpg.InvalidSQLStatementNameError):
            raise self._unusable(
                "The pooler before PostgreSQL does not keep prepared statements. Connect directly, "
                "or give PgBouncer pool_mode = session."
            ) from None
        except asyncpg.ReadOnlySQLTransactionError as error:
            if connection.is_closed() or not _is_read_only(connection):
                raise
            connection.terminate()  # after a failover, the next may reach the new primary
            raise self._unreachable("it is read-only") from error
        except (asyncpg.InterfaceError, asyncpg.InternalClientError) as error:
            if not connection.is_closed():
                raise
            raise self._unreachable("the connection was lost") from error
        except TRANSIENT_ERRORS as error:
            if isinstance(error, UnreachableError) or not connection.is_closed():
                raise
            raise self._unreachable(str(error).partition("\n")[0]) from error

    def _unusable(self, problem: str) -> RerailError:
        if self._destination:
            return StepError(f"Cannot use the destination at {self._destination}: {problem}")
        return UsageError(f"Cannot use PostgreSQL at {address(self.url)}: {problem}")

    def _unreachable(self, reason: str) -> UnreachableError:
        if self._destination:
            where = self._destination
            return DestinationError(f"Cannot reach the destination at {where}: {reason}")
        return UnreachableError(f"Cannot reach PostgreSQL at {address(self.url)}: {reason}")


# Both answer a `Query`: the pool on any connection, a session inside its transaction.
Executor: TypeAlias = Database | Session


def _is_read_only(connection: Connection) -> bool:
    reported = connection.get_settings()
    return any(
        getattr(reported, name, "") == "on"
        for name in ("in_hot_standby", "default_transaction_read_only")
    )
