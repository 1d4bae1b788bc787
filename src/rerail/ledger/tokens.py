"""Named tokens and the sessions of browsers. Of each secret, only a digest is stored."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from rerail.postgres import Executor
from rerail.queries import Queries
from rerail.schemas.requests import Action
from rerail.schemas.tokens import SERVER_TOKEN, Caller, TokenInfo

_sql = Queries("ledger", "tokens")


async def add(database: Executor, holder: Caller, digest: bytes) -> datetime | None:
    """None if the name is taken."""
    created_at: datetime | None = await database.fetchval(
        _sql.add, holder.name, holder.role, digest
    )
    return created_at


async def every(database: Executor) -> list[TokenInfo]:
    return [TokenInfo(**row) for row in await database.fetch(_sql.every)]


async def exists(database: Executor, name: str) -> bool:
    return bool(await database.fetchval(_sql.exists, name))


async def remove(database: Executor, name: str) -> TokenInfo | None:
    """Its sessions go with it."""
    row = await database.fetchrow(_sql.remove, name)
    return TokenInfo(**row) if row else None


async def holder(database: Executor, digest: bytes) -> Caller | None:
    row = await database.fetchrow(_sql.by_digest, digest)
    return Caller(**row) if row else None


async def open_session(
    database: Executor, digest: bytes, token: bytes | None, lifetime: timedelta
) -> None:
    await database.fetch(_sql.open_session, digest, token, lifetime)


async def signed_in(database: Executor, digests: Sequence[bytes]) -> Caller | None:
    """In the newest of these sessions."""
    if not (row := await database.fetchrow(_sql.newest_session, digests)):
        return None
    return Caller(**row) if row["name"] else SERVER_TOKEN


async def end_sessions(database: Executor, digests: Sequence[bytes]) -> None:
    await database.fetch(_sql.end_sessions, digests)


async def actions_behind(database: Executor, execution: int) -> list[Action]:
    return [action for (action,) in await database.fetch(_sql.actions_behind, execution)]
