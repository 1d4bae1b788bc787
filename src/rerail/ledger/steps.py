"""Steps. Each change of state is one conditional write."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from datetime import datetime, timedelta
from typing import Literal, NamedTuple

from rerail.postgres import Executor, Session
from rerail.queries import Queries
from rerail.schemas.base import Model
from rerail.schemas.dbt_tests import DbtTestResult
from rerail.schemas.destinations import Placement
from rerail.schemas.executions import ExecutionStatus, StepResult
from rerail.schemas.jobs import Graph, Job
from rerail.schemas.steps import Claim, StepState

_sql = Queries("ledger", "steps")

LEASE = timedelta(seconds=10)
MAX_INTERRUPTIONS = 6


class Ready(NamedTuple):
    id: int
    queue: str
    kind: str
    sent_at: datetime


class Progress(NamedTuple):
    status: ExecutionStatus
    root: int
    ready: list[Ready]
    frees_a_pool: bool
    has_backlog: bool  # its tree has ready steps that have not been sent
    has_triggers: bool
    may_skip: bool  # a step that is now ready follows one that changed nothing
    needs_review: bool  # a step ended badly, or none is left


class Skippable(NamedTuple):
    id: int
    key: str
    dependants: list[str]
    waiting_for: int
    stage: str
    version_id: int
    params: dict[str, str]
    changeset: str | None


class Expired(Model):
    id: int
    attempt: int
    execution_id: int
    child_id: int | None  # for such a step, it is its time-out that has passed
    placement: Placement | None


async def begin(database: Executor, job: Job, graph: Graph, first_position: int = 0) -> list[Ready]:
    """The step to send, if it starts with just one. More than that have to ask for room."""
    dependants = defaultdict(list)
    for step in graph.steps:
        for key in step.waits_for:
            dependants[key].append(step.key)
    rows = [
        dict(
            step,
            position=position,
            dependants=dependants[step.key],
            waiting_for=len(step.waits_for),
            has_sequel=step.key in graph.with_sequels,
        )
        for position, step in enumerate(graph.steps)
    ]
    found = (job.id, job.resumes, job.created_at)
    plan = (graph.target, graph.notes, graph.undoes, graph.halts_on_failure, graph.defaults)
    first = [step for step in graph.steps if not step.waits_for]
    is_new_root = job.id == job.root_id and not job.resumes
    has_room = is_new_root and len(first) == 1 and not first[0].pools
    added = await database.fetch(
        _sql.begin, *found, rows, first_position, *plan, has_room, job.version_id
    )
    return [Ready(*step) for step in added if has_room and step["sent_at"]]


async def reopen(session: Session, execution: int, graph: Graph) -> int:
    """Before a resume. The first position that is free for the steps of its new plan."""
    await session.fetch(_sql.unlink, execution)
    return int(await session.fetchval(_sql.reopen, execution, [step.key for step in graph.steps]))


async def pass_on(
    database: Executor, execution: int, also: Collection[int] = ()
) -> Progress | None:
    row = await database.fetchrow(_sql.pass_on, execution, also)
    if row is None:
        return None
    status, root, ready, *news = row
    return Progress(status, root, [Ready(*step) for step in ready], *news)


async def skippable(session: Session, execution: int, limit: int) -> list[Skippable]:
    """In dependency order."""
    return [Skippable(*row) for row in await session.fetch(_sql.skippable, execution, limit)]


async def settle_skips(
    session: Session, results: Mapping[int, StepResult], told: Collection[int], due: Collection[int]
) -> None:
    await session.fetch(_sql.settle_skips, results, due, told)


async def states(database: Executor, execution: int) -> list[StepState]:
    return [StepState(*row) for row in await database.fetch(_sql.states, execution)]


async def dbt_tests(database: Executor, execution: int) -> list[DbtTestResult]:
    return [DbtTestResult(**test) for (test,) in await database.fetch(_sql.dbt_tests, execution)]


async def skip(database: Executor, steps: Collection[int]) -> None:
    await database.fetch(_sql.skip, steps)


async def halt(
    database: Executor,
    execution: int,
    unstarted: Literal["skipped", "cancelled"],
    *,
    may_publish: bool,
) -> list[int]:
    """Stop all of an execution's steps. The children that are running."""
    running = await database.fetch(_sql.halt, execution, unstarted, may_publish)
    return [child for (child,) in running if child]


