"""A database source's types and first rows, from its own database alone."""

from pathlib import Path

from rerail.schemas.definitions import Source
from rerail.schemas.previews import Preview
from rerail.workers.sources.database.backends import opened
from rerail.workers.sources.database.relation import relation, wanted_fields
from rerail.workers.sources.type_names import full_names


async def preview_database(source: Source, folder: Path, limit: int) -> Preview:
    async with opened(source, folder) as upstream:
        await upstream.begin_snapshot(source.table)
        fields, declared = await wanted_fields(upstream, source), full_names(source.columns)
        surveyed = await upstream.surveyed(fields, declared, (), relation(source))
        fetched = await upstream.fetched(surveyed, declared, here=None)
        rows = await upstream.sample(fetched, relation(source), limit + 1)
        for place, each in enumerate(fetched):
            if not each.is_exact:
                await upstream.check_sample(each.column, [row[place] for row in rows])
    return Preview(
        columns=[each.column for each in fetched],
        rows=rows[:limit],
        total=len(rows) if len(rows) <= limit else None,
    )
