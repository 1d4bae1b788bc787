"""Commit records and fences, which stand beside the data and commit with it."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from uuid import UUID

from pydantic import JsonValue

from rerail.postgres import Executor, Query, Session
from rerail.queries import Queries
from rerail.schemas.executions import StepResult
from rerail.schemas.records import Dataset, DatasetKey, ExportedFile, Load, Positions, Run, Writer
from rerail.schemas.steps import Claim, RunStage

_sql = Queries("storage", "runs")


class FencedError(Exception):
    """A later attempt has taken the step over."""


@dataclass
class Commit:
    result: StepResult
    changed: bool = False
    state: Mapping[str, JsonValue] = field(default_factory=dict)
    datasets: Sequence[Dataset] = ()
    loads: Sequence[Load] = ()
    reads: Positions | None = None


async def save(session: Session, dataset: Dataset, *loads: Load, step: int | None = None) -> None:
    """Record a change that belongs to no run, and so cannot be undone."""
    await session.fetch(_sql.commit, {}, {dataset.id: dataset}, loads, {}, step)


async def commit(session: Executor, claim: Claim, record: Commit) -> None:
    """Write the commit record, unless this attempt has been fenced off."""
    run = identity(claim) | {
        "changed": record.changed,
        "state": record.state,
        "result": record.result,
        "changeset": claim.changeset,
        "is_held": bool(record.loads) and isinstance(claim.work, RunStage),
        "completes": bool(claim.publishes),
    }
    datasets = {dataset.id: dataset for dataset in record.datasets}
    reads = record.reads or Positions()
    if not await session.fetchval(_sql.commit, run, datasets, record.loads, reads, None):
        raise FencedError


async def hold_fence(session: Session, claim: Claim) -> None:
    """No later attempt takes the step until this transaction has ended."""
    if not await session.fetchval(_sql.hold_fence, identity(claim)):
        raise FencedError


async def record_skips(session: Session, steps: Collection[int]) -> None:
    await session.fetch(_sql.record_skips, steps)


async def begin_task(database: Executor, claim: Claim) -> bool:
    """False if this attempt has been fenced off."""
    ids = (claim.id, claim.attempt, claim.execution_id, claim.root_id)
    return bool(await database.fetchval(_sql.begin_task, *ids, claim.task, claim.token))


async def checkpoint(database: Executor, key: UUID, hook: str) -> dict[str, JsonValue]:
    return await database.fetchval(_sql.checkpoint, key, hook) or {}


async def save_state(
    database: Executor, step: int, state: Mapping[str, JsonValue], attempt: int | None
) -> bool:
    """False if the step's own `attempt`, when one is given, has been fenced off."""
    return bool(await database.fetchval(_sql.save_state, step, attempt, state))


def backend_name(step: int, attempt: int) -> str:
    return f"rerail step {step} attempt {attempt}"


async def end_backends(database: Executor, step: int, last_attempt: int) -> None:
    names = [backend_name(step, attempt) for attempt in range(1, last_attempt + 1)]
    await database.fetch(_sql.end_backends, names)


async def fence(database: Executor, claim: Claim, *, for_good: bool) -> StepResult | None:
    """Shut out earlier attempts, and `for_good` this one too. What one of them committed."""
    first_allowed = claim.attempt + for_good
    await end_backends(database, claim.id, first_allowed - 1)
    run = identity(claim) | {"fence": first_allowed}
    result = await database.fetchval(_sql.raise_fence, run, for_good)
    return None if result is None else StepResult(**result)


def identity(claim: Claim) -> dict[str, object]:
    is_stage = isinstance(work := claim.work, RunStage)
    return {
        "step_id": claim.id,
        "token": claim.token,
        "fence": claim.attempt,
        "execution_id": claim.execution_id,
        "root_id": claim.root_id,
        "stage_id": claim.stage_id if is_stage else None,
        "scope": work.scope if isinstance(work, RunStage) else "",
    }


async def mark_undone(session: Executor, step: int, by: int, serials: Mapping[int, int]) -> None:
    await session.fetch(_sql.mark_undone, step, by, list(serials), list(serials.values()))


async def standing(database: Executor, steps: Collection[int]) -> list[Run]:
    """The runs of these steps that have not been undone, newest first."""
    return [Run(**run) for (run,) in await database.fetch(_sql.standing, steps)]


async def undone(database: Executor, steps: Collection[int]) -> list[Run]:
    """The other runs of these steps, oldest first."""
    return [Run(**run) for (run,) in await database.fetch(_sql.undone, steps)]


async def newest_undone_by(database: Executor, undo: int) -> Run:
    return Run(**await database.fetchval(_sql.newest_undone_by, undo))


async def mark_redone(session: Executor, step: int, serials: Mapping[int, int]) -> None:
    await session.fetch(_sql.mark_redone, step, list(serials), list(serials.values()))


async def last_of_stage(
    database: Executor, writer: Writer, *, changed: bool = False, committed: bool = False
) -> Run | None:
    step = await database.fetchval(_sql.last_of_stage, *writer, changed, committed)
    return next(iter(await standing(database, [step])), None)


async def of_executions(database: Executor, executions: Collection[int]) -> list[Run]:
    return await _found(database, _sql.of_executions, executions)


async def published_exports(
    database: Executor, execution: int, changeset: str | None, stage_ids: Collection[str]
) -> list[tuple[int, ExportedFile]]:
    """The step and the file of each that is still the newest at its path."""
    rows = await database.fetch(_sql.published_exports, execution, changeset, stage_ids)
    return [(step, ExportedFile(**file)) for step, file in rows]


async def of_stage_after(database: Executor, writer: Writer, time: datetime) -> list[Run]:
    return await _found(database, _sql.of_stage_after, *writer, time)


async def writers_of(database: Executor, table: DatasetKey, after: datetime | None) -> list[Run]:
    return await _found(database, _sql.writers_of, table.definition_id, after, table.scope)


async def later_writers(database: Executor, since: Mapping[int, int]) -> list[Run]:
    """Standing runs that loaded a dataset, or one of its files, after the given load of it."""
    return await _found(database, _sql.later_writers, list(since), list(since.values()))


async def later_readers(
    database: Executor, since: Mapping[int, int], *, of_copies: bool = False
) -> list[Run]:
    """Standing runs that read a dataset with the given load in it."""
    return await _found(database, _sql.later_readers, list(since), list(since.values()), of_copies)


async def deleted_since(database: Executor, steps: Collection[int]) -> set[int]:
    """Those whose tables have all been dropped, or have expired whole."""
    return {step for (step,) in await database.fetch(_sql.deleted_since, steps)}


async def _found(database: Executor, query: Query, *args: object) -> list[Run]:
    return await standing(database, [step for (step,) in await database.fetch(query, *args)])
