"""A folder with one PostgreSQL server, which Rerail and its peers take turns to use."""

import asyncio
import os
import subprocess
import time
from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import asynccontextmanager, contextmanager, nullcontext, suppress
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import asyncpg

from benchmarks.peers.environments import NO_TELEMETRY
from benchmarks.rig import RERAIL, Rig, open_rig, peak_megabytes
from benchmarks.servers import running

Command = Sequence[str | Path]
OURS, THEIRS = "rerail", "peer"  # the two databases

_UPKEEP_STARTS_WITHIN_SECONDS = 1.1
_OTHERS_WRITE = "select exists (select from pg_stat_activity where backend_xid is not null)"


class Arena:
    def __init__(self, root: Path) -> None:
        root.mkdir(exist_ok=True)
        self.root = root
        self.services: list[subprocess.Popen[bytes]] = []
        self._rig: Rig | None = None

    @asynccontextmanager
    async def up(self) -> AsyncIterator[Rig]:
        """With the servers and services running. Outside this, a Rerail command starts cold."""
        async with open_rig(self.root) as rig:
            await rig.db.execute(f"create database {THEIRS}")
            with rig.service("coordinator") as coordinator, rig.service("worker") as worker:
                self._rig, self.services = rig, [coordinator, worker]
                yield rig
                self._rig, self.services = None, []

    @property
    def peer_url(self) -> str:
        return _in_database(self._rig.servers.database_url, THEIRS)

    def write(self, name: str, text: str) -> Path:
        file = self.root / name
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(text)
        return file

    def call(self, command: Command) -> str:
        """Gives what it printed."""
        with self._running(command):
            pass
        return (self.root / "output.txt").read_text()

    def rerail(self, *arguments: str) -> str:
        return self.call([RERAIL, *arguments])

    def peak_megabytes(self, command: Command) -> float:
        """Sampled, because the peak that `wait` reports is never below this process's size."""
        peak = 0.0
        with self._running(command) as process:
            while process.poll() is None:
                with suppress(IndexError):  # it has just ended
                    peak = peak_megabytes(process)
                time.sleep(0.005)
        return peak

    @asynccontextmanager
    async def connection(self, database: str) -> AsyncIterator[asyncpg.Connection]:
        with nullcontext(self._rig.servers) if self._rig else running(self.root) as servers:
            connection = await asyncpg.connect(_in_database(servers.database_url, database))
            try:
                yield connection
            finally:
                await connection.close()

    async def value(self, database: str, sql: str, *args: object) -> Any:
        async with self.connection(database) as connection:
            return await connection.fetchval(sql, *args)

    async def execute(self, database: str, *statements: str) -> None:
        async with self.connection(database) as connection:
            for statement in statements:
                await connection.execute(statement)

    async def settle(self) -> None:
        """Wait out the upkeep after Rerail's last execution, or it falls in the next turn."""
        if self.services:
            await asyncio.sleep(_UPKEEP_STARTS_WITHIN_SECONDS)
            while await self.value(OURS, _OTHERS_WRITE):
                await asyncio.sleep(0.1)

    @contextmanager
    def _running(self, command: Command) -> Iterator[subprocess.Popen[bytes]]:
        unwanted = ("RERAIL_", "PYTHONDONTWRITEBYTECODE")
        cold = {name: it for name, it in os.environ.items() if not name.startswith(unwanted)}
        environment = (self._rig.environment if self._rig else cold) | NO_TELEMETRY
        output = self.root / "output.txt"
        with (
            output.open("w") as file,
            subprocess.Popen(
                command,
                cwd=self.root,
                env=environment,
                stdin=subprocess.DEVNULL,
                stdout=file,
                stderr=file,
            ) as process,
        ):
            yield process
        assert process.returncode == 0, f"{command} failed:\n{output.read_text()[-3000:]}"


def _in_database(url: str, database: str) -> str:
    return urlsplit(url)._replace(path=f"/{database}").geturl()
