"""`load: new`. A row is tagged with the load that last wrote it, which tells the new ones."""

from rerail.workers.incremental.progress import Progress
from rerail.workers.incremental.scope import Scope
from rerail.workers.inputs import all_rows
from rerail.workers.tables.naming import LOAD


async def scope(progress: Progress) -> Scope:
    selects = {
        name: f"{all_rows(dataset)} where {LOAD} > {progress.position(name)}"
        for name, dataset in progress.loaded_as("new").items()
    }
    for name in selects.keys() & progress.moved.keys():
        # It may have moved by deletes alone, and an aggregate of no rows would still add one.
        if await progress.session.execute(f"select from ({selects[name]} limit 1) first"):
            return Scope(selects, rereads=any(map(progress.may_repeat_rows, selects)))
    return Scope(selects, is_idle=True)
