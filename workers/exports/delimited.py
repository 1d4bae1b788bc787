"""CSV and TSV. PostgreSQL formats every line, so the rows only pass through."""

import asyncio
from collections.abc import Sequence
from pathlib import Path

from rerail.postgres import Query, Session, literal, quote
from rerail.schemas.definitions import Export
from rerail.schemas.tables import Column
from rerail.workers.exports.formulas import defused

# A domain has the category of its base type, which its name would not tell.
_CATEGORIES = Query("""
    select typcategory::text
    from unnest($1::text[]) with ordinality as given (type, position)
    join pg_type on oid = given.type::regtype
    order by position
""")
_BOOLEAN = "B"
# Numbers, dates, intervals and addresses; and arrays, rows and ranges, which open with a bracket.
_NEVER_FORMULAS = frozenset("NDTIACR")


async def write_delimited(
    session: Session,
    relation: str,
    columns: Sequence[Column],
    path: Path,
    export: Export,
    *,
    delimiter: str,
) -> int:
    categories = await session.fetch(_CATEGORIES, [column.type for column in columns])
    # COPY's own header would cut a defused name to 63 bytes.
    header = [_text(literal(column.name), export) for column in columns]
    fields = [
        _field(column, category, export)
        for column, (category,) in zip(columns, categories, strict=True)
    ]
    file = await asyncio.to_thread(path.open, "wb")

    async def copy(select: str) -> int:
        # asyncpg writes to a file from a thread, and reads no further until that is done.
        status = await session.connection.copy_from_query(
            select, output=file, format="csv", delimiter=delimiter
        )
        return int(status.rpartition(" ")[2])

    try:
        await copy(f"select {', '.join(header)}")
        return await copy(f"select {', '.join(fields)} from {relation}")
    finally:
        await asyncio.to_thread(file.close)


def _field(column: Column, category: str, export: Export) -> str:
    name = quote(column.name)
    if category == _BOOLEAN:
        return f"{name}::text"  # true and false, where COPY would write t and f
    if category in _NEVER_FORMULAS or column.type in ("json", "jsonb"):
        return name
    return _text(f"{name}::text", export)


def _text(expression: str, export: Export) -> str:
    return defused(expression) if export.formula_guard else expression
