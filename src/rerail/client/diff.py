"""The rows that an execution changed."""

from collections.abc import Iterable, Sequence
from contextlib import suppress

import asyncpg

from rerail.ledger import changes, datasets, executions
from rerail.ledger.changes import Change
from rerail.postgres import Database, Session
from rerail.schemas.diffs import Diff, Loss, UnknownDiff, WrittenFile
from rerail.schemas.errors import UsageError
from rerail.workers.tables.changes import difference

_SNAPSHOT = "begin isolation level repeatable read read only; set local jit = off"
_RETRIES = 3


async def diff(database: Database, execution: int, limit: int) -> Diff:
    if not 0 <= limit < 2**63:
        raise UsageError("The limit is a number of rows, from 0 up.")
    for _ in range(_RETRIES):
        # A snapshot does not keep upkeep or an undo from dropping what it was about to read.
        with suppress(asyncpg.UndefinedTableError, asyncpg.UndefinedColumnError):
            return await _in_one_snapshot(database, execution, limit)
    return await _in_one_snapshot(database, execution, limit)


async def _in_one_snapshot(database: Database, execution: int, limit: int) -> Diff:
    async with database.transaction(_SNAPSHOT) as session:
        job = await executions.job(session, execution)
        made = await changes.of_executions(session, await _with_descendants(session, execution))
        written = await datasets.by_id(session, {change.load.dataset_id for change in made})
        files, unknown, known = [], {}, []
        for change in made:
            load, dataset = change.load, written[change.load.dataset_id]
            if load.file:
                files.append(
                    WrittenFile(
                        export=dataset.name,
                        path=load.file.path,
                        rows=load.counts.inserted,
                        sha256=load.file.sha256,
                        undone=change.is_undone,
                    )
                )
            elif change.is_undone or load.id <= dataset.pruned_to:
                reason: Loss = "undone" if change.is_undone else "expired"
                unknown[UnknownDiff(table=dataset.name, reason=reason)] = None
            else:
                known.append(change)
        tables = [
            await difference(session, written[stretch[0].load.dataset_id], stretch, limit)
            for stretch in _stretches(known)
        ]
    notes = []
    if job.action == "rollback":
        notes.append("A rollback keeps none of the rows that it changes, only their counts.")
    if job.status in ("queued", "running"):
        notes.append("It has not ended, and may change more.")
    return Diff(execution=execution, tables=tables, unknown=list(unknown), files=files, notes=notes)


async def _with_descendants(session: Session, execution: int) -> list[int]:
    found = [execution]
    for parent in found:
        found += (await executions.show(session, parent)).children
    return found


def _stretches(oldest_first: Iterable[Change]) -> Sequence[Sequence[Change]]:
    """Loads of one table count as one change, unless someone else's came between them."""
    stretches: list[list[Change]] = []
    by_last_load: dict[int | None, list[Change]] = {}
    for change in oldest_first:
        stretch = by_last_load.pop(change.follows, [])
        if not stretch:
            stretches.append(stretch)
        stretch.append(change)
        by_last_load[change.load.id] = stretch
    return stretches
