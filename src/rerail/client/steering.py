"""What can be done with an execution now, and what publishing or cancelling it would do."""

from collections.abc import Iterator, Mapping, Sequence

from rerail.client.installation import Installation
from rerail.client.resuming import can_resume
from rerail.coordinator.planning.held import held_steps
from rerail.ledger import executions, listing, tokens
from rerail.postgres import Executor
from rerail.schemas.catalog import Catalog
from rerail.schemas.confirmations import CHANGED, has_changed
from rerail.schemas.errors import ConflictError, RefusedError
from rerail.schemas.executions import Execution
from rerail.schemas.reports import CancelPreview, NextAction, Options, PublishPreview
from rerail.schemas.tokens import Caller

_AUTOMATIC = "An automatic rollback cannot be cancelled."


async def options(
    installation: Installation, tree: Mapping[int, Execution], caller: Caller | None
) -> Options:
    database, execution = installation.database, tree[min(tree)]
    job = await executions.job(database, execution.id)
    actions = list[NextAction]()
    if not job.has_ended:
        actions += [] if job.compensates or job.stop else ["cancel"]
    elif job.status != "rejected" and (await executions.job(database, job.root_id)).has_ended:
        actions += (
            ["resume"] if not execution.expired and await can_resume(database, job.id) else []
        )
        actions += _ways_back((await installation.catalog())[1], tree, execution)
        if caller and not all(map(caller.may, await tokens.actions_behind(database, job.id))):
            actions.clear()
    return Options(actions=actions, request=job.request)


def _ways_back(
    catalog: Catalog, tree: Mapping[int, Execution], execution: Execution
) -> Iterator[NextAction]:
    if execution.held and not execution.parent:
        yield "publish"
    if execution.undone == "all" or execution.expired:
        return
    if execution.action == "rollback":
        if execution.can_be_redone:
            yield "redo"
        return
    steps = [step for it in tree.values() if not it.compensates for step in it.steps]
    is_reversible = execution.runs_stages or execution.action in ("redo", "retract", "promote")
    has_work = execution.published or any(step.status == "succeeded" for step in steps)
    if is_reversible and (has_work or _owes_an_undo(execution)):
        yield "rollback"
    sources = {name for name, stage in catalog.stages.items() if stage.kind == "source"}
    has_loaded = any(it.changed and it.status == "succeeded" for it in steps if it.stage in sources)
    if execution.runs_stages and has_loaded and execution.published and not execution.branch:
        yield "retract"


def _owes_an_undo(execution: Execution) -> bool:
    """A Python task that failed may have had effects."""
    return any(step.status == "failed" and not step.stage for step in execution.steps)


async def preview_publish(database: Executor, execution: int) -> PublishPreview:
    try:
        held = await held_steps(database, execution)
    except RefusedError as refusal:
        return PublishPreview(refusal=str(refusal))
    left = [
        it for it in (await listing.show(database, execution)).steps if it.status != "succeeded"
    ]
    return PublishPreview(basis=[*held], left=left)


async def preview_cancel(database: Executor, execution: int) -> CancelPreview:
    job = await executions.job(database, execution)
    if job.has_ended:
        return CancelPreview(refusal=f"Execution {job.id} has already ended: {job.status}.")
    if job.compensates:
        return CancelPreview(refusal=_AUTOMATIC)
    while job.is_covered and job.parent_id:  # its parent fails with it, and undoes it
        job = await executions.job(database, job.parent_id)
    active = [it.id for it in await listing.tree(database, job.id) if not it.has_ended]
    undoes = [it for it in sorted(active) if (await executions.job(database, it)).undoes_itself]
    undoes = [job.id] if job.undoes_itself else undoes
    return CancelPreview(undoes=undoes, basis=undoes)


async def cancel(database: Executor, execution: int, confirmed: Sequence[int] | None) -> None:
    job = await executions.job(database, execution)
    if job.compensates and not job.has_ended:
        raise ConflictError(_AUTOMATIC)
    if confirmed is not None:
        preview = await preview_cancel(database, execution)
        if preview.refusal or has_changed(confirmed, preview.basis):
            raise ConflictError(preview.refusal or CHANGED)
    await executions.stop(database, [execution], "cancelled")
