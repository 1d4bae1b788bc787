"""Carries rows from COPY to a file. They are encoded on a thread, beside the event loop."""

import asyncio
from collections import deque
from collections.abc import AsyncIterator, Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import AbstractContextManager, ExitStack, asynccontextmanager, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO, TypeAlias

from rerail.postgres import Session

Write: TypeAlias = Callable[[bytes], object]  # takes whole rows of CSV
Encoder: TypeAlias = Callable[[BinaryIO], AbstractContextManager[Write]]

_WRITE_BYTES = 1 << 20  # rows arrive a few kilobytes at a time, and each write has a fixed cost
_WRITES_BEHIND = 8  # so that the server need not wait for the encoder
_GZIP_LEVEL = 6  # as the gzip command; Python's 9 is far slower and hardly smaller


@contextmanager
def plain(file: BinaryIO) -> Iterator[Write]:
    yield file.write


@contextmanager
def gzipped(file: BinaryIO) -> Iterator[Write]:
    from gzip import GzipFile

    # With no name and no time in the header, the same rows give the same bytes.
    with GzipFile("", "wb", _GZIP_LEVEL, file, mtime=0) as compressed:
        yield compressed.write


@dataclass(frozen=True)
class Sink:
    _thread: ThreadPoolExecutor
    _write: Write

    async def copy(
        self, session: Session, select: str, *, delimiter: str = ",", quote: str = '"'
    ) -> int:
        """How many rows there were."""
        writes: deque[Future[object]] = deque()
        gathered = bytearray()

        def write_gathered() -> None:
            if gathered:
                writes.append(self._thread.submit(self._write, bytes(gathered)))
                gathered.clear()

        async def wait_until_left(most: int) -> None:
            while len(writes) > most:
                await asyncio.wrap_future(writes.popleft())

        async def take(rows: bytes) -> None:
            # Each row is one message of the protocol. asyncpg passes on whole messages, and reads
            # no further until this returns.
            gathered.extend(rows)
            if len(gathered) >= _WRITE_BYTES:
                write_gathered()
                await wait_until_left(_WRITES_BEHIND)

        try:
            status = await session.connection.copy_from_query(
                select, output=take, format="csv", delimiter=delimiter, quote=quote
            )
            write_gathered()
            await wait_until_left(0)
        finally:
            for write in writes:
                write.cancel()
        return int(status.rpartition(" ")[2])


@asynccontextmanager
async def sink_to(path: Path, encoder: Encoder) -> AsyncIterator[Sink]:
    """The file is complete after the block. A failure or a cancel does not wait for the thread."""
    exits, thread = ExitStack(), ThreadPoolExecutor(1, thread_name_prefix="rerail-export")
    # Not on the thread, which might create the file after the caller has cleared up.
    file = exits.enter_context(path.open("wb"))
    try:
        write = await asyncio.wrap_future(thread.submit(lambda: exits.enter_context(encoder(file))))
        yield Sink(thread, write)
        await asyncio.wrap_future(thread.submit(exits.close))
    except BaseException:
        thread.submit(exits.__exit__, GeneratorExit, GeneratorExit(), None)
        raise
    finally:
        thread.shutdown(wait=False)
