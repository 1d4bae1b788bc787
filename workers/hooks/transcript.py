"""Keeps what a hook prints, as it comes. Of a flood it keeps the start and the end."""

import asyncio
import logging
from collections import deque
from collections.abc import Awaitable, Callable, Sequence

from rerail.postgres import TRANSIENT_ERRORS
from rerail.words import count
from rerail.workers.hooks.masking import Secrets

log = logging.getLogger("rerail.worker")

MAX_LINE = 16_000  # characters
FIRST_LINES = 10_000
FIRST_CHARACTERS = 1_000_000
LAST_LINES = 100

_MAX_LINE_BYTES = 4 * MAX_LINE + 4  # more than MAX_LINE characters, whatever they are


class Transcript:
    def __init__(self, secrets: Secrets, save: Callable[[Sequence[str]], Awaitable[None]]) -> None:
        self._secrets = secrets
        self._save = save
        self._open_line = b""
        self._lines = 0
        self._kept_lines = 0
        self._kept_characters = 0
        self._last: deque[bytes] = deque(maxlen=LAST_LINES)
        self._unsaved: list[str] = []
        self._saving: asyncio.Task[None] | None = None

    def add(self, output: bytes) -> None:
        *lines, rest = (self._open_line + output).split(b"\n")
        self._open_line = rest[:_MAX_LINE_BYTES]
        self._lines += len(lines)
        for position, line in enumerate(lines):
            if self._kept_lines >= FIRST_LINES or self._kept_characters >= FIRST_CHARACTERS:
                self._last.extend(lines[position:])
                break
            self._keep(line)
        self._start_saving()

    def add_lines(self, text: str) -> None:
        """Rerail's own words, apart from any line that the hook left open."""
        self._end_line()
        self.add(text.encode())

    async def close(self) -> None:
        self._end_line()
        if left_out := self._lines - self._kept_lines - len(self._last):
            self._unsaved.append(f"… {count(left_out, 'line')} left out …")
        for line in self._last:
            self._keep(line)
        self._start_saving()
        if self._saving:
            await asyncio.shield(self._saving)

    def _end_line(self) -> None:
        if self._open_line:
            self.add(b"\n")

    def _keep(self, line: bytes) -> None:
        text = self._secrets.shown(line.decode(errors="replace").removesuffix("\r"), MAX_LINE)
        self._unsaved.append(text)
        self._kept_lines += 1
        self._kept_characters += len(text)

    def _start_saving(self) -> None:
        if self._unsaved and (self._saving is None or self._saving.done()):
            self._saving = asyncio.create_task(self._save_all())

    async def _save_all(self) -> None:
        while lines := self._unsaved[:]:
            try:
                await self._save(lines)
            except TRANSIENT_ERRORS as error:  # they go with the next line, or at the end
                log.warning("A hook's output could not be saved: %s", error)
                return
            del self._unsaved[: len(lines)]
