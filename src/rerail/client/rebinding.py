"""Has a user's SELECT read other rows in place of some of the tables that it names."""

from collections.abc import Awaitable, Callable

from rerail.definitions.references import find_references
from rerail.definitions.rewriting import rewrite
from rerail.definitions.statements import SqlError, parse_select
from rerail.schemas.catalog import Place, Sql
from rerail.workers.user_sql import BoundSql

# Given the parts of a name, a SELECT to read in its place, or None.
Substitute = Callable[[tuple[str, ...]], Awaitable[str | None]]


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
