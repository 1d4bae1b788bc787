"""Taking an exclusive lock without holding up readers."""

import asyncio
from collections.abc import Awaitable, Callable

import asyncpg

from rerail.postgres import Session

WAIT_MS = 50  # every new reader queues behind a waiting lock, so this is all that they lose


async def unless_in_use(
    session: Session, change: Callable[[], Awaitable[object]], *, tries: int = 1
) -> bool:
    """Make a change if its locks are soon free. Whether it was made."""
    for attempt in range(tries):
        await asyncio.sleep(min(attempt * WAIT_MS / 1000, 1))
        try:
            async with session.savepoint():
                await session.execute(f"set local lock_timeout = {WAIT_MS}")
                await change()
                await session.execute("set local lock_timeout = 0")
            return True
        except asyncpg.LockNotAvailableError:
            pass
    return False


async def once_unused(session: Session, change: Callable[[], Awaitable[object]]) -> None:
    while not await unless_in_use(session, change, tries=10):
        pass
