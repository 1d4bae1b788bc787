"""The rows that an execution changed."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from contextlib import suppress

import asyncpg

from rerail.ledger import executions, rollbacks
from rerail.ledger.warehouses import Warehouses
from rerail.postgres import Database
from rerail.schemas.destinations import HOME, Site
from rerail.schemas.diffs import Diff, UnknownDiff, WrittenFile
from rerail.schemas.errors import RefusedError, UsageError
from rerail.schemas.jobs import Job
from rerail.schemas.records import ExportedFile
from rerail.storage import changes, datasets
from rerail.storage.changes import Change
from rerail.storage.differences import difference
from rerail.storage.sites import records_at

_SNAPSHOT = "begin isolation level repeatable read read only; set local jit = off"
_RETRIES = 3


async def diff(warehouses: Warehouses, execution: int, limit: int) -> Diff:
    if not 0 <= limit < 2**63:
        raise UsageError("The limit is a number of rows, from 0 up.")
    by_site: dict[Site, list[int]] = defaultdict(list)
    notes = _notes(await executions.job(warehouses.home, execution))
    for member in await rollbacks.family(warehouses.home, [execution]):
        by_site[member.placement.site if member.placement else HOME].append(member.id)
    parts = []
    for site, members in by_site.items():
        try:
            async with records_at(warehouses, site) as database:
                parts.append(await _in_one_database(database, members, limit))
        except RefusedError as gone:
            notes.append(str(gone))
    return Diff(
        execution=execution,
        tables=[table for part in parts for table in part.tables],
        unknown=[table for part in parts for table in part.unknown],
        files=[file for part in parts for file in part.files],
        notes=notes,
    )


async def _in_one_database(database: Database, tree: list[int], limit: int) -> Diff:
    for _ in range(_RETRIES):
        # A snapshot does not keep upkeep or an undo from dropping what it was about to read.
        with suppress(asyncpg.UndefinedTableError, asyncpg.UndefinedColumnError):
            return await _in_one_snapshot(database, tree, limit)
    return await _in_one_snapshot(database, tree, limit)


async def _in_one_snapshot(database: Database, tree: list[int], limit: int) -> Diff:
    async with database.transaction(_SNAPSHOT) as session:
        made = await changes.of_executions(session, tree)
        written = await datasets.by_id(session, {change.load.dataset_id for change in made})
        files, unknown, known = [], [], []
        for change in made:
            dataset = written[change.load.dataset_id]
            if file := change.load.file:
                files.append(_written_file(dataset.name, file, change))
            elif change.is_undone:
                unknown.append(UnknownDiff(table=dataset.view, reason="undone"))
            elif change.load.id <= dataset.pruned_to:
                unknown.append(UnknownDiff(table=dataset.view, reason="expired"))
            else:
                known.append(change)
        tables = [
            await difference(session, written[stretch[0].load.dataset_id], stretch, limit)
            for stretch in _stretches(known)
        ]
    return Diff(
        execution=tree[0],
        tables=tables,
        unknown=list(dict.fromkeys(unknown)),
        files=files,
    )


def _written_file(export: str, file: ExportedFile, change: Change) -> WrittenFile:
    rows = change.load.counts.inserted
    return WrittenFile(
        export=export, path=file.path, rows=rows, sha256=file.sha256, undone=change.is_undone
    )


def _notes(job: Job) -> list[str]:
    notes = []
    if job.action == "rollback":
        notes.append("It is a rollback, whose steps give the counts of the rows that it changed.")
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
