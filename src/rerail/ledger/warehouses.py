"""Connections to the databases that hold data: Rerail's own, and tracks' destinations."""

from collections import Counter
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial

from rerail.ledger import migrate
from rerail.postgres import Database, Session
from rerail.schemas.destinations import HOME, Site
from rerail.settings import expand

_KEPT_OPEN = 2  # unused ones; a track with a database for every run never comes back to one


class Warehouses:
    def __init__(self, home: Database) -> None:
        self.home = home
        self._open: dict[Site, Database] = {}  # least recently used first
        self._users: Counter[Site] = Counter()

    async def __aenter__(self) -> "Warehouses":
        return self

    async def __aexit__(self, *_: object) -> None:
        while self._open:
            await self._open.popitem()[1].__aexit__()

    @asynccontextmanager
    async def at(self, site: Site) -> AsyncIterator[Database]:
        if site == HOME:
            yield self.home
            return
        database = self._open.pop(site, None) or self._database(site)
        self._open[site] = database
        self._users[site] += 1
        try:
            yield database
        finally:
            self._users -= Counter([site])
            unused = [each for each in self._open if each not in self._users]
            for closing in [self._open.pop(each) for each in unused[:-_KEPT_OPEN]]:
                await closing.__aexit__()

    def _database(self, site: Site) -> Database:
        url = expand(site.connection) if site.connection else self.home.url
        label = site.connection or "Rerail's own server"
        connect = partial(Database, url, name=site.database, destination=label)

        async def upgrade(session: Session) -> None:
            if await migrate.is_outdated(session, self.home):
                async with connect(size=1) as database:
                    await migrate.upgrade_warehouse(database, self.home)

        return connect(size=self.home.size, before_use=upgrade)
