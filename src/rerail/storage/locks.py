"""Taking an exclusive lock without holding up readers."""

import asyncio
from collections.abc import Awaitable, Callable
from itertools import count

import asyncpg

from rerail.postgres import Session

_WAIT = "50ms"  # every new reader queues behind a waiting lock, so this is all that they lose
_LONGEST_PAUSE = 1.0


async def politely(
    session: Session, change: Callable[[], Awaitable[object]], *, tries: int | None = None
) -> bool:
    """Make a change as soon as no reader is in its way. False if `tries` did not find a gap."""
    for attempt in count(1):
        try:
            async with session.savepoint():
                await session.execute(f"set local lock_timeout = '{_WAIT}'")
                await change()
                await session.execute("set local lock_timeout = 0")
            return True
        except asyncpg.LockNotAvailableError:
            if attempt == tries:
                break
            await asyncio.sleep(min(0.05 * attempt, _LONGEST_PAUSE))
    return False
