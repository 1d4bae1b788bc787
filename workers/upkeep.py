"""Has undo data and history go when their time is up, whether or not anything runs again."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from datetime import datetime
from functools import partial
from pathlib import Path

from rerail.ledger import executions, rollbacks
from rerail.ledger.pruning import Cutoffs
from rerail.ledger.versions import Versions
from rerail.ledger.warehouses import Warehouses
from rerail.postgres import Database, Session
from rerail.schemas.catalog import Catalog
from rerail.schemas.errors import StepError, UnreachableError
from rerail.settings import project_folder, require_folder
from rerail.storage import datasets, history, overdue, retention, upkeep
from rerail.storage.retention import Activity
from rerail.workers.exports.file_swap import FileSwap
from rerail.workers.exports.temporary import sweep_temporary_folders

FolderOf = Callable[[str, int], Awaitable[Path]]  # by the ids of a project and of a step


async def keep_up(
    ledger: Database,
    database: Database,
    versions: Versions,
    since: datetime | None = None,
    as_of: datetime | None = None,
) -> None:
    """In one database: of the tables that were written since then, or of all."""
    now, active = await executions.active_ids(ledger)
    _, catalog = await versions.latest()
    if since is None:
        await retention.follow_settings(database, catalog, now)
        await asyncio.to_thread(sweep_temporary_folders)
    await upkeep.keep_up(ledger, database, since, as_of)
    folder_of = partial(folder_of_export, ledger, versions, catalog)
    for export in await retention.due_exports(database, since, (as_of or now, active)):
        with suppress(StepError, UnreachableError):  # it is left to a worker that sees the files
            async with database.transaction(may_idle=True) as session:
                if await retention.lock(session, export):
                    activity = await upkeep.activity(ledger, as_of)
                    await forget_earlier_files(session, export, activity, folder_of)


async def prune_history(ledger: Database, versions: Versions, as_of: datetime | None = None) -> int:
    time, _ = await upkeep.activity(ledger, as_of)
    _, catalog = await versions.latest()
    return await history.prune(ledger, Cutoffs.of(catalog, time))


async def clean_up(warehouses: Warehouses, versions: Versions, as_of: datetime | None) -> list[str]:
    """Everywhere. A sentence for each thing that has gone, or has to stay."""
    ledger, (_, catalog) = warehouses.home, await versions.latest()

    async def at(database: Database) -> list[str]:
        find = partial(retention.overdue, database, catalog, await upkeep.activity(ledger, as_of))
        due, _ = await find()
        await keep_up(ledger, database, versions, as_of=as_of)
        left, _ = await find()
        return [
            *overdue.of_undo_data("Deleted", [name for name in due if name not in left]),
            *overdue.of_undo_data("Could not yet delete", left),
        ]

    notes = await overdue.in_each_database(warehouses, at)
    return [*notes, *overdue.of_history("Deleted", await prune_history(ledger, versions, as_of))]


async def forget_earlier_files(
    session: Session, export: int, activity: Activity, folder_of: FolderOf
) -> None:
    """Raises if they are out of this machine's reach."""
    after, up_to, undone, _ = await retention.move_horizons(session, export, activity)
    for step, file in await datasets.exported_files(session, export, after, up_to, undone):
        folder = await folder_of(file.project_id, step)
        require_folder(folder, file.path)
        await FileSwap(folder, file.path, step).forget_earlier()


async def folder_of_export(
    ledger: Database, versions: Versions, latest: Catalog, project_id: str, step: int
) -> Path:
    """Where the project is now, or was if it has been retired."""
    catalog = latest
    if latest.name_of(project_id) not in latest.projects:
        catalog = await versions.catalog((await rollbacks.origins(ledger, [step]))[step].version_id)
    return project_folder(catalog.projects[catalog.name_of(project_id)].folder)
