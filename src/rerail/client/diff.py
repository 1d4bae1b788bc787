"""The rows that an execution changed."""

from collections.abc import Iterable, Sequence
from contextlib import suppress

import asyncpg

from rerail.ledger import changes, datasets, executions
from rerail.ledger.changes import Change
from rerail.postgres import Database
from rerail.schemas.diffs import Diff, UnknownDiff, WrittenFile
from rerail.schemas.errors import UsageError
from rerail.schemas.history import ExportedFile
from rerail.schemas.jobs import Job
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
        tree = [member.id for member in await executions.tree(session, execution)]
        made = await changes.of_executions(session, tree)
        written = await datasets.by_id(session, {change.load.dataset_id for change in made})
        files, unknown, known = [], [], []
        for change in made:
            dataset = written[change.load.dataset_id]
            if file := change.load.file:
                files.append(_written_file(dataset.name, file, change))
            elif change.is_undone:
                unknown.append(UnknownDiff(table=dataset.name, reason="undone"))
            elif change.load.id <= dataset.pruned_to:
                unknown.append(UnknownDiff(table=dataset.name, reason="expired"))
            else:
                known.append(change)
        tables = [
            await difference(session, written[stretch[0].load.dataset_id], stretch, limit)
            for stretch in _stretches(known)
        ]
    return Diff(
        execution=execution,
        tables=tables,
        unknown=list(dict.fromkeys(unknown)),
        files=files,
        notes=_notes(job),
    )


def _written_file(export: str, file: ExportedFile, change: Change) -> WrittenFile:
    rows = change.load.counts.inserted
    return WrittenFile(
        export=export, path=file.path, rows=rows, sha256=file.sha256, undone=change.is_undone
    )


def _notes(job: Job) -> list[str]:
    notes = []
    if job.action == "rollback":
        notes.append("A rollback keeps none of the rows that it changes, only their counts.")
    if job.status in ("queued", "running"):
        notes.append("It has not ended, and may change more.")
    return notes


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
