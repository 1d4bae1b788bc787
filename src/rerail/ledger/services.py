"""Which coordinators and workers are alive."""

import asyncio
import os
import socket
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress
from datetime import timedelta
from typing import Literal
from uuid import uuid4

import asyncpg

from rerail.postgres import TRANSIENT_ERRORS, Executor
from rerail.queries import Queries
from rerail.schemas.services import Service

_sql = Queries("ledger", "services")

_BEAT_SECONDS = 3
_ALIVE = timedelta(seconds=10)


@asynccontextmanager
async def listed(
    database: Executor,
    kind: Literal["coordinator", "worker"],
    redis: str,
    queues: Sequence[str] = (),
    slots: int = 0,
) -> AsyncIterator[None]:
    identity = uuid4()

    async def beat() -> None:
        while True:
            with suppress(*TRANSIENT_ERRORS, asyncpg.PostgresError):  # such as a full disk
                place = (socket.gethostname(), os.getpid(), redis)
                await database.fetch(_sql.beat, identity, kind, *place, queues, slots)
            await asyncio.sleep(_BEAT_SECONDS)

    beating = asyncio.create_task(beat())
    try:
        yield
    finally:
        beating.cancel()
        with suppress(*TRANSIENT_ERRORS):
            await database.fetch(_sql.leave, identity)


async def live(database: Executor) -> list[Service]:
    return [Service(**row) for row in await database.fetch(_sql.live, _ALIVE)]


async def use_redis(database: Executor, address: str) -> bool:
    """Whether a live one does. It has then made sure that this Redis is the installation's."""
    return bool(await database.fetchval(_sql.use_redis, address, _ALIVE))
