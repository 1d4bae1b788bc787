"""Which rows of a store are an analysis's to replace."""

from collections.abc import Sequence
from typing import NamedTuple

from rerail.ledger import datasets
from rerail.schemas.history import Dataset
from rerail.workers.tables.naming import LOAD, heap_name, tagged
from rerail.workers.transaction import Transaction


class Share(NamedTuple):
    """By the rows' tags."""

    own: list[int] | None = None  # None if all are
    swept: Sequence[int] = ()  # of stages that no longer write it, and to be removed
    note: str | None = None


async def share_of(within: Transaction, store: Dataset) -> Share:
    attempt, session, catalog = within.attempt, within.session, within.attempt.catalog
    if not (store.name in catalog.stores and store.built):
        return Share()
    if store.kind == "virtual":  # each analysis writes it once
        return Share(own=[])
    mine = [attempt.claim.recorded_as]
    if catalog.stores[store.name].table_strategy not in ("append", "merge"):
        mine.append(store.name)  # it was a source or a query, whose rows are overwritten too
    owners = await datasets.owners(session, store.id, mine, catalog.writers[store.name])
    own = owners.own if owners.is_shared else None
    if store.name in attempt.stage_work.sweeps or not owners.orphaned:
        return Share(own, swept=owners.orphaned)
    left = f"select {LOAD} from {heap_name(store.heap or 0)} heap"
    for (load,) in await session.select(f"{left} where {tagged(owners.orphaned)} limit 1"):
        return Share(
            own,
            note=f"{store.name} also has rows of {await datasets.writer(session, load)}, which no "
            f"longer writes it. To remove them: rerail rebuild {attempt.as_typed(store.name)}",
        )
    return Share(own)
