"""The types that a source declares, as PostgreSQL itself spells them."""

from collections.abc import Mapping

import asyncpg

from rerail.postgres import Query
from rerail.schemas.errors import StepError
from rerail.schemas.tables import Column
from rerail.storage.scratch import Scratch

_ALREADY_SPELLED = {"text", "boolean", "smallint", "integer", "bigint", "numeric", "date", "jsonb"}

_TYPES = Query("""
    select format_type(atttypid, atttypmod) from pg_attribute
    where attrelid = $1::text::regclass and attnum between 1 and $2 order by attnum
""")


async def declared_types(declared: Mapping[str, str], scratch: Scratch) -> dict[str, str]:
    """Before PostgreSQL 17, only a table's column shows a type together with its modifiers."""
    written = [kind for kind in dict.fromkeys(declared.values()) if kind not in _ALREADY_SPELLED]
    if not written:
        return dict(declared)
    try:
        await scratch.create([Column(name=f"c{n}", type=kind) for n, kind in enumerate(written)])
    except (
        asyncpg.SyntaxOrAccessError,
        asyncpg.DataError,
        asyncpg.InvalidSchemaNameError,
    ) as error:
        raise StepError(f"A type under `columns` is not valid: {error.args[0]}.") from None
    rows = await scratch.session.fetch(_TYPES, scratch.name, len(written))
    spelled = {kind: row[0] for kind, row in zip(written, rows, strict=True)}
    return {name: spelled.get(kind, kind) for name, kind in declared.items()}
