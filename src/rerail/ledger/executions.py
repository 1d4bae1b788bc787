"""Executions: recording a request, and each change of its state."""

from collections.abc import Collection
from datetime import datetime

from rerail.ledger import steps
from rerail.ledger.queries import Queries
from rerail.postgres import Database, Executor, Record
from rerail.schemas.errors import UsageError
from rerail.schemas.executions import Execution, ExecutionStatus
from rerail.schemas.requests import Request
from rerail.schemas.steps import Graph, Job, Verdict

_sql = Queries("executions")


async def submit(database: Executor, request: Request) -> int:
    """Record a request, once for each idempotency key."""
    key = request.idempotency_key
    head = (request.action, request.target, request.model_dump(exclude_defaults=True))
    execution: int | None = await database.fetchval(_sql.submit, *head, key, request.params)
    if execution is not None:
        return execution
    (first,) = await database.fetch(_sql.by_key, key)
    if first["request"] and request.asks_the_same_as(Request(**first["request"])):
        return int(first["id"])
    reason = f"Execution {first['id']} used this idempotency key for another request."
    return int(await database.fetchval(_sql.record_rejected, *head, None, reason))


async def job(database: Executor, execution: int) -> Job:
    return Job(**await _existing(database, execution))


async def has_ended(database: Executor, execution: int) -> bool:
    return (await _existing(database, execution))["finished_at"] is not None


async def begin(database: Database, execution: int, graph: Graph) -> None:
    async with database.transaction() as session:
        if await session.fetchval(_sql.begin, execution, graph.target, graph.notes, graph.undoes):
            await steps.add(session, execution, graph.steps)


async def end(database: Executor, job: Job, verdict: Verdict, target: str | None = None) -> bool:
    """End it, if it is still as `job` found it. Whether that released a reservation."""
    outcome = (verdict.status, verdict.error, verdict.rejection, target)
    return bool(await database.fetchval(_sql.end, job.id, job.status, *outcome))


async def note_undone(database: Executor, executions: Collection[int]) -> None:
    await database.fetch(_sql.note_undone, executions)


async def last_to_undo(database: Executor, target: str) -> Job | None:
    row = await database.fetchrow(_sql.last_to_undo, target)
    return Job(**row) if row else None


async def last_with_changes(database: Executor, target: str) -> int | None:
    execution: int | None = await database.fetchval(_sql.last_with_changes, target)
    return execution


async def needing_attention(database: Executor) -> list[int]:
    return [row["id"] for row in await database.fetch(_sql.needing_attention)]


async def active_ids(database: Executor) -> tuple[datetime, list[int]]:
    """The database's time, and the executions that had not ended by then."""
    (row,) = await database.fetch(_sql.active)
    return row["as_of"], row["ids"]


async def show(database: Executor, execution: int) -> Execution:
    # In this order: an execution that has ended is never shown with steps that have not.
    row = await _existing(database, execution)
    return _public(row).model_copy(update={"steps": await steps.public(database, execution)})


async def history(
    database: Executor,
    name: str | None,
    since: datetime | None,
    status: ExecutionStatus | None,
    limit: int,
) -> list[Execution]:
    query, of = (_sql.list_of, [name]) if name else (_sql.list_all, [])
    return [_public(row) for row in await database.fetch(query, since, status, limit, *of)]


async def active(database: Executor) -> list[Execution]:
    return [_public(row) for row in await database.fetch(_sql.list_active)]


async def _existing(database: Executor, execution: int) -> Record:
    row = await database.fetchrow(_sql.get, execution) if 0 < execution < 2**63 else None
    if row is None:
        raise UsageError(f"There is no execution {execution}. `rerail history` lists them.")
    return row


def _public(row: Record) -> Execution:
    request = row["request"] or {}
    return Execution(
        **{name: value for name, value in row.items() if name in Execution.model_fields},
        version=row["version_id"],
        requester=request.get("requester"),
        reason=request.get("reason"),
    )
