"""Takes in the requests that any dramatiq producer may send."""

from rerail.broker import Envelope
from rerail.ledger import requests
from rerail.postgres import Executor
from rerail.schemas.errors import UsageError
from rerail.schemas.messages import SUBMIT_ACTOR, BadMessageError
from rerail.schemas.requests import Request


async def accept(database: Executor, envelope: Envelope) -> int:
    """The id of its execution."""
    if envelope.actor_name != SUBMIT_ACTOR or envelope.args:
        raise BadMessageError(
            f"Requests go to the actor {SUBMIT_ACTOR}, with keyword arguments only."
        )
    options = {"requester": "queue", **envelope.kwargs, "origin": None}
    options["idempotency_key"] = options.get("idempotency_key") or envelope.message_id
    try:
        request = Request.of(options.pop("action", None), options.pop("target", None), options)
    except UsageError as error:
        raise BadMessageError(str(error)) from None
    return await requests.submit(database, request, delivery=envelope.message_id)
