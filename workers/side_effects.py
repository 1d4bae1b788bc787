"""Keeps users' SQL from writing, as `nextval` does, in a branch and in `verify`."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from uuid import uuid4

import asyncpg

from rerail.postgres import Session
from rerail.workers.runtime.context import Attempt

_IN_BRANCH = (
    "A branch may not change production, so its SQL cannot write. "
    "Leave this stage out with --exclude, and a promote will run it."
)
_IN_VERIFY = "`verify` changes nothing, so it cannot run SQL that writes."


@asynccontextmanager
async def forbidden(attempt: Attempt, session: Session) -> AsyncIterator[None]:
    """Where the attempt may have none, the block can only read, and fill temporary tables."""
    if attempt.may_have_side_effects:
        yield
        return
    try:
        async with session.savepoint(read_only=True):
            yield
    except asyncpg.ReadOnlySQLTransactionError as error:
        error.hint = _IN_BRANCH if attempt.catalog.branch else _IN_VERIFY
        raise


async def computed_without(attempt: Attempt, session: Session, select: str) -> str:
    """A SELECT of the same rows, in their order, that is safe in a statement which writes."""
    if attempt.may_have_side_effects:
        return select
    name = f"pg_temp.computed_{uuid4().hex}"
    await session.execute(f"create temporary table {name} on commit drop as {select} with no data")
    async with forbidden(attempt, session):
        await session.execute(f"insert into {name} select * from ({select}) computed")
    return f"select * from {name}"
