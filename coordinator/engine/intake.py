"""Takes in the requests that any dramatiq producer may send."""

from collections.abc import Mapping
from typing import Any

import asyncpg

from rerail.ledger import requests
from rerail.postgres import Executor
from rerail.schemas.errors import UsageError
from rerail.schemas.messages import BadMessageError
from rerail.schemas.requests import Request


async def accept(database: Executor, arguments: Mapping[str, Any], message_id: str) -> int:
    """The id of its execution."""
    options = {"requester": "queue", **arguments, "origin": None}
    options["idempotency_key"] = options.get("idempotency_key") or message_id
    try:
        request = Request.of(options.pop("action", None), options.pop("target", None), options)
    except UsageError as error:
        raise BadMessageError(str(error)) from None
    try:
        return await requests.submit(database, request, delivery=message_id)
    except (asyncpg.DataError, asyncpg.ProgramLimitExceededError, ValueError):
        raise BadMessageError("It has a name or a value that PostgreSQL cannot hold.") from None
