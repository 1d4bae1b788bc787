"""Two installations with the same files and production runs, of which only one has branches."""

import re
from collections import Counter
from contextlib import AsyncExitStack, asynccontextmanager
from urllib.parse import urlsplit

from tests.conftest import execute
from tests.engine.harness import open_shop

_VIEWS = """
    select schemaname || '.' || viewname from pg_views
    where schemaname ~ '^shop' and schemaname !~ '__' order by 1
"""


async def tables(shop):
    """Production's, by name, each with its columns and its rows."""
    found = {}
    for (name,) in await shop.db.fetch(_VIEWS):
        rows = await shop.db.fetch(f"select to_jsonb(it)::text from {name} it")
        found[name] = Counter(row for (row,) in rows)
    return found


async def outlook(shop, track, params):
    """What `status` and `plan` say of production."""
    stages = (await shop.client.status()).stages
    plan = await shop.client.plan(track, params=params)
    return (
        {it.name: (it.history, it.rows, it.stale) for it in stages},
        {it.stage: (it.action, re.sub(r"execution \d+", "", it.why)) for it in plan.steps},
    )


class Twin:
    """It goes back by a copy of its database, so that it owes nothing to Rerail's rollback."""

    def __init__(self, admin_url, servers, root):
        self._admin_url, self._servers, self._root = admin_url, servers, root
        self._name = urlsplit(servers.database_url).username
        self._exits = AsyncExitStack()

    async def save(self):
        await self._copy(self._name, f"{self._name}_saved")

    async def restore(self):
        await self._copy(f"{self._name}_saved", self._name)

    async def _copy(self, original, copy):
        await self._exits.aclose()
        execute(
            self._admin_url,
            "select pg_terminate_backend(pid) from pg_stat_activity"
            f" where datname = '{original}' and backend_type = 'client backend'",
            f"drop database if exists {copy} with (force)",
            f"create database {copy} template {original} owner {self._name} strategy file_copy",
        )
        await self._open()

    async def _open(self):
        self.shop = await self._exits.enter_async_context(open_shop(self._servers, self._root))

    @asynccontextmanager
    async def opened(self):
        try:
            await self._open()
            yield self
        finally:
            await self._exits.aclose()
            execute(self._admin_url, f"drop database if exists {self._name}_saved")
