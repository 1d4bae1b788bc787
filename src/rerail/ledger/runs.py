"""Commit records and fences, which stand beside the data and commit with it."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import NamedTuple
from uuid import UUID

from pydantic import JsonValue

from rerail.ledger.queries import Queries
from rerail.postgres import OWN_SETTINGS, Executor, Query, Record, Session
from rerail.schemas.executions import StepResult
from rerail.schemas.history import Dataset, DatasetKey, Load, Run, Spoiled, abroad
from rerail.schemas.steps import Claim

_sql = Queries("runs")


class Opened(NamedTuple):
    outputs: dict[str, tuple[Dataset, int]]  # each with the tick that its load takes
    inputs: dict[str, Dataset]  # those that exist
    previous: Run | None  # the stage's last standing run that changed data or position


@dataclass
class Commit:
    result: StepResult
    changed: bool = False
    fingerprint: str | None = None
    state: Mapping[str, JsonValue] = field(default_factory=dict)
    datasets: Sequence[Dataset] = ()
    loads: Sequence[Load] = ()
    reads: Mapping[int, int] = field(default_factory=dict)


async def open(
    session: Session,
    outputs: Sequence[DatasetKey],
    inputs: Sequence[DatasetKey] = (),
    stage: str | None = None,
    params: Mapping[str, str] | None = None,
) -> Opened:
    """Of several inputs with one name, the first that is built counts."""
    keys = [[key[part] for key in keys] for keys in (outputs, inputs) for part in range(3)]
    (row,) = await session.fetch(_sql.open, *keys, stage, params or {}, [*OWN_SETTINGS])
    return Opened(
        {found["name"]: (Dataset(**found), found["tick"]) for found in row["outputs"] or ()},
        {it["name"]: Dataset(**it) for it in reversed(row["inputs"] or ()) if it and it["built"]},
        Run(**row["previous"]) if row["previous"] else None,
    )


async def lock(session: Session, key: DatasetKey) -> tuple[Dataset, int]:
    return (await open(session, [key])).outputs[key.name]


async def save(session: Session, dataset: Dataset, *loads: Load) -> None:
    """Record a change that belongs to no run, and so cannot be undone."""
    await _commit(
        session, (0, 0, 0, 0, None), Commit(StepResult(), datasets=[dataset], loads=loads)
    )


async def commit(session: Executor, claim: Claim, record: Commit) -> bool:
    """Write the commit record; False if this attempt has been fenced off."""
    return await _commit(session, _identity(claim, claim.attempt), record)


async def _commit(session: Executor, identity: tuple[object, ...], record: Commit) -> bool:
    return bool(
        await session.fetchval(
            _sql.commit,
            *identity,
            record.changed,
            record.fingerprint,
            record.state,
            record.result,
            {dataset.id: dataset for dataset in record.datasets},
            [dataset.id for dataset in record.datasets],
            record.loads,
            list(record.reads),
            list(record.reads.values()),
        )
    )


async def begin_task(database: Executor, claim: Claim) -> bool:
    """False if this attempt has been fenced off."""
    identity = _identity(claim, claim.attempt)
    return bool(await database.fetchval(_sql.begin_task, *identity, claim.task))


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
    result = await database.fetchval(_sql.raise_fence, *_identity(claim, first_allowed), for_good)
    return None if result is None else StepResult(**result)


def _identity(claim: Claim, fence: int) -> tuple[object, ...]:
    stage = claim.recorded_as if claim.work.kind == "stage" else None
    return claim.id, fence, claim.execution_id, claim.root_id, stage


async def mark_undone(session: Executor, step: int, by: int, ticks: Mapping[int, int]) -> None:
    read = await session.fetch(_sql.mark_undone, step, by, list(ticks), list(ticks.values()))
    await _taint_readers(session, [Spoiled(*row) for row in read])


async def follow_originals(session: Session, home: Executor) -> None:
    """Learn which runs here have read copies of what has since been rolled back at `home`."""
    if copied := [abroad(id_) for (id_,) in await session.fetch(_sql.originals)]:
        spans = await home.fetch(_sql.spoiled, copied)
        await _taint_readers(session, [Spoiled(abroad(id_), *rest) for id_, *rest in spans])


async def _taint_readers(session: Executor, spoiled: Sequence[Spoiled]) -> None:
    if spoiled:
        await session.fetch(_sql.taint_readers, *zip(*spoiled, strict=True))


async def tainted_input(session: Executor, inputs: Collection[int]) -> Record | None:
    """One of these datasets that holds rows made from rolled-back ones, and whose those were."""
    return await session.fetchrow(_sql.tainted_input, list(inputs))


async def start_afresh(session: Session, dataset: int, but: Sequence[str] = ()) -> None:
    await session.fetch(_sql.start_afresh, dataset, but)


async def standing(database: Executor, steps: Collection[int]) -> list[Run]:
    """The runs of these steps that have not been undone, newest first."""
    return [Run(**run) for (run,) in await database.fetch(_sql.standing, steps)]


async def last_of_stage(database: Executor, stage: str, *, changed: bool = False) -> Run | None:
    step = await database.fetchval(_sql.last_of_stage, stage, changed)
    return next(iter(await standing(database, [step])), None)


async def of_executions(database: Executor, executions: Collection[int]) -> list[Run]:
    return await _found(database, _sql.of_executions, executions)


async def of_stage_after(database: Executor, stage: str, time: datetime) -> list[Run]:
    return await _found(database, _sql.of_stage_after, stage, time)


async def writers_of(database: Executor, table: DatasetKey, after: datetime | None) -> list[Run]:
    return await _found(database, _sql.writers_of, table.name, after, table.scope)


async def later_writers(database: Executor, since: Mapping[int, int]) -> list[Run]:
    """Standing runs that loaded a dataset, or one of its files, after the given load of it."""
    return await _found(database, _sql.later_writers, list(since), list(since.values()))


async def later_readers(database: Executor, since: Mapping[int, int]) -> list[Run]:
    """Standing runs that read a dataset with the given load in it."""
    return await _found(database, _sql.later_readers, list(since), list(since.values()))


async def deleted_since(database: Executor, steps: Collection[int]) -> set[int]:
    """Those whose tables have all been dropped, or have expired whole."""
    return {step for (step,) in await database.fetch(_sql.deleted_since, steps)}


async def holding_undone_rows(database: Executor, stage: str) -> tuple[int, str] | None:
    """The execution in which the stage took rows that were later undone, and their dataset."""
    row = await database.fetchrow(_sql.holding_undone_rows, stage)
    return (row["execution_id"], row["tainted_by"]) if row else None


async def _found(database: Executor, query: Query, *args: object) -> list[Run]:
    return await standing(database, [step for (step,) in await database.fetch(query, *args)])
