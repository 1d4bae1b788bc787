"""One reading of a file's content, hashed on its way."""

import hashlib
import sys
from collections.abc import Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager
from tempfile import TemporaryFile
from threading import Event
from typing import IO

from rerail.schemas.definitions import Source
from rerail.schemas.errors import StepError
from rerail.workers.sources.formats import format_of, is_text
from rerail.workers.sources.locations.storage import LocalFile, StoredFile
from rerail.workers.sources.text import footer_start

FOOTER_BYTES = 1 << 16  # how far from a file's end a footer is looked for


class Content:
    def __init__(
        self, file: StoredFile, source: Source, abandoned: Event, *, up_to: int = sys.maxsize
    ) -> None:
        self.file = file
        self.format = format_of(file, source)
        # The hash leaves out the footer, which is rewritten whenever rows are added.
        self.footer_lines = source.skip_footer if is_text(self.format) else 0
        self.sha256 = ""  # known once all has been read
        self.length = 0  # of what that covers
        self._abandoned = abandoned
        self._up_to = up_to  # in bytes

    def chunks(self) -> Iterator[bytes]:
        digest, tail, left = hashlib.sha256(), b"", self._up_to
        for whole in self.file.chunks():
            if self._abandoned.is_set():
                raise CancelledError
            if not (chunk := whole[:left]):
                break
            left -= len(chunk)
            if self.footer_lines:
                tail += chunk
                digest.update(tail[:-FOOTER_BYTES])
                tail = tail[-FOOTER_BYTES:]
            else:
                digest.update(chunk)
            yield chunk
        above_footer = tail[: footer_start(tail, self.footer_lines) or None]
        digest.update(above_footer)
        self.sha256 = digest.hexdigest()
        self.length = self._up_to - left - len(tail) + len(above_footer)

    def hashed(self) -> str:
        for _ in self.chunks():
            pass
        return self.sha256

    @contextmanager
    def seekable(self, signature: bytes) -> Iterator[IO[bytes]]:
        """For the formats that keep their index at the end."""
        chunks = self.chunks()
        if not (first := next(chunks, b"")).startswith(signature):
            raise StepError(
                f"{self.file.name} is not in the {self.format} format, or is encrypted. "
                "If it is in another, set `format`."
            )
        if isinstance(self.file, LocalFile) and not self.file.is_gzipped:
            self.hashed()
            with self.file.seekable() as stream:
                yield stream
            return
        with TemporaryFile() as copy:
            copy.write(first)
            copy.writelines(chunks)
            copy.seek(0)
            yield copy
