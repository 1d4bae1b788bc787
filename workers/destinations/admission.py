"""What has to be true of a destination before a step touches it."""

from datetime import timedelta

from rerail.ledger import steps
from rerail.schemas import outages
from rerail.schemas.destinations import HOME
from rerail.schemas.steps import Claim
from rerail.storage import timelines
from rerail.workers.runtime.context import Attempt


async def admit(attempt: Attempt) -> None:
    """It answers, and has what the ledger expects. Any outage may have ended in a restore."""
    claim = attempt.claim
    for site in claim.needed_sites:
        await attempt.warehouses.answer(site)
    if claim.placement and claim.site != HOME:
        await timelines.check_for_step(attempt.database, attempt.warehouse, claim, claim.placement)
    if claim.waited is not None:
        await steps.end_waiting(attempt.database, claim)


def may_wait(claim: Claim) -> bool:
    patience = outages.PATIENCE
    if claim.stop == "cancelled":
        patience = outages.AFTER_A_CANCEL * claim.follows_doubt
    return (claim.waited or timedelta()) < patience
