"""A client's way to one installation: its servers, definitions and embedded services."""

from __future__ import annotations

import asyncio
import logging
from collections.abc import Collection, Sequence
from contextlib import AsyncExitStack
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from rerail.client.endings import Endings
from rerail.definitions.discovery import find_projects, is_current, is_gone_from
from rerail.ledger import applied_files, branches, migrate, services
from rerail.postgres import TRANSIENT_ERRORS, Database, Query
from rerail.schemas.errors import DefinitionError
from rerail.settings import Servers, address

if TYPE_CHECKING:
    from rerail.broker import Broker
    from rerail.client.surveyed import Surveyed
    from rerail.ledger.versions import Versions
    from rerail.ledger.warehouses import Warehouses
    from rerail.schemas.catalog import Catalog
    from rerail.schemas.reports import Applied
    from rerail.schemas.requests import Request

log = logging.getLogger("rerail")

EMBEDDED_CONCURRENCY = 4
_HAS_TABLES = Query("select to_regclass('rerail.versions') is not null")


def _upgrade_catalog(text: str, histories: Collection[str], volatile: Collection[str]) -> Catalog:
    from rerail.definitions.upgrade import (
        upgrade_catalog,  # it is slow to import, and seldom needed
    )

    return upgrade_catalog(text, histories, volatile)


