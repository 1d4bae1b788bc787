"""Keeps the leases of running attempts, and stops those that have lost their step."""

import asyncio
import logging
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from rerail.ledger import steps
from rerail.postgres import TRANSIENT_ERRORS, Database
from rerail.schemas.steps import Claim

log = logging.getLogger("rerail.worker")

_CHECK_SECONDS = 0.25  # also how soon a cancel is noticed
LOST = "lost"  # the message of a cancellation that nobody asked for


class Leases:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._held: dict[tuple[int, int], asyncio.Task[Any]] = {}
        self._any_held = asyncio.Event()

    @contextmanager
    def holding(self, claim: Claim, work: asyncio.Task[Any]) -> Iterator[None]:
        self._held[claim.id, claim.attempt] = work
        self._any_held.set()
        try:
            yield
        finally:
            del self._held[claim.id, claim.attempt]

    async def keep(self) -> None:
        while await self._any_held.wait():
            await asyncio.sleep(_CHECK_SECONDS)
            held = dict(self._held)
            if not held:
                self._any_held.clear()
                continue
            try:
                must_stop = await steps.renew(self._database, held)
            except TRANSIENT_ERRORS as error:
                log.warning("Cannot renew leases: %s", error)
                continue
            for attempt, work in held.items():
                if must_stop.get(attempt, True) and not work.cancelling():
                    work.cancel(None if attempt in must_stop else LOST)
