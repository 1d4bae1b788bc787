"""The table or query that a source reads."""

import re

from rerail.postgres import column_list
from rerail.schemas.definitions import Source
from rerail.schemas.tables import Column
from rerail.storage.columns import check_names, require
from rerail.workers.sources.postgres.fields import Field
from rerail.workers.sources.postgres.remote import Remote

_NAMES = """
select attname::text from pg_attribute
where attrelid = $1::text::regclass and attnum > 0 and not attisdropped order by attnum
"""

_CLOSING_SEMICOLON = re.compile(r";(?=(?:\s|--[^\n']*$)*\Z)", re.MULTILINE)


def relation(source: Source) -> str:
    """For a FROM clause."""
    if source.table:
        return f"{source.table} upstream"
    return f"({_CLOSING_SEMICOLON.sub('', source.sql or '')}\n) upstream"


async def wanted_fields(remote: Remote, source: Source) -> list[Field]:
    if source.table and source.exclude_columns:  # the role may have no right to read those
        names = [name for (name,) in await remote.select(_NAMES, source.table)]
        wanted = column_list(name for name in names if name not in source.exclude_columns)
        fields = await remote.fields(f"select {wanted} from {relation(source)}")
    else:
        fields = await remote.fields(f"select * from {relation(source)}")
        names = [field.name for field in fields]
        fields = [field for field in fields if field.name not in source.exclude_columns]
    kept = [field.name for field in fields]
    require("exclude_columns", source.exclude_columns, _untyped(names))
    require("columns", [*source.columns], _untyped(kept))
    require("key", source.key, _untyped(kept))
    check_names(kept)
    return fields


def _untyped(names: list[str]) -> list[Column]:
    return [Column(name=name, type="unknown") for name in names]
