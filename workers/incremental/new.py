"""`load: new`. A row is tagged with the load that last wrote it, which tells the new ones."""

from rerail.storage import redo
from rerail.storage.rows import rows_after
from rerail.workers.incremental.extent import Extent, Increment, PartialInput


async def extent(increment: Increment) -> Extent:
    inputs = increment.inputs
    selects = {
        it.name: rows_after(it.dataset, it.position, await _redone(increment, it)) for it in inputs
    }
    for name in (it.name for it in inputs if it.change):
        # It may have changed by deletes alone, and an aggregate of no rows would still add one.
        if await increment.session.execute(f"select from ({selects[name]} limit 1) first"):
            return Extent(selects)
    return Extent(selects, is_empty=True)


async def _redone(increment: Increment, input_: PartialInput) -> set[int]:
    """The loads that are back. A history may have kept their rows from before the rollback."""
    if not (input_.read and input_.read.redone):
        return set()
    last = increment.survey.standing(increment.stage.name, increment.table).own
    is_kept = last and last.contract.history and last.contract.shape.strategy != "merge"
    taken = (
        await redo.taken_before(increment.session, last.id, input_.read) if last and is_kept else []
    )
    return input_.read.redone.keys() - taken
