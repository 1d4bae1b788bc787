"""The kinds of work that a plain run of stages does not have."""

from typing import assert_never

from rerail.schemas.executions import StepResult
from rerail.schemas.retractions import Retraction
from rerail.schemas.steps import (
    Adopt,
    CallHook,
    ClearBranch,
    Compensate,
    Decide,
    Drop,
    Eject,
    Erase,
    Expire,
    Notify,
    Open,
    PrepareBranch,
    Provision,
    Prune,
    Publish,
    Purge,
    Reconcile,
    Redo,
    Rehearse,
    RunChild,
    RunDbtHooks,
    RunStage,
)
from rerail.workers.branches.clearing import clear_branch
from rerail.workers.branches.forking import prepare_branch
from rerail.workers.compensation import compensate, rehearse
from rerail.workers.conditions import evaluate
from rerail.workers.dbt.hooks import run_project_hooks
from rerail.workers.destinations.expiry import drop, expire
from rerail.workers.destinations.provision import provision
from rerail.workers.destinations.reconciling import reconcile
from rerail.workers.erasure.steps import erase, purge
from rerail.workers.forgetting import forget_texts
from rerail.workers.handover import adopt, eject
from rerail.workers.opening import open_changeset
from rerail.workers.recomputing.step import recompute
from rerail.workers.redoing import redo, rehearse_redo
from rerail.workers.runtime.context import Attempt
from rerail.workers.tasks import run_hook, send
from rerail.workers.upkeep import clean_up


async def perform_other_work(attempt: Attempt) -> StepResult:
    match work := attempt.claim.work:
        case Provision():
            return await provision(attempt, work)
        case Open():
            return await open_changeset(attempt, work)
        case PrepareBranch():
            return await prepare_branch(attempt)
        case ClearBranch():
            return await clear_branch(attempt, work)
        case Expire():
            return StepResult(notes=await expire(attempt.warehouses, work))
        case Prune():
            return StepResult(
                notes=await clean_up(attempt.warehouses, attempt.versions, work.as_of)
            )
        case Drop():
            notes = await drop(attempt, work)
            await forget_texts(attempt, attempt.warehouse, f"{attempt.claim.stage} was dropped")
            return StepResult(notes=notes)
        case Erase():
            return await erase(attempt, work)
        case Purge():
            return await purge(attempt, work)
        case Reconcile():
            return await reconcile(attempt, work)
        case Adopt():
            return await adopt(attempt, work)
        case Eject():
            return await eject(attempt, work)
        case CallHook():
            return await run_hook(attempt, work)
        case Notify():
            return await send(attempt, work)
        case RunDbtHooks():
            return await run_project_hooks(attempt, work)
        case Decide():
            await evaluate(attempt, work.process)
            return StepResult()
        case RunStage() | Publish() | RunChild():
            raise AssertionError("perform has the first two, and coordinators start children")
        case Compensate() if work.recomputes:
            return await recompute(attempt, work)
        case Compensate():
            return await compensate(attempt, work)
        case Rehearse(retracts=Retraction() as retraction):
            from rerail.workers.retraction import steps

            source, folder = attempt.stage.name, await attempt.folder()
            await steps.rehearse(attempt.warehouse, attempt.addresses, source, folder, retraction)
            return StepResult()
        case Redo():
            return await redo(attempt, work)
        case Rehearse(redoes=True):
            await rehearse_redo(attempt.warehouse, await attempt.folder(), work.steps)
            return StepResult()
        case Rehearse():  # no file stands in the way of a rollback
            await rehearse(attempt.warehouse, None, work.steps)
            return StepResult()
        case _:
            assert_never(work)
