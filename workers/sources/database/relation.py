"""The table or query that a source reads."""

import re
from collections.abc import Sequence
from functools import partial
from itertools import filterfalse

from rerail.schemas.definitions import Source
from rerail.schemas.errors import StepError
from rerail.schemas.tables import Column
from rerail.storage.columns import check_names, require
from rerail.workers.sources.arrived import Arrived
from rerail.workers.sources.database.upstream import F, Upstream
from rerail.workers.sources.names import is_storable
from rerail.workers.sources.places import shown
from rerail.workers.sources.renames import table_names

_CLOSING_SEMICOLON = re.compile(r";(?=(?:\s|(?:--|#)[^\n']*$)*\Z)", re.MULTILINE)


def relation(source: Source) -> str:
    """For a FROM clause."""
    if source.table:
        return f"{source.table} upstream"
    return f"({_CLOSING_SEMICOLON.sub('', source.sql or '')}\n) upstream"


async def wanted_fields(
    upstream: Upstream[F], source: Source, known: Sequence[Column] = (), last: Arrived | None = None
) -> dict[str, F]:
    """By their names in the table."""
    origin = source.table or "The result of `sql`"
    loaded = partial(
        table_names, origin, renames=source.rename_columns, excluded=source.exclude_columns
    )
    if source.table and source.exclude_columns:  # the role may have no right to read those
        names = await upstream.names(source.table)
        listed = ", ".join(map(upstream.quote, loaded(names)))
        fields = await upstream.fields(f"select {listed} from {relation(source)}")
    else:
        fields = await upstream.fields(f"select * from {relation(source)}")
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
    require("cursor", [source.cursor] if source.cursor else [], _untyped(kept))
    check_names(kept)
    for name in filterfalse(is_storable, kept):
        raise StepError(
            f"{origin} has the column {shown(name)}, which is too long a name for PostgreSQL or "
            "one of its own. Give it another under `rename_columns`."
        )
    return dict(zip(kept, fields, strict=True))


def _untyped(names: list[str]) -> list[Column]:
    return [Column(name=name, type="unknown") for name in names]