class Installation:
    def __init__(self, servers: Servers, projects: Sequence[Path], *, embedded: bool) -> None:
        self.servers = servers
        self.is_embedded = embedded
        self.follows_files = embedded
        self.database = Database(servers.database_url)
        self.endings = Endings(self.database)
        self.has_services = not embedded  # otherwise it starts some as they are needed
        self._projects = projects
        self._is_checked = False
        self._served_queues: set[str] = set()
        self._stop = asyncio.Event()
        self._services: list[asyncio.Task[None]] = []
        self._exits = AsyncExitStack()

    async def __aenter__(self) -> None:
        await self._exits.enter_async_context(self.database)
        self._exits.push_async_callback(self.endings.close)

    async def __aexit__(self, error_type: object, *_: object) -> None:
        async with self._exits:
            await self._stop_services(at_once=error_type is not None)

    # Starting and following an execution needs none of these four, and they are slow to import.

    @cached_property
    def broker(self) -> Broker:
        from rerail.broker import Broker

        return self._exits.push_async_exit(Broker(self.servers.redis_url))

    @cached_property
    def warehouses(self) -> Warehouses:
        from rerail.ledger.warehouses import Warehouses

        return self._exits.push_async_exit(Warehouses(self.database))

    @cached_property
    def versions(self) -> Versions:
        from rerail.ledger.versions import Versions

        return Versions(self.database)

    @cached_property
    def surveyed(self) -> Surveyed:
        from rerail.client.surveyed import Surveyed

        return Surveyed(self.database)

    async def check(self, *, create: bool = False) -> None:
        """Make sure that both servers answer, and that they belong together."""
        if self._is_checked:
            return
        if create or self.is_embedded:
            await migrate.migrate(self.database, _upgrade_catalog)
        await migrate.installation_id(self.database)
        redis = address(self.servers.redis_url)
        if not (self.is_embedded or await services.use_redis(self.database, redis)):
            await self._claim_redis(self.broker)
        self._is_checked = True

    async def _claim_redis(self, broker: Broker) -> None:
        await broker.check()
        await broker.belong_to(await migrate.installation_id(self.database))

    async def ping(self) -> None:
        await self.check()
        await self.database.fetchval(_HAS_TABLES)
        await self.broker.check()

    def service_broker(self) -> Broker:
        """Each service has its own, with its own actors."""
        from rerail.broker import Broker, users_middleware

        return Broker(self.servers.redis_url, users_middleware())

    async def await_servers(self, broker: Broker, stop: asyncio.Event) -> bool:
        """For a service: wait until both answer. False if it is stopped first."""
        while not stop.is_set():
            try:
                await self.check(create=True)
                await self._claim_redis(broker)
                return True
            except TRANSIENT_ERRORS as error:
                log.warning("%s. Waiting for it.", error)
                await asyncio.sleep(1)
        return False

    async def apply(
        self, dirs: Sequence[Path], accept: Collection[str] = (), *, dry_run: bool = False
    ) -> Applied:
        from rerail.client.applying import apply

        return await apply(self, dirs or self._projects, accept, dry_run=dry_run)

    async def has_tables(self) -> bool:
        """Unlike `check`, this creates none and does not claim the Redis database."""
        if not await self.database.fetchval(_HAS_TABLES):
            return False
        await migrate.installation_id(self.database)  # refuses another release's format
        return True

    async def unapplied(self) -> list[Path]:
        await self.check()
        if not (folders := find_projects(self._projects)):
            return []
        applied = {Path(p.folder): p for p in await applied_files.latest(self.database) or ()}
        gone = [folder for folder in applied if is_gone_from(self._projects, str(folder))]
        return [*(f for f in folders if f not in applied or not is_current(applied[f])), *gone]

    async def refresh(self, *, may_be_broken: bool = False) -> None:
        """Embedded, the files are the definitions: apply them if they have changed.

        A rollback must not have to wait for a half-made edit, so for that they `may_be_broken`.
        """
        await self.check()
        if not self.follows_files:
            return
        is_first = await applied_files.latest(self.database) is None
        if is_first or await self.unapplied():
            try:
                await self.apply(self._projects)
            except DefinitionError:
                if is_first or not may_be_broken:
                    raise

    async def refresh_for(self, request: Request) -> None:
        """What is done in a branch must not apply its files to production."""
        await self.check()
        if self.follows_files and not await self.branch_of(request):
            mends = request.action in ("rollback", "redo", "publish", "drop", "reconcile", "eject")
            await self.refresh(may_be_broken=mends)

    async def branch_of(self, request: Request) -> str | None:
        return request.branch or await branches.of_execution(self.database, request.execution)

    async def refresh_branch(self, name: str, *, dry_run: bool = False) -> Catalog:
        """Apply the local projects to it, if there are any. Gives its definitions."""
        from rerail.client.branching import store_branch

        if not find_projects(self._projects):
            return (await self.catalog(name))[1]
        return (await store_branch(self, name, self._projects, dry_run=dry_run)).catalog

    async def catalog(self, branch: str | None = None) -> tuple[int | None, Catalog]:
        await self.check()
        if branch is None:
            return await self.versions.latest()
        version = await branches.require(self.database, branch)
        return version, await self.versions.catalog(version)

    async def serve(self) -> None:
        """Embedded, run a coordinator, and a worker for every queue, until the client closes."""
        if self.has_services:
            return
        from rerail.coordinator.actors import coordinator_on
        from rerail.ledger import steps
        from rerail.workers.actors import worker_on

        def new_broker() -> Broker:
            return self._exits.push_async_exit(self.service_broker())

        if not self._services:
            coordinator = coordinator_on(self.servers, new_broker(), schedules=False)
            self._services.append(asyncio.create_task(coordinator.run(self._stop)))
        if queues := sorted(
            {"default", *await steps.open_queues(self.database)} - self._served_queues
        ):
            self._served_queues.update(queues)
            worker = worker_on(self.servers, new_broker(), EMBEDDED_CONCURRENCY, queues)
            self._services.append(asyncio.create_task(worker.run(self._stop)))

    async def _stop_services(self, *, at_once: bool) -> None:
        if not self._services:
            return
        from rerail.workers.upkeep import keep_up, prune_history

        self._stop.set()
        if at_once:  # such as Ctrl-C: the steps in hand are taken up again later
            for service in self._services:
                service.cancel()
            await asyncio.wait(self._services)
            return
        await asyncio.gather(*self._services)
        await keep_up(self.database, self.database, self.versions)
        await prune_history(self.database, self.versions)
