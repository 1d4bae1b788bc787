"""The rows that an execution changed."""

from collections import defaultdict
from collections.abc import Awaitable, Callable, Iterable, Sequence
from contextlib import suppress
from functools import partial

import asyncpg

from rerail.ledger import executions, rollbacks
from rerail.ledger.warehouses import Warehouses
from rerail.postgres import Database, Session
from rerail.schemas.destinations import HOME, Site
from rerail.schemas.diffs import Diff, Excerpt, TableDiff, UnknownDiff, WrittenFile
from rerail.schemas.errors import RefusedError
from rerail.schemas.jobs import Job
from rerail.schemas.records import Dataset, ExportedFile
from rerail.storage import changes, datasets, past
from rerail.storage.changes import Change
from rerail.storage.differences import between, difference
from rerail.storage.sites import records_at

_SNAPSHOT = "begin isolation level repeatable read read only"
_RETRIES = 3


async def diff(warehouses: Warehouses, execution: int, excerpt: Excerpt) -> Diff:
    by_site: dict[Site, list[int]] = defaultdict(list)
    notes = _notes(await executions.job(warehouses.home, execution))
    for member in await rollbacks.family(warehouses.home, [execution]):
        by_site[member.placement.site if member.placement else HOME].append(member.id)
    parts = []
    for site, members in by_site.items():
        try:
            async with records_at(warehouses, site) as database:
                parts.append(await in_one_snapshot(database, partial(_of_tree, members, excerpt)))
        except RefusedError as gone:
            notes.append(str(gone))
    return Diff(
        execution=execution,
        tables=[table for part in parts for table in part.tables],
        unknown=[table for part in parts for table in part.unknown],
        files=[file for part in parts for file in part.files],
        notes=notes,
    )


async def in_one_snapshot(
    database: Database, compare: Callable[[Session], Awaitable[Diff]]
) -> Diff:
    async def once() -> Diff:
        async with database.transaction(_SNAPSHOT) as session:
            return await compare(session)

    for _ in range(_RETRIES):
        # A snapshot does not keep upkeep or an undo from dropping what it was about to read.
        with suppress(asyncpg.UndefinedTableError, asyncpg.UndefinedColumnError):
            return await once()
    return await once()


async def _of_tree(tree: list[int], excerpt: Excerpt, session: Session) -> Diff:
    made = await changes.of_executions(session, tree)
    written = await datasets.by_id(session, {change.load.dataset_id for change in made})
    files = [
        _written_file(written[it.load.dataset_id].name, it.load.file, it)
        for it in made
        if it.load.file and not it.load.undoes
    ]
    tables, unknown = [], []
    for stretch in _stretches(it for it in made if written[it.load.dataset_id].kind == "table"):
        dataset = written[stretch[0].load.dataset_id]
        if not excerpt.includes(dataset.view, dataset.name):
            continue
        if found := await _of_stretch(session, dataset, stretch, excerpt):
            tables.append(found)
        else:
            unknown.append(UnknownDiff(table=dataset.view, reason="expired"))
    return Diff(
        execution=tree[0],
        tables=tables,
        unknown=list(dict.fromkeys(unknown)),
        files=files,
    )


async def _of_stretch(
    session: Session, dataset: Dataset, stretch: Sequence[Change], excerpt: Excerpt
) -> TableDiff | None:
    """None if its rows are no longer kept."""
    first, last = stretch[0], stretch[-1]
    if not first.is_undone:
        is_kept = first.load.id > dataset.pruned_to
        return await difference(session, dataset, stretch, excerpt) if is_kept else None
    if first.previous < max(dataset.pruned_to, dataset.undos_pruned_to):
        return None
    old, new = [
        (await past.at_position(session, dataset.id, it)).as_stored
        for it in (first.previous, last.load.id)
    ]
    return await between(session, old, new, excerpt) if old.built or new.built else None


def _written_file(export: str, file: ExportedFile, change: Change) -> WrittenFile:
    rows = change.load.counts.inserted
    return WrittenFile(
        export=export, path=file.path, rows=rows, sha256=file.sha256, undone=change.is_undone
    )


def _notes(job: Job) -> list[str]:
    return ["It has not ended, and may change more."] if job.status in ("queued", "running") else []


def _stretches(oldest_first: Iterable[Change]) -> Sequence[Sequence[Change]]:
    """Loads of one table count as one change, unless someone else's came between them."""
    stretches: list[list[Change]] = []
    by_last_load: dict[tuple[int | None, bool], list[Change]] = {}
    for change in oldest_first:
        earlier = change.previous if change.is_undone else change.follows
        stretch = by_last_load.pop((earlier, change.is_undone), [])
        if not stretch:
            stretches.append(stretch)
        stretch.append(change)
        by_last_load[change.load.id, change.is_undone] = stretch
    return stretches
