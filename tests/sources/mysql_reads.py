"""Reads of a MariaDB with no engine around them."""

import asyncio

import pytest

from rerail.postgres import Database
from tests.sources.mariadb_server import app
from tests.sources.test_postgres import Crm

__all__ = ["app", "reads"]


class Reads(Crm):
    def __init__(self, app, ours):
        self.app, self.sql, self.ours = app, app.sql, ours

    async def extract(self, state=None, **options):
        origin = {"postgres": None, "database": "${APP_URL}"}
        return await super().extract(state, **origin | options)

    def running(self):
        """The ids of the sessions in which the source's user has a statement running."""
        return self.sql(
            "select id from information_schema.processlist"
            f" where user = '{self.app.name}' and info like 'select upstream.%'"
        )

    async def until(self, condition):
        async with asyncio.timeout(30):
            while not (value := await asyncio.to_thread(condition)):
                await asyncio.sleep(0.01)
        return value


@pytest.fixture
async def reads(app, servers):
    async with Database(servers.database_url) as ours:
        yield Reads(app, ours)
