"""What clients and coordinators tell each other, by PostgreSQL's notifications.

A command would take a third longer if it had to import a Redis client. A ring may be missed, so
whoever waits for one also looks in the ledger.
"""

import asyncio
import re
from collections.abc import AsyncIterator
from contextlib import suppress
from typing import Literal

from rerail.postgres import TRANSIENT_ERRORS, Database, Executor
from rerail.queries import Queries

_sql = Queries("ledger", "executions")
_RECONNECT_SECONDS = 0.5
_ID = re.compile("[0-9]{1,18}")  # any role may send any text

Bell = Literal["rerail_asked", "rerail_ended"]


async def ring(database: Executor, bell: Bell, execution: int) -> None:
    """Apart from the write that it tells of, whose wait for the disk would hold up all others."""
    with suppress(*TRANSIENT_ERRORS):
        await database.fetch(_sql.ring, bell, str(execution))


async def rings(database: Database, bell: Bell) -> AsyncIterator[int | None]:
    """The execution of each, without end. None says that some may have been missed."""
    while True:
        with suppress(*TRANSIENT_ERRORS):
            async for payload in database.notifications(bell):
                yield int(payload) if _ID.fullmatch(payload) else None
        await asyncio.sleep(_RECONNECT_SECONDS)
