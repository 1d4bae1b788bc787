"""What all operations need: the open installation, and a way to submit a request."""

from __future__ import annotations

import getpass
from contextlib import suppress
from copy import copy
from pathlib import Path
from typing import TYPE_CHECKING, Self

from rerail.client.handle import Handle
from rerail.client.installation import Installation
from rerail.ledger import bells, requests
from rerail.schemas.errors import UsageError
from rerail.schemas.requests import Request
from rerail.settings import calling_execution

if TYPE_CHECKING:
    from rerail.schemas.tokens import Caller


class Operations:
    def __init__(self, projects: list[Path]) -> None:
        self._projects = projects
        self._opened: Installation | None = None
        self._submitted: list[Handle] = []  # to services that end with this client
        self._caller: Caller | None = None

    def acting_for(self, caller: Caller) -> Self:
        """The same client, which asks in that name and within that role."""
        acting = copy(self)
        acting._caller = caller
        return acting

    def keep_to_applied(self) -> None:
        """Apply no edited file unasked from now on, as a client of the embedded servers would."""
        self._installation.follows_files = False

    async def submit(self, request: Request) -> Handle:
        """Record a request. It is durable once this returns."""
        installation = self._installation
        if self._caller:
            from rerail.client.permissions import authorized

            request = await authorized(installation.database, self._caller, request)
        await installation.refresh_for(request)
        request = request.model_copy(
            update={"requester": request.requester or self._user(), "origin": calling_execution()}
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

    def _user(self) -> str | None:
        if self._caller:
            return self._caller.name
        with suppress(KeyError, OSError):  # a container's user may have no name
            return getpass.getuser()
        return None
