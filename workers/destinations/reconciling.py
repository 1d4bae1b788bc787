"""`rerail reconcile`."""

from rerail.ledger import migrate, requests
from rerail.ledger.timelines import LostErase
from rerail.schemas.destinations import Site
from rerail.schemas.executions import StepResult
from rerail.schemas.steps import Reconcile
from rerail.storage import timelines
from rerail.words import count
from rerail.workers.runtime.context import Attempt


async def reconcile(attempt: Attempt, work: Reconcile) -> StepResult:
    assert attempt.claim.placement is not None
    site = attempt.claim.placement.site
    if work.part == "accept":
        return await _accept(attempt, site)
    async with attempt.warehouses.at(site) as warehouse:
        await timelines.mark(attempt.database, warehouse, site, attempt.claim)
        if work.part == "mark an erase":
            return StepResult()
        lost = await timelines.lost_erases(attempt.database, warehouse, site)
    return StepResult(notes=[await _repeat(attempt, it) for it in lost])


async def _repeat(attempt: Attempt, erase: LostErase) -> str:
    """By its digests, since nobody may have the value any more."""
    _, catalog = await attempt.versions.latest()
    key = f"reconcile {attempt.claim.execution_id} repeats {erase.execution}"
    changes = {"target": catalog.name_of(erase.table_id), "idempotency_key": key}
    execution = await requests.submit(attempt.database, erase.request.model_copy(update=changes))
    return f"It had lost the erase {erase.execution}, which execution {execution} does again."


async def _accept(attempt: Attempt, site: Site) -> StepResult:
    claim = attempt.claim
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
