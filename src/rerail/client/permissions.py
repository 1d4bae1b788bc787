"""What the holder of a token may ask for, and in whose name."""

from rerail.ledger import tokens
from rerail.postgres import Executor
from rerail.schemas.errors import ForbiddenError
from rerail.schemas.requests import Request
from rerail.schemas.tokens import SERVER_TOKEN, Caller


async def authorized(database: Executor, caller: Caller, request: Request) -> Request:
    """As history is to record it."""
    caller.require(request.action, f"To {request.action}")
    if request.execution:
        await require_role_behind(database, caller, request.execution)
    if caller != SERVER_TOKEN:
        return request.model_copy(update={"requester": caller.name})
    # The server's token has no name, so its holder may say who asks.
    claimed = request.requester
    if claimed and await tokens.exists(database, claimed):
        raise ForbiddenError(
            f"The requester {claimed} is the name of a token. Give another, or none."
        )
    return request


async def require_role_behind(database: Executor, caller: Caller, execution: int) -> None:
    """To undo, redo or resume an execution needs the role that could have started it."""
    for action in await tokens.actions_behind(database, execution):
        caller.require(action, f"Execution {execution} comes of a request to {action}, which")
