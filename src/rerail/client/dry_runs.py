"""What a rollback, a redo, a promote or a cleanup would do if it started now."""

from collections.abc import Sequence

from rerail.client.installation import Installation
from rerail.client.undone_columns import schema_changes
from rerail.coordinator.branches.promotion import plan_promotion
from rerail.coordinator.planning.deletion import expiries
from rerail.coordinator.rollback.plan import Rollback, plan_rollback
from rerail.coordinator.rollback.redo import RedoPlan, plan_redo
from rerail.coordinator.rollback.steps import rehearsals
from rerail.ledger import branches
from rerail.schemas.errors import RefusedError, StepError
from rerail.schemas.reports import PromotionPreview, RollbackPreview
from rerail.schemas.requests import Request
from rerail.settings import project_folder
from rerail.storage.overdue import overdue
from rerail.storage.reshaping import ReadersInTheWayError
from rerail.workers.compensation import rehearse
from rerail.workers.destinations.expiry import expire
from rerail.workers.redoing import rehearse_redo


async def of_rollback(installation: Installation, request: Request) -> RollbackPreview:
    _, catalog = await installation.catalog(await installation.branch_of(request))
    if request.action == "redo":
        rollback: Rollback = await plan_redo(
            installation.warehouses, catalog, request.execution or 0
        )
    else:
        rollback = await plan_rollback(installation.warehouses, catalog, request)
    foresee = rehearse_redo if request.action == "redo" else rehearse
    for runs in [] if rollback.refusal else rehearsals(rollback):
        origin = rollback.origins[runs[0].step_id]
        then = await installation.versions.catalog(origin.version_id)
        project = catalog.projects.get(catalog.name_of(then.id_of(origin.project)))
        folder = project_folder(project.folder) if project else None
        if folder and not folder.is_dir():  # only a worker can see the files
            folder = None
        try:
            async with installation.warehouses.at(origin.site) as warehouse:
                rollback.notes += await foresee(warehouse, folder, [run.step_id for run in runs])
        except ReadersInTheWayError as readers:
            rollback.notes.append(str(readers))
        except StepError as error:
            rollback.refusal = str(error)
    is_planned = request.action == "rollback" and not rollback.refusal
    changes = await schema_changes(installation.warehouses, rollback) if is_planned else ()
    # By name it passes over a run that did nothing, so that the next goes further back.
    passes_over = bool(request.target and not request.to)
    has_effect = bool(rollback.runs or rollback.redefines or rollback.pauses or passes_over)
    has_effect |= isinstance(rollback, RedoPlan) and bool(rollback.recomputed)
    facts = {"schema_changes": tuple(changes), "has_effect": has_effect}
    return rollback.preview().model_copy(update=facts)


async def of_promote(
    installation: Installation, branch: str, accept: Sequence[str]
) -> PromotionPreview:
    from rerail.definitions.changes import changes_between

    version, own = await installation.catalog(branch)
    try:
        found = await plan_promotion(installation.warehouses, installation.versions, own, accept)
    except RefusedError as refusal:
        return PromotionPreview(refusal=str(refusal))
    stages = [step.stage for step in found.plan.steps]
    changes = changes_between(found.before, found.after)
    return PromotionPreview(changes=changes, stages=stages, basis=found.basis(version))


async def of_cleanup(installation: Installation, request: Request) -> list[str]:
    due = await expiries(installation.database, request.as_of, even_postponed=True)
    warehouses, (_, catalog) = installation.warehouses, await installation.catalog()
    notes = [note for work in due for note in await expire(warehouses, work, dry_run=True)]
    notes += (
        f"Would delete the branch {it}."
        for it in await branches.unused(warehouses.home, request.as_of)
    )
    return [*notes, *await overdue(warehouses, catalog, request.as_of)]
