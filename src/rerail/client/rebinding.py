"""Has a user's SELECT read other rows in place of some of the tables that it names."""

from collections.abc import Awaitable, Callable

from rerail.definitions.references import find_references
from rerail.definitions.rewriting import rewrite
from rerail.definitions.statements import SqlError, parse_select
from rerail.postgres import Session, quote
from rerail.schemas.errors import RefusedError, UsageError
from rerail.schemas.records import Dataset
from rerail.schemas.selects import Place, Sql
from rerail.storage import past
from rerail.storage.rows import all_rows
from rerail.workers.user_sql import BoundSql

# Given the parts of a name, a SELECT to read in its place, or None.
Substitute = Callable[[tuple[str, ...]], Awaitable[str | None]]


async def with_tables(
    session: Session, sql: str, table_for: Callable[[str], Awaitable[Dataset | None]], what: str
) -> str:
    """It reads the table that is given for a view's name, also beneath users' views."""

    async def substitute(name: tuple[str, ...]) -> str | None:
        relation = await past.relation(session, quote(*name))
        view = relation.name if relation else ".".join(name[-2:])
        if table := await table_for(view):
            return all_rows(table)
        # A user's view is read through, with the definition that it has now.
        select = relation and relation.select and await rebound(relation.select, substitute)
        if relation and select and relation.is_materialized:
            raise RefusedError(
                f"{view} is a materialized view, which cannot show {what}. Read its tables."
            )
        return select or None

    try:
        return await rebound(sql, substitute) or sql
    except SqlError as error:
        raise UsageError(
            f"To read {what} Rerail must find its tables, and this SQL {error}."
        ) from None


async def rebound(sql: str, substitute: Substitute) -> str | None:
    """None if it names no table that has a substitute. Raises SqlError."""
    statement = parse_select(sql)
    if isinstance(statement.tree, SqlError):
        raise statement.tree
    references = find_references(statement.tree, statement.tokens)
    names = dict.fromkeys(it.parts for it in references.tables)
    selects = {".".join(name): it for name in names if (it := await substitute(name))}
    if not selects:
        return None
    tables = {it: name for it in references.tables if (name := ".".join(it.parts)) in selects}
    relations, edits = rewrite(references, tables)
    written = Sql(
        text=statement.text, place=Place(file="SQL", line=1), relations=relations, edits=edits
    )
    return BoundSql(written, selects).text
