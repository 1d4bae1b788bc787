"""The table or query that a source reads."""

import re
from collections.abc import Sequence
from functools import partial

from rerail.postgres import column_list
from rerail.schemas.definitions import Source
from rerail.schemas.tables import Column
from rerail.storage.columns import check_names, require
from rerail.workers.sources.arrived import Arrived
from rerail.workers.sources.postgres.fields import Field
from rerail.workers.sources.postgres.remote import Remote
from rerail.workers.sources.renames import table_names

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


async def wanted_fields(
    remote: Remote, source: Source, known: Sequence[Column] = (), last: Arrived | None = None
) -> dict[str, Field]:
    """By their names in the table."""
    origin = source.table or "The result of `sql`"
    loaded = partial(
        table_names, origin, renames=source.rename_columns, excluded=source.exclude_columns
    )
    if source.table and source.exclude_columns:  # the role may have no right to read those
        names = [name for (name,) in await remote.select(_NAMES, source.table)]
        fields = await remote.fields(f"select {column_list(loaded(names))} from {relation(source)}")
    else:
        fields = await remote.fields(f"select * from {relation(source)}")
        names = [field.name for field in fields]
    in_table = loaded(names)
    fields = [field for field in fields if field.name in in_table]
    kept = [in_table[field.name] for field in fields]
    if last:  # first, since it may be the key or the cursor that has another name
        last.check_swap(origin, source, known, [kept])
    renamed = [source.rename_columns[name] for name in names if name in source.rename_columns]
    require("exclude_columns", source.exclude_columns, _untyped(names + renamed))
    require("columns", [*source.columns], _untyped(kept))
    require("key", source.key, _untyped(kept))
    check_names(kept)
    return dict(zip(kept, fields, strict=True))


def _untyped(names: list[str]) -> list[Column]:
    return [Column(name=name, type="unknown") for name in names]
