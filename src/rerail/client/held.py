"""Reads tables with the work that is held in them."""

from rerail.client.rebinding import rebound
from rerail.definitions.statements import SqlError
from rerail.ledger import executions
from rerail.postgres import Session, quote
from rerail.schemas.errors import UsageError
from rerail.storage import changesets, past, selecting_views
from rerail.storage.rows import all_rows


async def with_held_work(session: Session, sql: str) -> str:
    """The SELECT to run in this session in its place."""
    now, active = await executions.active_ids(session)
    held = await changesets.held_tables(session, active)
    await changesets.reading_as(session, held)
    # A view has the columns that are published, so these are read past it.
    reshaped = {dataset.view: dataset for dataset in held if dataset.view_is_behind}
    if not reshaped:
        return sql

    present = await past.moment_at(session, now)

    async def substitute(name: tuple[str, ...]) -> str | None:
        view = ".".join(name)
        dataset = reshaped.get(view)
        if dataset is None and await selecting_views.among(session, [quote(*name)]):
            dataset = next((it for it in held if it.view == view), None)
            dataset = dataset or await past.table_at(session, view, present)
        if dataset is None:
            return None
        return all_rows(await past.over_tables_at(session, dataset, present, held))

    try:
        return await rebound(sql, substitute) or sql
    except SqlError as error:
        raise UsageError(f"Held tables have other columns, and this SQL {error}.") from None
