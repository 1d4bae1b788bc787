"""The tables of a MySQL or MariaDB database, or of all on a server if the URL names none."""

from collections.abc import Sequence
from pathlib import Path

from rerail.schemas.errors import StepError
from rerail.workers.sources.database.discovery.tables import (
    FoundColumn,
    FoundDatabase,
    FoundTable,
    by_table,
    plainest,
)
from rerail.workers.sources.database.mysql.remote import DeniedError, connected
from rerail.workers.sources.database.mysql.types import quote

_WANTED = """(table_schema = database() or database() is null
    and table_schema not in ('mysql', 'sys', 'information_schema', 'performance_schema'))"""

_TABLES = f"""
select table_schema, table_name, table_type = 'VIEW' from information_schema.tables
where {_WANTED} and table_type in ('BASE TABLE', 'SYSTEM VERSIONED', 'VIEW') order by 1, 2
"""
# A DATETIME is stamped in the writer's zone. `select *` leaves out what is invisible.
_COLUMNS = f"""
select table_schema, table_name, column_name, data_type in ('timestamp', 'datetime'),
    data_type = 'timestamp' and lower(extra) like '%on update current_timestamp%'
        and lower(column_default) like 'current_timestamp%',
    is_nullable = 'YES'
from information_schema.columns
where {_WANTED} and instr(lower(concat('-', coalesce(extra, '-'))), 'invisible') = 0
order by ordinal_position
"""
_UNIQUE = f"""
select table_schema, table_name, index_name, column_name from information_schema.statistics
where {_WANTED} and non_unique = 0 order by index_name <> 'PRIMARY', index_name, seq_in_index
"""
# A foreign key may cascade, and so change a row without stamping it. A user who may only read is
# not shown whether it does.
_REFERRING = f"""
select table_schema, table_name from information_schema.key_column_usage
where {_WANTED} and referenced_table_name is not null
"""


async def find_in_mysql(url: str, folder: Path) -> FoundDatabase:
    async with connected(url, folder) as remote:
        database = remote.target.database
        columns = by_table(await remote.select(_COLUMNS), 2)
        unique = by_table(await remote.select(_UNIQUE), 2)
        referring = {*await remote.select(_REFERRING)}
        tables = []
        for schema, name, is_view in await remote.select(_TABLES):
            place, names = (schema, name), [name] if database else [schema, name]
            written, obstacle = ".".join(map(quote, names)), None
            try:
                written = await plainest(names, quote, remote.descriptors)
            except DeniedError:
                obstacle = "this user may not read all its columns"
            except StepError:
                obstacle = "the server cannot read it"
            found = [
                FoundColumn(
                    column,
                    is_time == "1",
                    is_stamped == "1" and place not in referring,
                    is_nullable == "1",
                )
                for column, is_time, is_stamped, is_nullable in columns[place]
            ]
            keys = _keys(found, unique[place])
            tables.append(FoundTable(schema, name, written, found, keys, is_view == "1", obstacle))
    return FoundDatabase(database or "mysql", database or "", tables)


def _keys(columns: Sequence[FoundColumn], unique: Sequence[tuple[str, str]]) -> list[list[str]]:
    never_null = {column.name for column in columns if not column.is_nullable}
    indexes = ([name for (name,) in rows] for rows in by_table(unique).values())
    return [names for names in indexes if never_null >= {*names}]
