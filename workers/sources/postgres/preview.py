"""A PostgreSQL source's types and first rows, from its own server alone."""

from rerail.schemas.definitions import Source
from rerail.schemas.previews import Preview
from rerail.schemas.tables import Column
from rerail.storage.survival import loss_in_built_in
from rerail.workers.sources.lossless import loss_error
from rerail.workers.sources.postgres.relation import relation, wanted_fields
from rerail.workers.sources.postgres.remote import Remote, connected
from rerail.workers.sources.postgres.types import fetched_columns
from rerail.workers.sources.type_names import full_name


async def preview_postgres(source: Source, limit: int) -> Preview:
    assert source.postgres is not None
    async with connected(source.postgres, allow_row_security=source.allow_row_security) as remote:
        await remote.begin_snapshot(source.table)
        fields = await wanted_fields(remote, source)
        declared = {name: full_name(type_) for name, type_ in source.columns.items()}
        fetched = await fetched_columns(remote, fields, declared, here=None)
        texts = ", ".join(f"{each.expression}::text" for each in fetched)
        rows = await remote.select(f"select {texts} from {relation(source)} limit $1", limit + 1)
        for place, each in enumerate(fetched):
            if not each.is_exact:
                await _refuse_loss(remote, each.column, [row[place] for row in rows])
    return Preview(
        columns=[each.column for each in fetched],
        rows=[tuple(row) for row in rows[:limit]],
        total=len(rows) if len(rows) <= limit else None,
    )


async def _refuse_loss(remote: Remote, column: Column, texts: list[str | None]) -> None:
    if loss := loss_in_built_in("it", column.type):
        for (lost,) in await remote.select(
            f"select it from unnest($1::text[]) it where {loss}", texts
        ):
            raise loss_error(column, lost)
