"""Sends the notices that are due, and tries again those that do not arrive."""

import asyncio
import logging
from datetime import timedelta

from rerail.ledger import problems
from rerail.notifications import notify
from rerail.postgres import Database
from rerail.schemas.errors import StepError
from rerail.schemas.notices import Message

log = logging.getLogger("rerail.coordinator")

_ATTEMPTS = 66  # over about an hour
_LONGEST_PAUSE_SECONDS = 60  # later notices to the same URL wait behind it


async def deliver_notices(database: Database) -> None:
    while notices := await problems.take_notices(database):
        await asyncio.gather(*(_deliver(database, notice) for notice in notices))


async def _deliver(database: Database, notice: problems.Notice) -> None:
    try:
        await notify(notice.url, Message(notice.title, notice.body, notice.severity, notice.key))
    except StepError as error:
        log.warning(
            "Cannot report that %s: %s", notice.title, error, extra={"execution": notice.execution}
        )
        pause = timedelta(seconds=min(2 ** (notice.attempts - 1), _LONGEST_PAUSE_SECONDS))
        again_in = pause if notice.attempts < _ATTEMPTS else None
        await problems.settle_notice(database, notice.id, again_in, str(error))
    else:
        await problems.settle_notice(database, notice.id, None, None)
