"""Recording what is asked for. It is durable from then on."""

from rerail.ledger import erasure_keys
from rerail.postgres import Executor
from rerail.queries import Queries
from rerail.schemas.requests import Request

_sql = Queries("ledger", "executions")


async def submit(database: Executor, request: Request, delivery: str | None = None) -> int:
    """Record a request, once for each idempotency key. `delivery` is its message's id."""
    request = await erasure_keys.with_digests(database, request)
    key = request.idempotency_key
    head = (request.action, request.target, request.model_dump(exclude_defaults=True))
    execution: int | None = await database.fetchval(
        _sql.submit, *head, key, request.params, request.origin
    )
    if execution is not None:
        return execution
    (first,) = await database.fetch(_sql.by_key, key)
    if first["request"] and request.asks_the_same_as(Request(**first["request"])):
        return int(first["id"])
    reason = f"Execution {first['id']} used this idempotency key for another request."
    return int(
        await database.fetchval(
            _sql.record_rejected, *head, delivery and f"message {delivery}", reason
        )
    )


async def record_bad_message(database: Executor, identity: str, reason: str) -> None:
    reason = reason.replace("\0", "").encode(errors="replace").decode()  # it may quote the message
    await database.fetch(_sql.record_rejected, "unknown", None, None, f"message {identity}", reason)
