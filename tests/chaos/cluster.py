"""Servers at full durability and services, as processes that can be killed and frozen."""

import asyncio
import os
import signal
import subprocess
import sys
import time
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from functools import cached_property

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

    @cached_property
    def database(self):
        return Database(self.url, size=8)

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
        os.waitid(os.P_PID, self.process.pid, os.WSTOPPED | os.WEXITED | os.WNOWAIT)
        children = psutil.Process(self.process.pid).children()
        for child in children:
            with suppress(psutil.NoSuchProcess):
                child.kill()
        for child in children:  # no new server starts while one has the shared memory
            with suppress(psutil.NoSuchProcess):
                while child.status() != psutil.STATUS_ZOMBIE:
                    time.sleep(0.001)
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
    def __init__(self, root, exits):
        self.root, self._exits = root, exits
        folder = self._folder("home")
        self.postgres, self.redis = Server(Postgres(folder)), Server(Redis(folder))
        self.client = Client(database_url=self.postgres.url, redis_url=self.redis.url)
        self.database = self.postgres.database
        self.services = []
        self.destination = None
        self._variables = {
            "RERAIL_DATABASE_URL": self.postgres.url,
            "RERAIL_REDIS_URL": self.redis.url,
        }

    def _folder(self, name):
        folder = Folder.inside(self.root / name)
        folder.link_sockets()
        self._exits.callback(folder.remove_sockets)
        return folder

    async def add_destination(self):
        """A second PostgreSQL, which services know as ${FAR}."""
        self.destination = server = Server(Postgres(self._folder("far")))
        self._exits.callback(server.close)
        await server.start()
        self._variables["FAR"] = server.url
        await self._exits.enter_async_context(server.database)

    def start(self, *arguments, module="rerail"):
        log = self.root / f"{arguments[0]}-{len(self.services)}.log"
        service = Service(
            [sys.executable, "-m", module, *arguments], os.environ | self._variables, log
        )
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
        return await select(self.database, sql, *args)

    async def until(self, sql, *args):
        while not (rows := await self.select(sql, *args)):
            await asyncio.sleep(0.05)
        return rows


async def select(database, sql, *args):
    async def once():
        async with database.session() as session:
            return [tuple(row) for row in await session.select(sql, *args)]

    return await insist(once)


async def insist(call, *args, **options):
    """What a user does while a server is away."""
    while True:
        with suppress(*TRANSIENT_ERRORS):
            return await call(*args, **options)
        await asyncio.sleep(0.1)


@asynccontextmanager
async def open_cluster(root):
    async with AsyncExitStack() as exits:
        cluster = Cluster(root, exits)
        for server in cluster.postgres, cluster.redis:
            exits.callback(server.close)
            await server.start()
        await exits.enter_async_context(cluster.client)
        await exits.enter_async_context(cluster.database)
        yield cluster