async def take_unsent(
    database: Executor, root: int | None, slots: Mapping[str, int]
) -> list[Ready]:
    """Of one tree, or of all."""
    rows = await database.fetch(_sql.take_unsent, root or 0, root or 2**63 - 1, slots)
    return sorted(Ready(*row[:4]) for row in rows)


async def unclaimed_queues(database: Executor, patience: timedelta) -> list[str]:
    return [row["queue"] for row in await database.fetch(_sql.unclaimed_queues, patience)]


async def forget_sending(
    database: Executor, queue: str, before: datetime | None, patience: timedelta
) -> None:
    await database.fetch(_sql.forget_sending, queue, before, patience)


async def claim(database: Executor, step: int) -> Claim | None:
    found = await database.fetchval(_sql.claim, step, LEASE)
    return Claim.model_validate_json(found) if found else None


async def renew(
    database: Executor, attempts: Collection[tuple[int, int]]
) -> dict[tuple[int, int], bool]:
    """Of the attempts that still hold their step: whether each has been asked to stop."""
    rows = await database.fetch(_sql.renew, *zip(*attempts, strict=True), LEASE)
    return {(row["id"], row["attempt"]): row["stop"] is not None for row in rows}


async def finish(
    database: Executor,
    claim: Claim,
    status: Literal["succeeded", "failed", "skipped", "cancelled"],
    result: StepResult | None = None,
    error: str | None = None,
    *,
    findings: StepResult | None = None,
    goes_on: bool = False,
    may_be_lost: bool = False,
) -> Claim | None:
    """If the worker `goes_on`, its claim of the next step, should there be one.

    `findings` are the samples and tests of a step that has committed nothing. A commit record
    `may_be_lost` if it did not wait for the disk.
    """
    has_effect = status != "skipped" and result is not None and claim.can_be_undone
    samples = found_in.samples if (found_in := result or findings) else ()
    shown = ([*samples] or None, [*(findings.tests if findings else ())] or None)
    report = (claim.id, claim.attempt, status, result, error, has_effect, *shown, may_be_lost)
    # A step that publishes is the last of its changeset, so there is seldom another to look for.
    if not (goes_on and (claim.has_sequel or not claim.publishes)):
        await database.fetch(_sql.finish, *report)
        return None
    execution = claim.execution_id if claim.has_sequel else None
    found = await database.fetchval(_sql.go_on, *report, LEASE, execution)
    return Claim.model_validate_json(found) if found else None


async def note_effect(database: Executor, step: int) -> None:
    await database.fetch(_sql.note_effect, step)


async def retry(database: Executor, claim: Claim, error: str) -> None:
    """Hand back a step that is known to have failed, to be tried again after a pause."""
    await database.fetch(_sql.retry, claim.id, claim.attempt, error)


async def postpone(database: Executor, claim: Claim, why: str) -> None:
    """Hand back a step that has to wait for readers, so that it holds no worker meanwhile."""
    await database.fetch(_sql.postpone, claim.id, claim.attempt, why)


async def await_destination(database: Executor, claim: Claim, why: str) -> None:
    """Hand back a step that could not begin. That counts as no interruption."""
    await database.fetch(_sql.await_destination, claim.id, claim.attempt, why, claim.follows_doubt)


async def end_waiting(database: Executor, claim: Claim) -> None:
    await database.fetch(_sql.end_waiting, claim.id, claim.attempt)


async def interrupt(
    database: Executor, step: int, attempt: int, error: str, pause: timedelta = timedelta()
) -> None:
    """Hand a step back with its outcome unknown. After too many times, it is only settled."""
    await database.fetch(_sql.interrupt, step, attempt, error, pause, MAX_INTERRUPTIONS)


async def expired(database: Executor) -> list[Expired]:
    return [Expired(**row) for row in await database.fetch(_sql.expired)]


async def open_queues(database: Executor) -> dict[str, int]:
    """Those that unfinished steps need, with how many are ready in each."""
    return {row[0]: row[1] for row in await database.fetch(_sql.open_queues)}
