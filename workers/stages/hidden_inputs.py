"""Refuses SQL that reads a stage which is not among its inputs.

A run would not wait for that stage, and no rollback, retract or erase would follow its rows.
"""

from collections.abc import AsyncIterator, Iterable
from contextlib import AbstractAsyncContextManager, asynccontextmanager, nullcontext

from rerail.schemas.errors import StepError
from rerail.schemas.records import Dataset
from rerail.schemas.selects import Sql
from rerail.storage import user_views
from rerail.workers.stages.run import StageRun
from rerail.workers.stages.target import Target


def is_opaque(run: StageRun, target: Target) -> bool:
    """Whether its SQL may do more than it shows. That is known after `result_columns`."""
    is_volatile = target.is_volatile or target.situation.now.is_volatile
    return is_volatile or any(it.is_volatile for it in run.inputs.values())


async def refuse_those_behind_result(run: StageRun, written: Sql) -> None:
    """An apply finds those behind users' views, but a view can be changed at any time."""
    _refuse(run, written, await user_views.behind_result(run.session))


def refusing_those_read(
    run: StageRun, target: Target, written: Sql
) -> AbstractAsyncContextManager[None]:
    return refusing_those_locked(run, written) if is_opaque(run, target) else nullcontext()


@asynccontextmanager
async def refusing_those_locked(run: StageRun, written: Sql) -> AsyncIterator[None]:
    """PostgreSQL records nothing of most functions' bodies. The locks that they take tell."""
    before = {it.id for it in await user_views.read_so_far(run.session)}
    yield
    after = await user_views.read_so_far(run.session)
    _refuse(run, written, (it for it in after if it.id not in before))


def _refuse(run: StageRun, written: Sql, read: Iterable[Dataset]) -> None:
    catalog, stage = run.attempt.catalog, run.attempt.stage
    seen = {it.id for it in run.inputs.values()} | {it.dataset.id for it in run.outputs.values()}
    for dataset in read:
        name = catalog.name_of(dataset.definition_id)
        is_stage = name in catalog.writers and not (dataset.scope or catalog.is_virtual(name))
        if is_stage and dataset.id not in seen:
            if name in stage.inputs:
                fix = f"and this run has its own {name}. Read that by its name."
            elif stage.kind == "model":
                fix = "so it would not wait for that. Give the model a `ref` or `source` to it."
            else:
                fix = "so it would not wait for that. List it under `inputs`."
            raise StepError(f"{written.place}: It reads {name} through a view or a function, {fix}")
