"""A PostgreSQL source, from its URL to rows in a scratch table."""

from rerail.schemas.definitions import Source
from rerail.workers.sources.declared import declared_types
from rerail.workers.sources.extraction import Asked, Extraction
from rerail.workers.sources.postgres.cursor import plan_read
from rerail.workers.sources.postgres.relation import relation, wanted_fields
from rerail.workers.sources.postgres.remote import Remote, connected
from rerail.workers.sources.postgres.transfer import transfer
from rerail.workers.sources.postgres.types import fetched_columns


async def extract_postgres(source: Source, asked: Asked) -> Extraction:
    assert source.postgres is not None
    async with connected(source.postgres) as remote:
        return await _extract(remote, source, asked)


async def _extract(remote: Remote, source: Source, asked: Asked) -> Extraction:
    by_cursor = source.cursor and not asked.only_columns
    read = await plan_read(remote, source, asked) if by_cursor else None
    await remote.begin_snapshot(source.table)
    fields = await wanted_fields(remote, source)
    rows, state = relation(source) + " limit 0" * asked.only_columns, {}
    if read:
        progress = await read.progress(remote, fields)
        if progress == read.last and not source.delete_missing:
            return Extraction(None, state=asked.state)
        rows, state = read.rows, progress.model_dump(mode="json")

    declared = await declared_types(source.columns, asked.scratch)
    fetched = await fetched_columns(remote, fields, declared, asked.scratch.session)
    count = await transfer(remote, fetched, rows, asked.scratch)
    all_keys = None
    if read and source.delete_missing:
        keys, by_name = (
            asked.scratch.another("all_keys"),
            {each.column.name: each for each in fetched},
        )
        await transfer(remote, [by_name[name] for name in source.key], relation(source), keys)
        await keys.session.execute(f"analyze {keys.name}")  # autovacuum never sees it
        all_keys = keys.name
    return Extraction([each.column for each in fetched], count, state=state, all_keys=all_keys)
