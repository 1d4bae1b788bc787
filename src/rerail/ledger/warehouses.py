"""Connections to the databases that hold data: Rerail's own, and tracks' destinations."""

from collections import Counter
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from copy import copy
from functools import partial

from rerail.ledger import migrate
from rerail.ledger.probes import Probes
from rerail.postgres import Database, Query, Session
from rerail.schemas.destinations import HOME, Site
from rerail.schemas.errors import DestinationError
from rerail.settings import expand

_IS_READ_ONLY = Query("select current_setting('transaction_read_only')::boolean")
_KEPT_OPEN = 2  # unused ones; a track with a database for every run never comes back to one


class Warehouses:
    def __init__(self, home: Database) -> None:
        self.home = home
        self._open: dict[Site, Database] = {}  # least recently used first
        self._users: Counter[Site] = Counter()
        self._probes = Probes(self._probe)
        self._probes_first = False

    async def __aenter__(self) -> "Warehouses":
        return self

    async def __aexit__(self, *_: object) -> None:
        self._probes.close()
        while self._open:
            await self._open.popitem()[1].__aexit__()

    def without_waiting(self) -> "Warehouses":
        """The same connections, for a coordinator: `at` first has a destination `answer`."""
        view = copy(self)
        view._probes_first = True
        return view

    async def answer(self, site: Site) -> None:
        """Raises within moments, unless it is there and takes writes."""
        if site != HOME:
            await self._probes.check(site)

    @asynccontextmanager
    async def at(self, site: Site) -> AsyncIterator[Database]:
        if site == HOME:
            yield self.home
            return
        if self._probes_first:
            await self.answer(site)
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

    async def _probe(self, site: Site) -> None:
        async with self.at(site) as database, database.session() as session:
            if await session.fetchval(_IS_READ_ONLY):
                session.connection.terminate()  # after a failover, the next may reach the primary
                raise DestinationError(f"The destination at {site.label} is read-only")

    def _database(self, site: Site) -> Database:
        url = expand(site.connection) if site.connection else self.home.url
        label = site.connection or "Rerail's own server"
        connect = partial(Database, url, name=site.database, destination=label)

        async def upgrade(session: Session) -> None:
            if await migrate.is_outdated(session, self.home):
                async with connect(size=1) as database:
                    await migrate.upgrade_warehouse(database, self.home)

        return connect(size=self.home.size, before_use=upgrade)
