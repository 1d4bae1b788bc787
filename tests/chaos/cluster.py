"""Servers at full durability and services, as processes that can be killed and frozen."""

import asyncio
import os
import signal
import subprocess
import sys
from contextlib import AsyncExitStack, asynccontextmanager, suppress

import psutil

from rerail import Client
from rerail.embedded.folder import Folder
from rerail.embedded.postgres import Postgres
from rerail.embedded.redis import Redis
from rerail.postgres import TRANSIENT_ERRORS, Database


class Service:
    def __init__(self, command, environment, log):
        self.command, self.environment, self.log = command, environment, log
        self.in_trouble = False  # one fault at a time
        self.start()

    def start(self):
        with self.log.open("ab") as log:
            self.process = subprocess.Popen(self.command, env=self.environment, stderr=log)

    def signal(self, number):
        assert self.process.poll() is None, f"It ended by itself. See {self.log}."
        self.process.send_signal(number)

    async def exit_status(self):
        return await asyncio.to_thread(self.process.wait)

    def close(self):
        self.process.kill()
        self.process.wait()


class Server:
    def __init__(self, embedded):
        self.embedded, self.url, self.process = embedded, embedded.url, None
        self.in_trouble = False

    async def start(self):
        self.process = await asyncio.to_thread(self.embedded.start)
        while not await asyncio.to_thread(self.embedded.answers):
            assert self.process.poll() is None, self.embedded.failure(self.process.returncode)
            await asyncio.sleep(0.02)

    async def stop(self):
        self.process.send_signal(self.embedded.stop_signal)
        await asyncio.to_thread(self.process.wait)

    def kill(self):
        """With its children, so that nothing in its memory reaches the disk."""
        if self.process is None or self.process.poll() is not None:
            return
        self.process.send_signal(signal.SIGSTOP)  # or it would start more
        for child in psutil.Process(self.process.pid).children():
            with suppress(psutil.NoSuchProcess):
                child.kill()
        self.process.kill()
        self.process.wait()

    def close(self):
        """SIGQUIT is at once too, but lets PostgreSQL give back its shared memory."""
        if self.process:
            self.process.send_signal(signal.SIGQUIT)
            with suppress(subprocess.TimeoutExpired):  # a shell's background job ignores it
                self.process.wait(5)
            self.kill()


class Cluster:
    def __init__(self, root, folder, exits):
        self.root, self._exits = root, exits
        self.postgres, self.redis = Server(Postgres(folder)), Server(Redis(folder))
        self.client = Client(database_url=self.postgres.url, redis_url=self.redis.url)
        self.database = Database(self.postgres.url, size=8)
        self.services = []

    def start(self, *arguments, module="rerail"):
        urls = {"RERAIL_DATABASE_URL": self.postgres.url, "RERAIL_REDIS_URL": self.redis.url}
        log = self.root / f"{arguments[0]}-{len(self.services)}.log"
        service = Service([sys.executable, "-m", module, *arguments], os.environ | urls, log)
        self._exits.callback(service.close)
        self.services.append(service)
        return service

    async def define(self, **projects):
        """Each project is its files' texts, by name."""
        for project, files in projects.items():
            (self.root / project).mkdir()
            for name, text in files.items():
                (self.root / project / name).write_text(text)
        await self.client.apply(*[self.root / project for project in projects])

    async def select(self, sql, *args):
        async def once():
            async with self.database.session() as session:
                return [tuple(row) for row in await session.select(sql, *args)]

        return await insist(once)

    async def until(self, sql, *args):
        while not (rows := await self.select(sql, *args)):
            await asyncio.sleep(0.05)
        return rows


async def insist(call, *args, **options):
    """What a user does while a server is away."""
    while True:
        with suppress(*TRANSIENT_ERRORS):
            return await call(*args, **options)
        await asyncio.sleep(0.1)


@asynccontextmanager
async def open_cluster(root):
    async with AsyncExitStack() as exits:
        folder = Folder.inside(root / "home")
        folder.link_sockets()
        exits.callback(folder.remove_sockets)
        cluster = Cluster(root, folder, exits)
        for server in cluster.postgres, cluster.redis:
            exits.callback(server.close)
            await server.start()
        await exits.enter_async_context(cluster.client)
        await exits.enter_async_context(cluster.database)
        yield cluster
