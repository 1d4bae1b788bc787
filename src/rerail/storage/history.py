"""`keep_history`: prunes old executions, and the records beside the data that only they needed.

Each batch is a transaction of its own, and skips what another has locked.
"""

from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import suppress
from functools import partial

import asyncpg

from rerail.ledger import bundles, pruning
from rerail.ledger.pruning import Cutoffs
from rerail.postgres import Database, Session
from rerail.queries import Queries
from rerail.storage import heaps, retention
from rerail.storage.heaps import heap_name
from rerail.storage.retention import Horizons
from rerail.storage.tags import LOAD

_sql = Queries("storage", "history")

_EXECUTIONS, _ROWS = 50, 1000  # in a batch


async def prune(database: Database, cutoffs: Cutoffs) -> int:
    """Gives the number of root executions that have gone."""
    if not cutoffs.by_project:
        return 0
    total = 0
    # An execution is kept while a later one has read its rows, and that one may go first.
    while pruned := await _prune_executions(database, cutoffs):
        total += pruned
    for delete in (pruning.delete_logs, pruning.delete_ticks, pruning.delete_versions):
        await _in_batches(partial(delete, database, cutoffs))
    await bundles.delete_unused(database)
    if total:
        for dataset, floor in await database.fetch(_sql.with_spare_loads):
            with suppress(asyncpg.UndefinedTableError):  # upkeep has dropped a heap meanwhile
                position = min(floor, await _oldest_tag(database, dataset, floor))
                await _in_batches(partial(_forget_loads, database, dataset, position))
        for query in (_sql.forget_repeated_publications, _sql.forget_commits):
            while len(await database.fetch(query, _ROWS)) == _ROWS:
                pass
    return total


async def due(database: Database, cutoffs: Cutoffs, horizons: Horizons) -> int:
    """How many root executions would go at once, if undo data had been pruned that far."""
    count = 0
    async for ids, awaited in _batches(database, cutoffs):
        async with database.transaction() as session:
            count += len(await _lock_spare(session, ids, cutoffs, awaited, horizons))
    return count


async def _prune_executions(database: Database, cutoffs: Cutoffs) -> int:
    count = 0
    async for ids, awaited in _batches(database, cutoffs):
        async with database.transaction() as session:
            if roots := await _lock_spare(session, ids, cutoffs, awaited, {}):
                await session.fetch(_sql.forget_runs, await pruning.delete(session, roots))
        count += len(roots)
    return count


async def _batches(
    database: Database, cutoffs: Cutoffs
) -> AsyncIterator[tuple[list[int], list[int]]]:
    if cutoffs.by_project:
        ids, awaited = [0], await pruning.awaited(database)
        while ids := await pruning.old_executions(database, cutoffs, max(ids), _EXECUTIONS):
            yield ids, awaited


async def _lock_spare(
    session: Session, ids: list[int], cutoffs: Cutoffs, awaited: list[int], horizons: Horizons
) -> set[int]:
    spent = await pruning.lock_spent(session, ids, cutoffs, awaited)
    return spent - {id_ for (id_,) in await session.fetch(_sql.needed, [*spent], horizons)}


async def _oldest_tag(database: Database, dataset: int, default: int) -> int:
    """A row's load tells who wrote it."""
    async with database.transaction("begin isolation level repeatable read") as session:
        known = await heaps.of_dataset(session, dataset)
        stored = await heaps.described(session, [*map(heap_name, known)])
        found = [
            await session.select(f"select min({LOAD}) from only {table.name}")
            for table in (*stored, *await heaps.removed_rows(session, known))
        ]
    return min((tag for ((tag,),) in found if tag is not None), default=default)


async def _forget_loads(database: Database, dataset: int, before: int, most: int) -> int:
    async with database.transaction() as session:
        if await retention.lock(session, dataset) is None:
            return 0
        return int(await session.fetchval(_sql.forget_loads, dataset, before, most))


async def _in_batches(delete: Callable[[int], Awaitable[int]]) -> None:
    while await delete(_ROWS) == _ROWS:
        pass
