"""A database source, from its URL to rows in a scratch table."""

from collections.abc import Sequence
from pathlib import Path

from rerail.schemas.definitions import Source
from rerail.storage.arrival import Gain
from rerail.workers.sources.arrived import Arrived
from rerail.workers.sources.database.backends import opened
from rerail.workers.sources.database.cursor import plan_read
from rerail.workers.sources.database.relation import relation, wanted_fields
from rerail.workers.sources.database.transfer import transfer
from rerail.workers.sources.database.upstream import F, Fetched, Upstream
from rerail.workers.sources.declared import declared_types
from rerail.workers.sources.extraction import Asked, Extraction


async def extract_database(source: Source, asked: Asked, folder: Path) -> Extraction:
    async with opened(source, folder) as upstream:
        return await _extract(upstream, source, asked)


async def _extract(upstream: Upstream[F], source: Source, asked: Asked) -> Extraction:
    known, last = asked.known, asked.arrived
    if last and not last.columns:  # the run before has not noted them
        last = Arrived(columns=[column.name for column in known])
    read = None
    if source.cursor and not asked.only_columns:
        await upstream.begin_planning(source.table)
        read = await plan_read(
            upstream, source, asked, await wanted_fields(upstream, source, known, last)
        )
    await upstream.begin_snapshot(source.table)
    fields = await wanted_fields(upstream, source, known, last)
    arrived = Arrived(columns=[*fields])
    gained = _gained(source, asked, last, arrived) if read and last and known else ()
    rows, state = relation(source) + " limit 0" * asked.only_columns, {}
    if read:
        progress = await read.progress(fields)
        if source.table_strategy == "merge":  # the others keep each version as it was fetched
            gained = tuple(dict.fromkeys([*gained, *read.retyped(progress)]))
        if progress.adds_nothing_to(read.last) and not (source.delete_missing or gained):
            return Extraction(None, state=asked.state, arrived=arrived)
        rows, state = read.rows, progress.model_dump(mode="json")

    declared = await declared_types(source.columns, asked.scratch)
    typed_by = rows if read and not gained else relation(source)
    surveyed = await upstream.surveyed(fields, declared, known, typed_by)
    fetched = await upstream.fetched(surveyed, declared, asked.scratch.session)
    count = await transfer(upstream, fetched, rows, asked.scratch, asked.rejects)
    all_keys = gain = None
    if read and source.delete_missing:
        keys = [each for each in fetched if each.column.name in source.key]
        all_keys = await _all_rows(upstream, source, keys, asked, "all_keys")
    if gained:
        # An append keeps several versions of a key, and only one of them is upstream's.
        version = [source.cursor] if source.cursor and source.table_strategy == "append" else []
        all_rows = await _all_rows(upstream, source, fetched, asked, "all_rows")
        gain = Gain(gained, all_rows, (*source.key, *version))
    columns = [each.column for each in fetched]
    return Extraction(columns, count, state=state, all_keys=all_keys, arrived=arrived, gain=gain)


def _gained(source: Source, asked: Asked, last: Arrived, now: Arrived) -> tuple[str, ...]:
    """The columns that this run writes, and the last one did not."""
    kept = {column.name for column in asked.known}
    return tuple(
        name
        for name in now.columns
        if (name in kept and name not in last.columns)
        or (name not in kept and (source.new_columns == "add" or name in source.columns))
    )


async def _all_rows(
    upstream: Upstream[F], source: Source, fetched: Sequence[Fetched], asked: Asked, use: str
) -> str:
    """Those behind the cursor too, in a table of their own."""
    table = asked.scratch.another(use)
    await transfer(
        upstream, fetched, relation(source), table, asked.rejects and await asked.rejects.aside()
    )
    await table.session.execute(f"analyze {table.name}")  # autovacuum never sees it
    return table.name
