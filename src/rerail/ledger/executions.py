"""Executions: recording a request, and each change of its state."""

from collections.abc import Collection
from datetime import datetime

from rerail.ledger import schedules, steps
from rerail.ledger.queries import Queries
from rerail.postgres import Database, Executor
from rerail.schemas.errors import NotFoundError
from rerail.schemas.executions import Execution, ExecutionStatus
from rerail.schemas.jobs import Graph, Job, Stop, Verdict
from rerail.schemas.requests import Request

_sql = Queries("executions")
_MAX_ID = 2**63 - 1


async def submit(database: Executor, request: Request, delivery: str | None = None) -> int:
    """Record a request, once for each idempotency key. `delivery` is its message's id."""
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


async def job(database: Executor, execution: int) -> Job:
    row = await database.fetchrow(_sql.get, _in_range(execution))
    if row is None:
        raise _unknown(execution)
    return Job(**row)


async def begin(database: Database, job: Job, graph: Graph) -> list[steps.Ready]:
    if not (job.resumes or graph.pauses):  # the usual case takes one round trip
        return await steps.begin(database, job, graph)
    async with database.transaction(on_users_tables=False) as session:
        if not await session.fetchval(_sql.lock_queued, job.id, job.resumes, job.created_at):
            return []
        ready = await steps.begin(session, job, graph, await steps.reopen(session, job.id, graph))
        if graph.pauses:
            await schedules.pause(session, graph.pauses)
        return ready


async def end(
    database: Executor, job: Job, verdict: Verdict, target: str | None, *, is_to_be_told: bool
) -> bool | None:
    """Whether that released a reservation; None if it is no longer as `job` found it."""
    found = (job.id, job.status, job.stop, job.resumes)
    released: bool | None = await database.fetchval(
        _sql.end, *found, *verdict, target, is_to_be_told, job.created_at
    )
    return released


async def stop(database: Executor, executions: Collection[int], why: Stop) -> list[int]:
    """Those that had not ended or been told before. Automatic compensations cannot be stopped."""
    return [execution for (execution,) in await database.fetch(_sql.stop, executions, why)]


async def requeue(
    database: Executor,
    execution: int,
    version: int | None = None,
    params: dict[str, str] | None = None,
) -> bool:
    """Have it planned again, by default with the latest definitions."""
    return bool(await database.fetchval(_sql.requeue, execution, version, params))


async def start_child(database: Database, step: int) -> int | None:
    """A child that failed before goes on from there, unless it has undone itself."""
    opening = "begin; set local synchronous_commit = off"  # as in steps.pass_on
    async with database.transaction(opening, on_users_tables=False) as session:
        taken = await session.fetchrow(_sql.take_child_step, step)
        if taken is None:
            return None
        version, child, params = taken
        if child is None or not await requeue(session, child, version, params):
            child = await session.fetchval(_sql.add_child, step)
        return int(child)


async def add_compensation(database: Executor, execution: int) -> int | None:
    request = Request(action="rollback", execution=execution, children=True, requester="failure")
    stored = request.model_dump(exclude_defaults=True)
    added: int | None = await database.fetchval(_sql.add_compensation, execution, stored)
    return added


async def compensation(database: Executor, execution: int) -> Job | None:
    found = await database.fetchval(_sql.compensation, execution)
    return await job(database, found) if found else None


async def fire_triggers(database: Executor, execution: int) -> list[int]:
    return [started for (started,) in await database.fetch(_sql.fire_triggers, execution)]


async def started_by(database: Executor, execution: int) -> list[int]:
    return [started for (started,) in await database.fetch(_sql.started_by, execution)]


async def needing_attention(database: Executor) -> list[int]:
    return [row["id"] for row in await database.fetch(_sql.needing_attention)]


async def active_ids(database: Executor) -> tuple[datetime, list[int]]:
    """The database's time, and the executions that had not ended by then."""
    (row,) = await database.fetch(_sql.active)
    return row["as_of"], row["ids"]


async def show(database: Executor, execution: int) -> Execution:
    for found in await public(database, [_in_range(execution)], with_steps=True):
        return found
    raise _unknown(execution)


async def tree(database: Executor, execution: int) -> list[Execution]:
    """It, its descendants and their compensations."""
    ids = [id_ for (id_,) in await database.fetch(_sql.tree, _in_range(execution))]
    if found := await public(database, ids, with_steps=True):
        return found
    raise _unknown(execution)


async def history(
    database: Executor,
    of: tuple[str, Collection[str]] | None,
    since: datetime | None,
    status: ExecutionStatus | None,
    limit: int,
    *,
    action: str | None = None,
    before: int | None = None,
    roots_only: bool = False,
) -> list[Execution]:
    """`of` is a name, and the stages that it stands for."""
    below = _MAX_ID if before is None else max(0, min(before, _MAX_ID))
    filters = (since, status, limit, action, below, roots_only)
    rows = await database.fetch(_sql.list_of if of else _sql.list_all, *filters, *of or ())
    return await public(database, [id_ for (id_,) in rows])


async def public(
    database: Executor, executions: Collection[int], *, with_steps: bool = False
) -> list[Execution]:
    """Newest first."""
    # In this order: an execution that has ended is never shown with steps that have not.
    rows = await database.fetch(_sql.public, executions)
    their_steps = await steps.public(database, executions) if with_steps else {}
    return [
        Execution(
            **{name: value for name, value in row.items() if name in Execution.model_fields},
            steps=their_steps.get(row["id"], ()),
        )
        for row in rows
    ]


def _in_range(execution: int) -> int:
    if not 0 < execution <= _MAX_ID:
        raise _unknown(execution)
    return execution


def _unknown(execution: int) -> NotFoundError:
    return NotFoundError(f"There is no execution {execution}. `rerail history` lists them.")
