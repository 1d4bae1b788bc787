"""Reads tables with the work that is held in them."""

from rerail.definitions.references import find_references
from rerail.definitions.rewriting import rewrite
from rerail.definitions.statements import SqlError, parse_select
from rerail.ledger import executions
from rerail.postgres import Session
from rerail.schemas.catalog import Place, Sql
from rerail.schemas.errors import UsageError
from rerail.storage import changesets
from rerail.storage.rows import all_rows
from rerail.workers.user_sql import BoundSql


async def with_held_work(session: Session, sql: str) -> str:
    """The SELECT to run in this session in its place."""
    _, active = await executions.active_ids(session)
    held = await changesets.held_tables(session, active)
    await changesets.reading_as(session, held)
    # A view has the columns that are published, so these are read past it.
    reshaped = {dataset.view: dataset for dataset in held if dataset.view_is_behind}
    if not reshaped:
        return sql
    try:
        statement = parse_select(sql)
        if isinstance(statement.tree, SqlError):
            raise statement.tree
    except SqlError as error:
        raise UsageError(f"Held tables have other columns, and this SQL {error}.") from None
    references = find_references(statement.tree, statement.tokens)
    tables = {it: name for it in references.tables if (name := ".".join(it.parts)) in reshaped}
    relations, edits = rewrite(references, tables)
    if not relations:
        return sql
    written = Sql(
        text=statement.text, place=Place(file="SQL", line=1), relations=relations, edits=edits
    )
    return BoundSql(written, {name: all_rows(reshaped[name]) for name in tables.values()}).text
