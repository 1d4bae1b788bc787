"""`load: new`. A row is tagged with the load that last wrote it, which tells the new ones."""

from rerail.storage.rows import rows_after
from rerail.workers.incremental.extent import Extent, Increment


async def extent(increment: Increment) -> Extent:
    inputs = increment.inputs
    selects = {it.name: rows_after(it.dataset, it.position) for it in inputs}
    for name in (it.name for it in inputs if it.change):
        # It may have changed by deletes alone, and an aggregate of no rows would still add one.
        if await increment.session.execute(f"select from ({selects[name]} limit 1) first"):
            return Extent(selects)
    return Extent(selects, is_empty=True)
