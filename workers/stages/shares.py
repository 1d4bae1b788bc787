"""Which rows of a store are an analysis's to replace."""

from rerail.ledger import datasets, runs
from rerail.schemas.history import Dataset
from rerail.workers.tables.naming import LOAD, heap_name, tagged
from rerail.workers.transaction import Transaction


async def own_loads(within: Transaction, store: Dataset, notes: list[str]) -> list[int] | None:
    """The tags of those rows; None if all are."""
    attempt, session = within.attempt, within.session
    catalog, claim = attempt.catalog, attempt.claim
    if not (store.name in catalog.stores and store.built):
        return None
    if store.kind == "virtual":  # each analysis writes it once
        return []
    writers = catalog.writers[store.name]
    share = await datasets.share(session, store, claim.recorded_as, writers)
    if store.name in attempt.stage_work.sweeps:
        if share.orphaned and claim.id:  # not for a verification
            await runs.start_afresh(session, store.id, but=writers)
        return share.own + share.orphaned if share.is_shared else None
    if share.orphaned:
        left = f"select {LOAD} from {heap_name(store.heap or 0)} heap"
        for (load,) in await session.select(f"{left} where {tagged(share.orphaned)} limit 1"):
            notes.append(
                f"{store.name} also has rows of {await datasets.writer(session, load)}, which no "
                f"longer writes it. To remove them: rerail rebuild {attempt.as_typed(store.name)}"
            )
    return share.own if share.is_shared else None
