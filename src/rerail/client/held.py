"""Reads tables with the work that is held in them."""

from rerail.client.rebinding import rebound
from rerail.definitions.statements import SqlError
from rerail.ledger import executions
from rerail.postgres import Session
from rerail.schemas.errors import UsageError
from rerail.storage import changesets
from rerail.storage.rows import all_rows


async def with_held_work(session: Session, sql: str) -> str:
    """The SELECT to run in this session in its place."""
    _, active = await executions.active_ids(session)
    held = await changesets.held_tables(session, active)
    await changesets.reading_as(session, held)
    # A view has the columns that are published, so these are read past it.
    reshaped = {dataset.view: dataset for dataset in held if dataset.view_is_behind}
    if not reshaped:
        return sql

    async def substitute(name: tuple[str, ...]) -> str | None:
        dataset = reshaped.get(".".join(name))
        return all_rows(dataset) if dataset else None

    try:
        return await rebound(sql, substitute) or sql
    except SqlError as error:
        raise UsageError(f"Held tables have other columns, and this SQL {error}.") from None
