"""Finds, in PostgreSQL alone, the work that a lost message or a dead worker has left behind."""

import logging
from datetime import timedelta

from rerail.broker import Broker
from rerail.ledger import executions, steps
from rerail.postgres import Database
from rerail.schemas.messages import step_queue

log = logging.getLogger("rerail.coordinator")

_PATIENCE = timedelta(seconds=2)


async def expire_leases(database: Database) -> None:
    for step, attempt, child in await steps.expired(database):
        if child:
            await executions.stop(database, [child], "timed out")
            continue
        log.warning("Step %d has lost its worker", step)
        await steps.interrupt(database, step, attempt, "Its worker died or stopped answering.")


async def forget_lost_messages(database: Database, broker: Broker) -> None:
    """A step published before all that now wait in its queue has no message any more.

    Those behind the first may be merely waiting, and publishing them again would only pile up.
    """
    for queue in await steps.unclaimed_queues(database, _PATIENCE):
        await steps.unpublish(database, queue, await broker.oldest(step_queue(queue)), _PATIENCE)
