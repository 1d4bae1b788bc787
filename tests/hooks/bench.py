"""Hooks called as a step calls them, with no engine around them."""

import asyncio
from contextlib import suppress
from functools import partial
from textwrap import dedent
from types import SimpleNamespace

import psutil
import pytest

from rerail.ledger import logs
from rerail.postgres import Query
from rerail.schemas.catalog import Catalog
from rerail.schemas.errors import StepError
from rerail.schemas.projects import Project
from rerail.workers.hooks.calls import call_task


class Bench:
    def __init__(self, database, hooks, folder):
        self.database, self.hooks, self.folder = database, hooks, folder
        self.checkpoints = []

    def attempt(self, jobs, *, name="shop", files=None, variables=()):
        async def folder(_=None):
            return self.folder

        code = {"jobs.py": dedent(jobs).lstrip("\n"), **(files or {})}
        project = Project(
            name=name, folder="", digest="", stages={}, tracks={}, code=code, variables=variables
        )
        return SimpleNamespace(
            claim=SimpleNamespace(
                id=1, attempt=1, execution_id=7, hook_key="key", params={"day": "mon"}
            ),
            catalog=Catalog(),
            project=project,
            folder=folder,
            log=partial(logs.add, self.database, 1, 1),
            hooks=self.hooks,
        )

    async def call(
        self, jobs, target="jobs:run", *, name="shop", files=None, variables=(), **given
    ):
        async def save(progress):
            self.checkpoints.append(progress)

        attempt = self.attempt(jobs, name=name, files=files, variables=variables)
        return (await call_task(attempt, target, **{"on_checkpoint": save, **given})).value

    async def failure(self, *args, **options):
        with pytest.raises(StepError) as raised:
            await self.call(*args, **options)
        return str(raised.value)

    async def logs(self):
        rows = await self.database.fetch(Query("select text from rerail.logs order by id"))
        return [text for (text,) in rows]

    async def first_logs(self):
        async with asyncio.timeout(30):
            while not (lines := await self.logs()):
                await asyncio.sleep(0.01)
        return lines


def is_running(pid):
    with suppress(psutil.NoSuchProcess):
        return psutil.Process(pid).status() != psutil.STATUS_ZOMBIE
    return False


async def until(condition):
    async with asyncio.timeout(30):
        while not condition():
            await asyncio.sleep(0.01)
