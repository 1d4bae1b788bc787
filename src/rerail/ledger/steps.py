"""Steps. Each change of state is one conditional write."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from datetime import datetime, timedelta
from typing import Literal, NamedTuple

from rerail.ledger.queries import Queries
from rerail.postgres import Executor
from rerail.schemas.executions import ExecutionStatus, Step, StepResult
from rerail.schemas.steps import Claim, PlannedStep, StepState

_sql = Queries("steps")

LEASE = timedelta(seconds=10)
MAX_INTERRUPTIONS = 6


class Ready(NamedTuple):
    id: int
    queue: str
    kind: str
    published_at: datetime


class Progress(NamedTuple):
    status: ExecutionStatus
    ready: list[Ready]
    needs_review: bool  # a step ended badly, or none is left


class Origin(NamedTuple):
    id: int
    execution_id: int
    stage: str | None
    version_id: int
    queue: str
    touches: list[str]


async def add(database: Executor, execution: int, steps: Sequence[PlannedStep]) -> None:
    dependants = defaultdict(list)
    for step in steps:
        for key in step.after:
            dependants[key].append(step.key)
    rows = [
        dict(step, position=position, dependants=dependants[step.key], waiting_for=len(step.after))
        for position, step in enumerate(steps)
    ]
    await database.fetch(_sql.add, execution, rows)


async def pass_on(
    database: Executor, execution: int, also: Collection[int] = ()
) -> Progress | None:
    row = await database.fetchrow(_sql.pass_on, execution, also)
    if row is None:
        return None
    return Progress(row["status"], [Ready(*step) for step in row["ready"]], row["needs_review"])


async def states(database: Executor, execution: int) -> list[StepState]:
    return [StepState(**row) for row in await database.fetch(_sql.states, execution)]


async def skip(database: Executor, steps: Collection[int]) -> None:
    await database.fetch(_sql.skip, steps)


async def take_unpublished(database: Executor, execution: int | None = None) -> list[Ready]:
    return sorted(Ready(*row) for row in await database.fetch(_sql.take_unpublished, execution))


async def unclaimed_queues(database: Executor, patience: timedelta) -> list[str]:
    return [row["queue"] for row in await database.fetch(_sql.unclaimed_queues, patience)]


async def unpublish(
    database: Executor, queue: str, before: datetime | None, patience: timedelta
) -> None:
    await database.fetch(_sql.unpublish, queue, before, patience)


async def claim(database: Executor, step: int) -> Claim | None:
    row = await database.fetchrow(_sql.claim, step, LEASE)
    return Claim(**row) if row else None


async def renew(
    database: Executor, attempts: Collection[tuple[int, int]]
) -> dict[tuple[int, int], bool]:
    """Of the attempts that still hold their step: whether each has been asked to stop."""
    rows = await database.fetch(_sql.renew, *zip(*attempts, strict=True), LEASE)
    return {(row["id"], row["attempt"]): row["stop"] is not None for row in rows}


async def finish(
    database: Executor,
    claim: Claim,
    status: Literal["succeeded", "failed", "cancelled"],
    result: StepResult | None = None,
    error: str | None = None,
) -> None:
    await database.fetch(_sql.finish, claim.id, claim.attempt, status, result, error)


async def interrupt(
    database: Executor, step: int, attempt: int, error: str, pause: timedelta = timedelta()
) -> None:
    """Hand a step back with its outcome unknown. After too many times, it is only settled."""
    await database.fetch(_sql.interrupt, step, attempt, error, pause, MAX_INTERRUPTIONS)


async def expired(database: Executor) -> list[tuple[int, int]]:
    return [(row["id"], row["attempt"]) for row in await database.fetch(_sql.expired)]


async def origins(database: Executor, steps: Collection[int]) -> dict[int, Origin]:
    return {row["id"]: Origin(*row) for row in await database.fetch(_sql.origins, steps)}


async def public(database: Executor, execution: int) -> tuple[Step, ...]:
    rows = [dict(row) for row in await database.fetch(_sql.public, execution)]
    return tuple(Step(**(row.pop("result") or {}), **row) for row in rows)


async def open_queues(database: Executor) -> set[str]:
    return {queue for (queue,) in await database.fetch(_sql.open_queues)}
