"""Has one relation take another's name, with its rights, its comments and the views that read it.

PostgreSQL ties all of those to the relation itself, so they would follow it when it is moved.
"""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Literal

from rerail.postgres import Executor, Session, quote
from rerail.queries import Queries
from rerail.storage.views import view_name

_sql = Queries("storage", "handover")
_PASSING = "_rerail_passing"


async def obstacle(database: Executor, name: str) -> str | None:
    """A clause about something that a successor could not have."""
    why: str | None = await database.fetchval(_sql.obstacles, view_name(name))
    return why


@asynccontextmanager
async def succession(
    session: Session, name: str, successor: Literal["table", "view"]
) -> AsyncIterator[str]:
    """Gives what the old relation is called meanwhile. The caller makes the new one.

    An old view is dropped afterwards. An old table is the caller's to move away.
    """
    relation, passing = view_name(name), quote(name.partition(".")[0], _PASSING)
    ((is_view, statements),) = await session.fetch(_sql.belongings, relation, successor)
    await session.execute(f"alter table {relation} rename to {_PASSING}")
    yield passing
    await revoke_all(session, relation)  # it got the role's default privileges
    await session.execute(";".join([*statements, f"drop view {passing}" if is_view else "select"]))


async def revoke_all(session: Session, relation: str) -> None:
    for (revocation,) in await session.fetch(_sql.revocations, relation):
        await session.execute(revocation)
