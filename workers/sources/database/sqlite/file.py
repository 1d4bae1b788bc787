"""The connection to a SQLite file. It only reads, on a thread of its own."""

import sqlite3
from collections.abc import AsyncGenerator, AsyncIterator, Callable, Generator, Iterator
from contextlib import aclosing, asynccontextmanager, closing, contextmanager
from operator import length_hint
from pathlib import Path
from typing import Any, TypeVar
from urllib.parse import parse_qs, unquote

from rerail.schemas.errors import StepError, UnreachableError
from rerail.settings import VARIABLE, expand, require_folder
from rerail.workers.sources.background import Background

T = TypeVar("T")

Value = int | float | bytes | None  # text comes as bytes too, since it need not be UTF-8
Row = tuple[Value, ...]

_SECONDS_FOR_LOCK = 5
_INSTRUCTIONS_BETWEEN_CHECKS = 100_000
_BATCH_BYTES = 2 << 20
_BYTES_OF_OBJECT = 40
_MAY_PASS = ("SQLITE_BUSY", "SQLITE_LOCKED", "SQLITE_PROTOCOL", "SQLITE_READONLY_RECOVERY")
_NEEDS_WRITING = ("SQLITE_READONLY", "SQLITE_CANTOPEN")


class File:
    def __init__(
        self, connection: sqlite3.Connection, thread: Background, path: Path, label: str
    ) -> None:
        self.path = path  # it may come from a variable, so it is never stored or shown
        self.label = label
        self._connection = connection
        self._thread = thread

    async def begin(self) -> None:
        """The snapshot is taken by the first read, and lasts until the file is closed."""
        if not self._connection.in_transaction:
            await self.select("begin")

    async def select(self, sql: str, *args: object) -> list[tuple[Any, ...]]:
        """For few rows. Their text is decoded."""
        with _explained(self.label):
            rows = await self._thread.run(lambda: self._connection.execute(sql, args).fetchall())
        return [tuple(map(decoded, row)) for row in rows]

    async def names(self, select: str) -> list[str]:
        """Of the columns of its result."""
        with _explained(self.label):
            columns = await self._thread.run(
                lambda: self._connection.execute(f"{select} limit 0").description
            )
        return [name for name, *_ in columns]

    async def read(self, select: str, convert: Callable[[list[Row]], T]) -> AsyncGenerator[T, None]:
        """Its rows in batches, each converted on the thread to anything but None."""

        def converted() -> Generator[T, None, None]:
            with closing(self._connection.execute(select)) as rows:
                yield from map(convert, _batches(rows))

        with _explained(self.label):
            async with aclosing(self._thread.iterate(converted())) as batches:
                async for batch in batches:
                    yield batch


@asynccontextmanager
async def connected(written: str, folder: Path) -> AsyncIterator[File]:
    """`written` is the URL as the definition has it, with its variables."""
    label = written if VARIABLE.fullmatch(written) else _path_in(written)
    url = expand(written)
    if not url.partition("://")[2].startswith("/") or not _path_in(url):
        raise StepError(
            f"{written} names no file. Write sqlite:///app.db for a relative path, or "
            "sqlite:////srv/app.db for an absolute one."
        )
    require_folder(folder, _path_in(url))
    path = (folder / _path_in(url)).absolute()
    is_immutable = parse_qs(url.partition("?")[2]).get("immutable") == ["1"]

    def connect() -> sqlite3.Connection:
        try:
            if not path.is_file():
                raise StepError(f"There is no SQLite file at {label}.")
        except OSError as error:
            raise StepError(f"Cannot open the SQLite file at {label}: {error.strerror}.") from None
        uri = f"{path.as_uri()}?mode=ro&immutable={is_immutable:d}"
        connection = sqlite3.connect(
            uri, timeout=_SECONDS_FOR_LOCK, isolation_level=None, check_same_thread=False, uri=True
        )
        connection.text_factory = bytes
        connection.set_progress_handler(thread.abandoned.is_set, _INSTRUCTIONS_BETWEEN_CHECKS)
        return connection

    with Background() as thread:
        with _explained(label):
            connection = await thread.run(connect)
        try:
            yield File(connection, thread, path, label)
        finally:
            thread.abandoned.set()
            await thread.run(connection.close)


def decoded(value: Value) -> int | float | str | None:
    return value.decode(errors="backslashreplace") if isinstance(value, bytes) else value


def _path_in(url: str) -> str:
    return unquote(url.partition("://")[2].partition("?")[0].removeprefix("/"))


def _batches(rows: Iterator[Row]) -> Iterator[list[Row]]:
    """By size and not by count, as one value may have a gigabyte."""
    batch, size = [], 0
    for row in rows:
        batch.append(row)
        size += sum(map(length_hint, row), _BYTES_OF_OBJECT * len(row))
        if size >= _BATCH_BYTES:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


@contextmanager
def _explained(label: str) -> Iterator[None]:
    try:
        yield
    except sqlite3.Error as error:
        code = getattr(error, "sqlite_errorname", "")
        if code.startswith(_MAY_PASS):
            raise UnreachableError(f"Cannot read SQLite at {label}: a writer locks it.") from None
        if code.startswith(_NEEDS_WRITING):
            raise StepError(
                f"Cannot open the SQLite file at {label}. It has to be readable, and one in WAL "
                "mode needs a writable folder. If nothing writes to it, add ?immutable=1."
            ) from None
        raise StepError(f"SQLite at {label}: {str(error).rstrip('.')}.") from None
