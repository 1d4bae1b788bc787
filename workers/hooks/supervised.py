"""The worker's end of a process that runs users' code, and that never outlives the worker."""

import asyncio
import json
import os
import signal
import socket
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple

# -P keeps the current folder off the import path, and -u unbuffers C's output as well as Python's.
_COMMAND = (sys.executable, "-PuB", "-X", "utf8", "-m", "rerail.workers.hooks.supervisor")
_PIPE_BYTES = 1 << 20  # the most that a pipe holds


class Ending(NamedTuple):
    how: str
    traceback: str


class Supervised:
    def __init__(self, program: str, purpose: object, max_message_bytes: int) -> None:
        """`program` is a module with a `serve`. Calls with an equal `purpose` share the process."""
        self.purpose = purpose
        self.home = Path(tempfile.mkdtemp(prefix="rerail-hook-")).resolve()
        self._socket, channel = socket.socketpair()
        self._output, output = os.pipe()
        os.set_blocking(self._output, False)
        with channel, os.fdopen(output, "wb") as stderr:
            self._supervisor = subprocess.Popen(
                [*_COMMAND, program, self.home, str(channel.fileno())],
                bufsize=0,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=stderr,
                pass_fds=[channel.fileno()],
                start_new_session=True,  # Ctrl-C is for the worker, which decides what stops
            )
        self._replies = asyncio.StreamReader(max_message_bytes)
        self._transport: asyncio.Transport | None = None
        self._listener: Callable[[bytes], None] | None = None
        self._ending: asyncio.Task[Ending] | None = None

    async def prepare(self) -> None:
        loop = asyncio.get_running_loop()
        loop.add_reader(self._output, self._read_output)
        protocol = asyncio.StreamReaderProtocol(self._replies)
        self._transport, _ = await loop.create_unix_connection(lambda: protocol, sock=self._socket)

    @property
    def is_alive(self) -> bool:
        return not (self._ending or self._replies.at_eof() or self._replies.exception())

    async def exchange(self, message: bytes) -> list[Any] | None:
        """Its reply, which is a line of JSON. None if the process has ended."""
        assert self._transport is not None
        if not self._transport.is_closing():
            self._transport.write(message)
        with suppress(ConnectionError):
            if (line := await self._replies.readline()).endswith(b"\n"):
                return [*json.loads(line)]
        return None

    @contextmanager
    def printing_to(self, listener: Callable[[bytes], None]) -> Iterator[None]:
        """What is printed outside such a block belongs to no step, and is dropped."""
        self._read_output()
        self._listener = listener
        try:
            yield
        finally:
            self._read_output()
            self._listener = None

    def stop(self) -> asyncio.Task[Ending]:
        """Have it killed, with all that it started. That goes ahead even if not awaited."""
        if self._ending is None:
            assert self._supervisor.stdin is not None
            # A byte as well as the end, in case a fork of the worker holds the pipe open.
            with suppress(BrokenPipeError), self._supervisor.stdin as lifeline:
                lifeline.write(b"\n")
            self._ending = asyncio.create_task(self._end())
        return self._ending

    async def _end(self) -> Ending:
        try:
            report = await asyncio.to_thread(self._wait)
        finally:
            self._read_output()
            asyncio.get_running_loop().remove_reader(self._output)
            os.close(self._output)
            self._output = -1
            (self._transport or self._socket).close()
        first_line, _, dump = report.partition("\n")
        code = int(first_line or self._supervisor.returncode)
        how = f"exited with status {code}"
        if code < 0:
            how = f"was ended by signal {-code} ({signal.strsignal(-code)})"
        return Ending(how, self._traceback(dump))

    def _wait(self) -> str:
        with self._supervisor as supervisor:
            assert supervisor.stdout is not None
            return supervisor.stdout.read().decode(errors="replace")

    def _read_output(self) -> None:
        with suppress(OSError):  # there is nothing to read, or no pipe any more
            output = os.read(self._output, _PIPE_BYTES)
            if not output:
                asyncio.get_running_loop().remove_reader(self._output)
            elif self._listener:
                self._listener(output)

    def _traceback(self, dump: str) -> str:
        """What to show of the stack at which it ended."""
        return ""
