"""What the ledger knows about undoing: which executions there are to undo, and how far it came."""

from collections.abc import Collection
from datetime import datetime
from typing import NamedTuple

from rerail.postgres import Executor, Record
from rerail.queries import Queries
from rerail.schemas.base import Model
from rerail.schemas.destinations import Placement
from rerail.schemas.executions import StepResult
from rerail.schemas.jobs import Job
from rerail.schemas.steps import Origin

_sql = Queries("ledger", "rollbacks")


class Member(Model):
    id: int
    parent_id: int | None
    target_id: str | None  # None if it was rejected before it had one
    placement: Placement | None
    is_own: bool  # not within a child process
    is_compensable: bool  # not within a task that has `compensate: false`
    stands: bool  # some step of its own is still to be undone
    may_have_written: bool  # to its destination


class Removal(NamedTuple):
    """Of rows from a table, by a retract or an erase."""

    execution: int
    action: str
    table_id: str
    first_load: int  # that may have brought them


class Compensation(NamedTuple):
    id: int
    stage: str | None
    task: str | None
    status: str
    is_settled: bool  # it succeeded, or was mended by hand
    undoes: int  # or redoes
    recomputes: list[int]  # the ids of datasets


async def last_to_undo(database: Executor, target_id: str, *, children: bool) -> int | None:
    execution: int | None = await database.fetchval(_sql.last_to_undo, target_id, children)
    return execution


async def ended_after(database: Executor, target_id: str, time: datetime) -> list[int]:
    return [execution for (execution,) in await database.fetch(_sql.ended_after, target_id, time)]


async def first_end_from(database: Executor, target_id: str, time: datetime) -> datetime:
    """Of its executions, as `ended_after` has it. That time itself if none has ended since."""
    end: datetime = await database.fetchval(_sql.first_end_from, target_id, time)
    return end


async def last_with_changes(database: Executor, target_id: str) -> int | None:
    execution: int | None = await database.fetchval(_sql.last_with_changes, target_id)
    return execution


async def within_process(
    database: Executor, track_id: str, after: datetime | None, last: int | None
) -> Record | None:
    return await database.fetchrow(_sql.within_process, track_id, after, last)


async def family(database: Executor, executions: Collection[int]) -> list[Member]:
    return [Member(**row) for row in await database.fetch(_sql.family, executions)]


async def origins(database: Executor, steps: Collection[int]) -> dict[int, Origin]:
    return {row["id"]: Origin(**row) for row in await database.fetch(_sql.origins, steps)}


async def standing_steps(database: Executor, executions: Collection[int]) -> list[int]:
    """Those that ran a stage."""
    return [step for (step,) in await database.fetch(_sql.standing_steps, executions)]


async def compensations(database: Executor, rollback: int) -> list[Compensation]:
    return [Compensation(*row) for row in await database.fetch(_sql.compensations, rollback)]


async def removals(database: Executor, since: datetime) -> list[Removal]:
    return [Removal(*row) for row in await database.fetch(_sql.removals, since)]


async def stand_ins(database: Executor, executions: Collection[int]) -> list[int]:
    """The steps of redos that have taken the place of theirs, after an erase."""
    return [step for (step,) in await database.fetch(_sql.stand_ins, [*executions])]


async def mend_by_hand(database: Executor, step: int, note: str, *, is_undone: bool) -> None:
    await database.fetch(_sql.mend_by_hand, step, StepResult(notes=(note,)), is_undone)


async def note_outcome(database: Executor, job: Job, *, succeeded: bool) -> None:
    """What a rollback or a redo has made of other executions."""
    await database.fetch(_sql.note_undone, job.undoes, not job.compensates, job.action == "redo")
    if succeeded and job.request and job.request.execution:
        await database.fetch(_sql.note_reversed, job.request.execution)


async def note_replaced(database: Executor, child: int) -> None:
    """Another has been started in its place, so its undo no longer counts for its ancestors."""
    await database.fetch(_sql.note_undone, [child], False, False)


async def has_been_undone(database: Executor, root: int) -> bool:
    return bool(await database.fetchval(_sql.has_been_undone, root))


async def failed_compensation(database: Executor, root: int) -> int | None:
    """Of an execution or of one of its descendants."""
    execution: int | None = await database.fetchval(_sql.failed_compensation, root)
    return execution


async def first_step_since(database: Executor, version: int) -> int | None:
    """Of production's rollbacks that began under this version of the definitions or a later one."""
    step: int | None = await database.fetchval(_sql.first_step_since, version)
    return step
