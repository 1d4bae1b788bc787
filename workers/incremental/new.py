"""`load: new`. A row is tagged with the load that last wrote it, which tells the new ones."""

from rerail.storage.naming import LOAD
from rerail.workers.incremental.scope import Increment, Scope
from rerail.workers.inputs import all_rows


async def scope(increment: Increment) -> Scope:
    inputs = increment.inputs
    selects = {it.name: f"{all_rows(it.dataset)} where {LOAD} > {it.position}" for it in inputs}
    for name in (it.name for it in inputs if it.change):
        # It may have changed by deletes alone, and an aggregate of no rows would still add one.
        if await increment.session.execute(f"select from ({selects[name]} limit 1) first"):
            return Scope(selects)
    return Scope(selects, is_empty=True)
