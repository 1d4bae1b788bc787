"""A PostgreSQL source's types and first rows, from its own server alone."""

from rerail.schemas.definitions import Source
from rerail.schemas.previews import Preview
from rerail.workers.sources.postgres.relation import relation, wanted_fields
from rerail.workers.sources.postgres.remote import connected
from rerail.workers.sources.postgres.types import fetched_columns


async def preview_postgres(source: Source, limit: int) -> Preview:
    assert source.postgres is not None
    async with connected(source.postgres, allow_row_security=source.allow_row_security) as remote:
        await remote.begin_snapshot(source.table)
        fields = await wanted_fields(remote, source)
        fetched = await fetched_columns(remote, fields, source.columns, here=None)
        texts = ", ".join(f"{each.expression}::text" for each in fetched)
        rows = await remote.select(f"select {texts} from {relation(source)} limit $1", limit + 1)
    return Preview(
        columns=[each.column for each in fetched],
        rows=[tuple(row) for row in rows[:limit]],
        total=len(rows) if len(rows) <= limit else None,
    )
