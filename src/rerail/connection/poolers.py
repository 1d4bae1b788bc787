"""What Rerail needs of a pooler, such as PgBouncer."""

import asyncio
from contextlib import suppress

from rerail.connection.link import Connection

_SECONDS_FOR_A_SECOND_SESSION = 1  # the pool may have none left


async def try_prepared_statement(connection: Connection, other: Connection) -> None:
    """Raise now what a pooler that loses prepared statements would raise once it is busy.

    If it lends sessions by the transaction, `other` gets the one that was used last.
    """
    statement = await connection.prepare("select")
    await statement.fetch()
    with suppress(TimeoutError):
        async with asyncio.timeout(_SECONDS_FOR_A_SECOND_SESSION):
            await other.execute("begin")
    await statement.fetch()
    if other.is_in_transaction():
        await other.execute("rollback")
