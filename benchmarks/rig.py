"""Servers at full durability, services in processes of their own, and a way to time things."""

import asyncio
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from contextlib import ExitStack, asynccontextmanager, contextmanager
from pathlib import Path
from typing import Any

import asyncpg
import psutil

from benchmarks.servers import postgres_program, running
from rerail import Client, Execution, Handle
from rerail.settings import Servers

RERAIL = str(Path(sys.executable).with_name("rerail"))
REPEATS = 5


class Rig:
    def __init__(self, root: Path, servers: Servers, client: Client, db: asyncpg.Connection):
        self.root, self.servers, self.client, self.db = root, servers, client, db
        self.environment = os.environ | {
            "RERAIL_DATABASE_URL": servers.database_url,
            "RERAIL_REDIS_URL": servers.redis_url,
        }
        self.environment.pop("PYTHONDONTWRITEBYTECODE", None)  # as installed, it has bytecode

    async def define(self, project: str, yaml: str) -> Path:
        folder = self.root / project
        folder.mkdir(exist_ok=True)
        (folder / "rerail.yaml").write_text(f"project: {project}\n{yaml}")
        await self.client.apply(folder)
        return folder

    @contextmanager
    def service(self, *arguments: str) -> Iterator[subprocess.Popen[bytes]]:
        with (self.root / "services.log").open("a") as log:
            process = subprocess.Popen([RERAIL, *arguments], env=self.environment, stderr=log)
        try:
            yield process
        finally:
            process.terminate()
            process.wait()

    @contextmanager
    def services(self, *worker_options: str) -> Iterator[subprocess.Popen[bytes]]:
        """A coordinator and a worker. Gives the worker."""
        with self.service("coordinator"), self.service("worker", *worker_options) as worker:
            yield worker

    async def call(self, *command: str | Path) -> None:
        await asyncio.to_thread(
            subprocess.run,
            command,
            env=self.environment,
            cwd=self.root,
            check=True,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
        )

    async def rerail(self, *arguments: str) -> None:
        await self.call(RERAIL, *arguments)

    def psql(self, *commands: str, url: str | None = None) -> list[str]:
        options = [word for command in commands for word in ("-c", command)]
        return [
            postgres_program("psql"),
            url or self.servers.database_url,
            "-Xq",
            "-vON_ERROR_STOP=1",
            "-cset client_min_messages = warning",
            *options,
        ]


@contextmanager
def scratch_folder() -> Iterator[Path]:
    with tempfile.TemporaryDirectory(prefix="rerail-bench-") as folder:
        yield Path(folder)


@asynccontextmanager
async def open_rig(root: Path | None = None) -> AsyncIterator[Rig]:
    """Its data goes when it closes, unless it is given a folder."""
    with ExitStack() as exits:
        root = root or exits.enter_context(scratch_folder())
        servers = exits.enter_context(running(root))
        db = await asyncpg.connect(servers.database_url, statement_cache_size=0)
        exits.callback(db.terminate)
        async with Client(database_url=servers.database_url, redis_url=servers.redis_url) as client:
            yield Rig(root, servers, client, db)


async def succeeded(submitted: Awaitable[Handle]) -> Execution:
    execution = await (await submitted).wait()
    assert execution.status == "succeeded", execution.error
    return execution


def engine_seconds(execution: Execution) -> float:
    """From the request's arrival in the ledger to the execution's end."""
    return (execution.finished_at - execution.created_at).total_seconds()


async def timed(
    work: Callable[[], Awaitable[Any]],
    before: Callable[[], Awaitable[Any]] | None = None,
    repeats: int = REPEATS,
) -> float:
    """The median of several runs, after one that is not counted."""
    seconds = []
    for _ in range(repeats + 1):
        if before:
            await before()
        started = time.perf_counter()
        await work()
        seconds.append(time.perf_counter() - started)
    return statistics.median(seconds[1:])


def cpu_seconds(process: subprocess.Popen[bytes]) -> float:
    return sum(psutil.Process(process.pid).cpu_times()[:2])


def peak_megabytes(process: subprocess.Popen[bytes]) -> float:
    status = Path(f"/proc/{process.pid}/status").read_text()
    return int(status.partition("VmHWM:")[2].split()[0]) / 1024


def report(
    what: str,
    value: float | None,
    unit: str,
    *,
    at_most: float | None = None,
    at_least: float | None = None,
) -> None:
    if value is None:  # it cannot be measured on these servers
        return
    target = ""
    if at_most is not None:
        target = f"at most {at_most:g}: {'met' if value <= at_most else 'MISSED'}"
    if at_least is not None:
        target = f"at least {at_least:g}: {'met' if value >= at_least else 'MISSED'}"
    print(f"  {what:<62}{value:>9.2f} {unit:<8}{target}", flush=True)
