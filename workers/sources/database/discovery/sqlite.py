"""The tables of a SQLite file."""

from collections.abc import Sequence
from pathlib import Path

from rerail.postgres import quote
from rerail.schemas.errors import StepError
from rerail.workers.sources.database.discovery.tables import (
    FoundColumn,
    FoundDatabase,
    FoundTable,
    by_table,
    plainest,
)
from rerail.workers.sources.database.sqlite.file import File, connected

_SCHEMA = "main"

# Those of the type `shadow` hold the inner workings of a virtual table.
_TABLES = r"""
select name, type from pragma_table_list
where schema = 'main' and type <> 'shadow' and name not like 'sqlite\_%' escape '\' order by name
"""
_COLUMNS = 'select name, "notnull", pk from pragma_table_xinfo(?) order by cid'
# An expression has no name.
_UNIQUE = """
select list.name, info.name from pragma_index_list(?) list, pragma_index_info(list.name) info
where list."unique" and not list.partial order by list.name, info.seqno
"""


async def find_in_sqlite(url: str, folder: Path) -> FoundDatabase:
    async with connected(url, folder) as file:
        await file.begin()
        tables = [await _table(file, *row) for row in await file.select(_TABLES)]
    return FoundDatabase(file.path.stem, _SCHEMA, tables)


async def _table(file: File, name: str, type_: str) -> FoundTable:
    is_view = type_ == "view"
    if type_ == "virtual":
        return FoundTable(_SCHEMA, name, quote(name), obstacle="it is a virtual table")
    try:
        written = await plainest([name], quote, file.names)
    except StepError:
        obstacle = "it uses a table or a function that is missing"
        return FoundTable(_SCHEMA, name, quote(name), is_view=is_view, obstacle=obstacle)
    columns = await file.select(_COLUMNS, name)
    never_null = {column for column, is_not_null, _ in columns if is_not_null}
    unique = [
        [it for (it,) in rows] for rows in by_table(await file.select(_UNIQUE, name)).values()
    ]
    keys = sorted((key for key in unique if never_null >= {*key}), key=len)
    primary = [column for column, _, place in sorted(columns, key=lambda it: it[2]) if place]
    if primary and not await _has_null(file, written, primary):
        keys.insert(0, primary)
    found = [FoundColumn(it, is_time=True, is_nullable=it not in never_null) for it, *_ in columns]
    return FoundTable(_SCHEMA, name, written, found, keys, is_view)


async def _has_null(file: File, table: str, columns: Sequence[str]) -> bool:
    """SQLite lets a primary key have NULLs, though hardly any has."""
    tests = " or ".join(f"{quote(name)} is null" for name in columns)
    return bool(await file.select(f"select 1 from {table} where {tests} limit 1"))
