"""Reads tables as they were published at some time, or by some execution."""

from datetime import datetime

from rerail.client.rebinding import rebound
from rerail.definitions.statements import SqlError
from rerail.ledger import listing, rollbacks
from rerail.postgres import Session, quote
from rerail.schemas.errors import RefusedError, UsageError
from rerail.storage import past
from rerail.storage.past import Moment
from rerail.storage.rows import all_rows


async def in_the_past(session: Session, sql: str, when: datetime | int) -> str:
    """The SELECT to run in this session in its place."""
    moment = await _moment(session, when)
    await past.hide_the_present(session)
    try:
        return await _at(session, sql, moment) or sql
    except SqlError as error:
        raise UsageError(
            f"To read the past Rerail must find its tables, and this SQL {error}."
        ) from None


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


async def _at(session: Session, sql: str, moment: Moment) -> str | None:
    async def substitute(name: tuple[str, ...]) -> str | None:
        relation = await past.relation(session, quote(*name))
        view = relation.name if relation else ".".join(name[-2:])
        if table := await past.table_at(session, view, moment):
            return all_rows(table)
        # A user's view is read through, with the definition that it has now.
        select = relation and relation.select and await _at(session, relation.select, moment)
        if relation and select and relation.is_materialized:
            raise RefusedError(
                f"{view} is a materialized view, which keeps no past. Read its tables."
            )
        return select or None

    return await rebound(sql, substitute)
