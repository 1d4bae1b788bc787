"""Executions: each change of their state."""

from collections.abc import Collection
from datetime import datetime, timedelta

from rerail.ledger import listing, rollbacks, schedules, steps
from rerail.postgres import Database, Executor
from rerail.queries import Queries
from rerail.schemas.jobs import Graph, Job, Stop, Verdict
from rerail.schemas.requests import Request

_sql = Queries("ledger", "executions")


async def job(database: Executor, execution: int) -> Job:
    return Job(**await listing.look_up(database, _sql.get, execution))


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
    """Whether another waits for its turns; None if it is no longer as `job` found it."""
    found = (job.id, job.status, job.stop, job.resumes)
    released: bool | None = await database.fetchval(
        _sql.end, *found, *verdict, target, is_to_be_told, job.created_at
    )
    return released


async def note_takeover(
    database: Executor, by: int, executions: Collection[int], notes: Collection[str]
) -> None:
    await database.fetch(_sql.note_takeover, by, list(executions), notes)


async def release_parents(database: Executor, children: Collection[int]) -> None:
    """Those that were held only for these, which hold nothing any more."""
    while await database.fetch(_sql.release_parents, [*children]):
        pass  # each round frees one level of ancestors


async def note_discarded(database: Executor, steps: Collection[int]) -> None:
    await database.fetch(_sql.note_discarded, steps)


async def forget_takeover(database: Executor, backfill: int) -> None:
    """A resume then does again what was discarded of its last batch, and not what was kept."""
    await database.fetch(_sql.forget_takeover, backfill)


async def held(database: Executor, limit: int, branch: str | None = None) -> list[int]:
    """The newest roots that have ended with work that is not published."""
    return [execution for (execution,) in await database.fetch(_sql.held, limit, branch)]


async def held_steps(database: Executor, root: int) -> list[int]:
    return [step for (step,) in await database.fetch(_sql.held_steps, root)]


async def note_published(database: Executor, by: int, root: int) -> None:
    await database.fetch(_sql.note_published, by, root)


async def unfinished_rollbacks(database: Executor, roots: Collection[int]) -> list[int]:
    return [id_ for (id_,) in await database.fetch(_sql.unfinished_rollbacks, roots)]


async def note_waiting(database: Executor, execution: int, why: str | None) -> timedelta:
    """For a destination, before it can be planned. How long it has waited."""
    return await database.fetchval(_sql.note_waiting, execution, why) or timedelta()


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
        version, child, params, earlier = taken
        if child is None or not await requeue(session, child, version, params):
            child = await session.fetchval(_sql.add_child, step)
            if earlier:
                await rollbacks.note_replaced(session, earlier)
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


async def needing_attention(database: Executor) -> list[int]:
    return [row["id"] for row in await database.fetch(_sql.needing_attention)]


async def active_ids(database: Executor) -> tuple[datetime, list[int]]:
    """The database's time, and the executions that had not ended by then."""
    (row,) = await database.fetch(_sql.active)
    return row["as_of"], row["ids"]


async def created_at(database: Executor, execution: int) -> datetime | None:
    moment: datetime | None = await database.fetchval(_sql.created_at, execution)
    return moment
