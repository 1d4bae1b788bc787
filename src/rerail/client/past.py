"""Reads tables as they were published at some time, or by some execution."""

from datetime import datetime
from functools import partial

from rerail.client.rebinding import with_tables
from rerail.ledger import listing, rollbacks
from rerail.postgres import Session
from rerail.schemas.errors import RefusedError
from rerail.storage import past
from rerail.storage.past import Moment


async def in_the_past(session: Session, sql: str, when: datetime | int) -> str:
    """The SELECT to run in this session in its place."""
    moment = await _moment(session, when)
    await past.hide_the_present(session)
    return await with_tables(
        session, sql, partial(past.table_at, session, moment=moment), "the past"
    )


async def _moment(session: Session, when: datetime | int) -> Moment:
    if isinstance(when, datetime):
        return await past.moment_at(session, when.astimezone())
    execution = await listing.show(session, when)
    if execution.finished_at is None:
        raise RefusedError(f"Execution {when} has not ended.")
    family = [member.id for member in await rollbacks.family(session, [when])]
    if moment := await past.moment_after(session, family):
        return moment
    if execution.status != "succeeded":
        raise RefusedError(f"Execution {when} has published nothing. `--held` reads what it holds.")
    return await past.moment_at(session, execution.finished_at)  # it had nothing to change
