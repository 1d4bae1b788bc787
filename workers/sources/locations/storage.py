"""One version of a file. Reading it fails if it has become another."""

import fcntl
import glob
import gzip
import io
import os
import zlib
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any, ClassVar, Self

from rerail.schemas.errors import StepError
from rerail.workers.sources.batches import BATCH_BYTES

Read = Callable[[int], bytes]

_GZIP_SIGNATURE = b"\x1f\x8b"
_GET_GENERATION = 0x80087601  # Linux's FS_IOC_GETVERSION


@dataclass(frozen=True)
class StoredFile(ABC):
    name: str  # for records and errors
    location: str = field(repr=False)  # may hold values from the environment
    size: int
    modified: str  # empty if the storage does not say
    # A digest of what its name leaves out, such as the value of a variable.
    whereabouts: str = field(default="", kw_only=True)

    may_arrive_unpacked: ClassVar[bool] = False  # though its name ends in .gz

    @cached_property
    def inode(self) -> str:
        """It stays with a file that is renamed. Empty if the storage cannot tell."""
        return ""

    @property
    def stamp(self) -> str:
        """With its size, it shows without a read that this is the file which had that name."""
        return self.modified and self.modified + self.whereabouts

    @property
    def is_gzipped(self) -> bool:
        return self.location.lower().endswith(".gz")

    @cached_property
    def ending(self) -> str:
        return Path(self.location.lower().removesuffix(".gz")).suffix

    @abstractmethod
    def opened(self) -> AbstractContextManager[Read]:
        """For reading the stored bytes once, from the start."""

    def storage_has(self, pattern: str) -> bool:
        """Whether a pattern of locations matches anything where this file is stored."""
        return False

    def chunks(self) -> Iterator[bytes]:
        """The content, unpacked."""
        with self.opened() as stored:
            read = self._unpacking(stored) if self.is_gzipped else stored
            try:
                while chunk := read(BATCH_BYTES):
                    yield chunk
            except (gzip.BadGzipFile, EOFError, zlib.error) as error:
                raise StepError(f"{self.name} is not a complete gzip file: {error}.") from None

    def _unpacking(self, stored: Read) -> Read:
        stream = io.BufferedReader(_Stream(stored), 1 << 17)
        if self.may_arrive_unpacked and not stream.peek().startswith(_GZIP_SIGNATURE):
            return stream.read
        return gzip.GzipFile(fileobj=stream).read

    def changed(self) -> StepError:
        return StepError(
            f"{self.name} changed while it was being read. Run again once it is complete."
        )


@dataclass(frozen=True)
class LocalFile(StoredFile):
    status: os.stat_result = field(repr=False)

    @classmethod
    def at(cls, location: Path, name: str) -> Self:
        with reporting(name):
            status = location.stat()
        return cls(name, str(location), status.st_size, _modified(status), status)

    @cached_property
    def inode(self) -> str:
        # A deleted file's number soon goes to a new one, which gets another generation.
        with suppress(OSError), io.FileIO(self.location) as stream:
            generation = fcntl.ioctl(stream, _GET_GENERATION, bytes(8))
            return f"{self.status.st_ino}.{generation.hex()}"
        return ""

    @contextmanager
    def opened(self) -> Iterator[Read]:
        def read(size: int) -> bytes:
            with reporting(self.name):
                chunk = stream.read(size)
            self._check(stream)  # after every read, so that a torn row is not reported as a bad one
            return chunk

        with self.seekable() as stream:
            yield read

    def storage_has(self, pattern: str) -> bool:
        return any(glob.iglob(pattern))  # noqa: PTH207

    @contextmanager
    def seekable(self) -> Iterator[io.FileIO]:
        with reporting(self.name):
            stream = io.FileIO(self.location)
        with stream:
            try:
                yield stream
            except StepError:
                self._check(stream)
                raise
            self._check(stream)

    def _check(self, stream: io.FileIO) -> None:
        status = os.fstat(stream.fileno())
        if (status.st_size, _modified(status)) != (self.size, self.modified):
            raise self.changed()


class _Stream(io.RawIOBase):
    def __init__(self, read: Read) -> None:
        self._read = read

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        chunk = self._read(len(buffer))
        buffer[: len(chunk)] = chunk
        return len(chunk)


def _modified(status: os.stat_result) -> str:
    # Tools such as `cp -p` set the modification time back; nothing can set the change time.
    return f"{status.st_mtime_ns}:{status.st_ctime_ns}"


@contextmanager
def reporting(name: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:  # its text holds the location
        raise StepError(f"Cannot read {name}: {error.strerror}.") from None
