"""How far a stage's last run still counts, given what has become of its tables."""

from rerail.ledger import datasets
from rerail.schemas.history import Run
from rerail.workers.transaction import Transaction


async def last_run(within: Transaction) -> Run | None:
    last, outputs = within.opened.previous, [it for it, _ in within.opened.outputs.values()]
    if last is None or not any(dataset.built for dataset in outputs):
        return None  # its tables have been deleted, and its positions go with them
    for dataset in outputs:
        is_store = dataset.name in within.attempt.catalog.stores
        if dataset.position > last.tick and await datasets.was_of_another_kind(
            within.session, dataset, last.tick, is_store=is_store
        ):
            return last.model_copy(update={"fingerprint": None})  # it counts as redefined
    return last
