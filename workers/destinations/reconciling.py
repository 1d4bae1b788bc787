"""`rerail reconcile`."""

from rerail.ledger import migrate
from rerail.schemas.executions import StepResult
from rerail.storage import timelines
from rerail.words import count
from rerail.workers.runtime.context import Attempt


async def reconcile(attempt: Attempt) -> StepResult:
    claim = attempt.claim
    assert claim.placement is not None
    site = claim.placement.site
    async with attempt.warehouses.at(site) as warehouse:
        await migrate.prepare_warehouse(warehouse, claim.installation)
        adopted = await timelines.reconcile(attempt.database, warehouse, claim)
    notes = [f"The next run goes on from the tables of {site.label} as they stand."]
    if adopted:
        notes.append(
            f"They keep the changes of {count(adopted, 'step')} that Rerail's "
            "database has no record of. Those cannot be rolled back."
        )
    return StepResult(notes=notes)
