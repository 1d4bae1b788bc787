"""Finds, in PostgreSQL alone, the work that a lost message or a dead worker has left behind."""

import logging
from contextlib import suppress
from datetime import timedelta

from rerail.broker import Broker
from rerail.ledger import executions, steps
from rerail.ledger.warehouses import Warehouses
from rerail.postgres import Database
from rerail.schemas.destinations import HOME
from rerail.schemas.errors import RerailError
from rerail.schemas.messages import step_queue
from rerail.storage import runs

log = logging.getLogger("rerail.coordinator")

_PATIENCE = timedelta(seconds=2)


async def expire_leases(warehouses: Warehouses) -> None:
    for step in await steps.expired(warehouses.home):
        if step.child_id:
            await executions.stop(warehouses.home, [step.child_id], "timed out")
            continue
        log.warning(
            "A step has lost its worker", extra={"execution": step.execution_id, "step": step.id}
        )
        await steps.interrupt(
            warehouses.home, step.id, step.attempt, "Its worker died or stopped answering."
        )
        # The takeover does this too, but steps that wait for its locks may be filling every slot.
        with suppress(RerailError):
            site = step.placement.site if step.placement else HOME
            async with warehouses.without_waiting().at(site) as warehouse:
                await runs.end_backends(warehouse, step.id, step.attempt)


async def forget_lost_messages(database: Database, broker: Broker) -> None:
    """A step sent before all that now wait in its queue has no message any more.

    Those behind the first may be merely waiting, and sending them again would only pile up.
    """
    for queue in await steps.unclaimed_queues(database, _PATIENCE):
        await steps.forget_sending(
            database, queue, await broker.oldest(step_queue(queue)), _PATIENCE
        )
