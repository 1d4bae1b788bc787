"""What all operations need: the open installation, and a way to submit a request."""

from __future__ import annotations

import getpass
from contextlib import suppress
from pathlib import Path

from rerail.client.handle import Handle
from rerail.client.installation import Installation
from rerail.ledger import bells, requests
from rerail.schemas.errors import UsageError
from rerail.schemas.requests import Request
from rerail.settings import calling_execution


class Operations:
    def __init__(self, projects: list[Path]) -> None:
        self._projects = projects
        self._opened: Installation | None = None
        self._submitted: list[Handle] = []  # to services that end with this client

    async def submit(self, request: Request) -> Handle:
        """Record a request. It is durable once this returns."""
        installation = self._installation
        await installation.refresh_for(request)
        request = request.model_copy(
            update={"requester": request.requester or requester(), "origin": calling_execution()}
        )
        return await self._set_going(await requests.submit(installation.database, request))

    def handle(self, execution: int) -> Handle:
        return Handle(self._installation, execution)

    async def _set_going(self, execution: int) -> Handle:
        installation, handle = self._installation, self.handle(execution)
        await bells.ring(installation.database, "rerail_asked", execution)
        if not installation.has_services:
            await installation.serve()
            self._submitted.append(handle)
        return handle

    async def _current(self) -> Installation:
        """With the latest definitions that were sound, so a half-made edit is no obstacle."""
        await self._installation.refresh(may_be_broken=True)
        return self._installation

    @property
    def _installation(self) -> Installation:
        if self._opened is None:
            raise UsageError("Use the client as `async with Client() as client:`.")
        return self._opened


def requester() -> str | None:
    with suppress(KeyError, OSError):  # a container's user may have no name
        return getpass.getuser()
    return None
