"""What the two servers have in common: a process, a lock that shows it lives, a log, a socket."""

import os
import socket
import subprocess
import time
from abc import ABC, abstractmethod
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from signal import Signals

from rerail.embedded import locks
from rerail.embedded.folder import Folder
from rerail.schemas.errors import RerailError

Process = subprocess.Popen[bytes]

_PROGRAMS = ("initdb", "postgres", "pg_", "psql", "redis-server", "valkey-server")  # prefixes
_LEFTOVER_TIMEOUT = 10
_TELLING_LINES = 4


class Server(ABC):
    title: str
    stop_signal: Signals

    def __init__(self, folder: Folder) -> None:
        self.folder = folder
        self.lock = folder.path / f"{self.title.lower()}.lock"
        self.log = folder.path / f"{self.title.lower()}.log"

    @property
    @abstractmethod
    def url(self) -> str: ...

    @abstractmethod
    def start(self) -> Process: ...

    @abstractmethod
    def answers(self) -> bool:
        """Whether a client that connected now would be served."""

    def end_leftovers(self) -> None:
        """Kill what outlived a killed parent. It is known by the lock it holds, not by a pid."""
        deadline = time.monotonic() + _LEFTOVER_TIMEOUT
        while not locks.is_free(self.lock):
            if time.monotonic() > deadline:
                raise RerailError(
                    f"An earlier embedded {self.title} is still running. "
                    f"End the processes that have {self.lock} open, and try again."
                )
            _kill_holders(self.lock)
            time.sleep(0.01)

    def failure(self, status: int) -> RerailError:
        lines = self.log.read_text(errors="replace").splitlines()
        telling = [line for line in lines if line.strip() and "database system is" not in line]
        how = f"signal {-status}" if status < 0 else f"status {status}"
        heading = f"The embedded {self.title} ended with {how}. From {self.log}:"
        return RerailError("\n  ".join([heading, *telling[-_TELLING_LINES:]]))

    def run(self, command: Sequence[str | Path], stdin: str = "") -> None:
        process = self.spawn(command)
        process.communicate(stdin.encode())
        if process.returncode:
            raise self.failure(process.returncode)

    def spawn(self, command: Sequence[str | Path], stdout: int | None = None) -> Process:
        with locks.handing_over(self.lock, shared=True) as lock, self.log.open("wb") as log:
            return subprocess.Popen(
                command,
                cwd=self.folder.path,
                # The user's PG* variables, locale and secrets are not for the servers.
                env={"PATH": os.environ.get("PATH", os.defpath), "LC_ALL": "C", "TZ": "UTC"},
                stdin=subprocess.PIPE,
                stdout=stdout or log,
                stderr=log,
                pass_fds=[lock],
            )

    def _ask(self, socket_name: str, request: bytes) -> bytes:
        """The whole reply to a request that ends by saying goodbye; nothing if there is none."""
        with suppress(OSError), socket.socket(socket.AF_UNIX) as client:
            client.settimeout(5)
            client.connect(str(self.folder.sockets / socket_name))
            client.sendall(request)
            with client.makefile("rb") as reply:
                return reply.read()
        return b""


def _kill_holders(lock: Path) -> None:
    import psutil  # slow to import, and needed only after a crash

    for process in psutil.process_iter():
        with suppress(psutil.Error):
            if process.name().startswith(_PROGRAMS) and any(
                file.path == str(lock) for file in process.open_files()
            ):
                process.kill()
