"""One version of a file on disk. Reading it fails if it has become another."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Self

from rerail.schemas.errors import StepError
from rerail.workers.sources.batches import BATCH_BYTES


@dataclass(frozen=True)
class StoredFile:
    name: str  # for records and errors
    location: Path = field(repr=False)  # may hold values from the environment
    size: int
    modified: str
    changed_ns: int

    @classmethod
    def at(cls, location: Path, name: str) -> Self:
        with _reporting(name):
            status = location.stat()
        return cls(name, location, status.st_size, _modified(status), status.st_ctime_ns)

    def chunks(self, start: int = 0, stop: int | None = None) -> Iterator[bytes]:
        stop = self.size if stop is None else min(stop, self.size)
        with _reporting(self.name), self.location.open("rb", buffering=0) as stream:
            stream.seek(start)
            while start < stop:
                chunk = stream.read(min(BATCH_BYTES, stop - start))
                # After every read, so that a torn row is never reported as a bad one.
                status = os.fstat(stream.fileno())
                if not chunk or (status.st_size, _modified(status)) != (self.size, self.modified):
                    raise StepError(
                        f"{self.name} changed while it was being read. "
                        "Run again once it is complete."
                    )
                start += len(chunk)
                yield chunk

    def read(self, start: int, stop: int) -> bytes:
        return b"".join(self.chunks(start, stop))


def _modified(status: os.stat_result) -> str:
    # Tools such as `cp -p` set the modification time back; nothing can set the change time.
    return f"{status.st_mtime_ns}:{status.st_ctime_ns}"


@contextmanager
def _reporting(name: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:  # its text holds the location
        raise StepError(f"Cannot read {name}: {error.strerror}.") from None
