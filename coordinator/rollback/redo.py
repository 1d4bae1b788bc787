"""Plans a redo from the commit records: the graph of a rollback, in the other direction."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field

from rerail.coordinator.planning.recomputing import Recomputed
from rerail.coordinator.planning.stage_steps import Occasion
from rerail.coordinator.rollback import saga
from rerail.coordinator.rollback.choice import choose_remaining
from rerail.coordinator.rollback.plan import Rollback, held_for, take_back_definitions
from rerail.coordinator.rollback.redo_erased import take_out_purged, with_recomputing
from rerail.coordinator.rollback.redo_obstacles import refuse_obstacles, refuse_removed_rows
from rerail.coordinator.rollback.steps import rollback_graph
from rerail.ledger import executions, rollbacks
from rerail.ledger.rollbacks import Compensation
from rerail.ledger.warehouses import Warehouses
from rerail.postgres import Executor
from rerail.schemas.catalog import Catalog
from rerail.schemas.errors import RefusedError
from rerail.schemas.jobs import Graph, Job
from rerail.schemas.records import Run
from rerail.schemas.reports import RollbackPreview
from rerail.schemas.steps import Compensate, PlannedStep, Redo, Rehearse
from rerail.storage import datasets, runs
from rerail.storage.sites import records_at
from rerail.words import some


@dataclass
class RedoPlan(Rollback):
    """Its runs are oldest first."""

    unfinished: tuple[int, ...] = ()  # the rollback, if some of its undos may not be published
    recomputed: Recomputed = field(default_factory=dict)
    # By step, the datasets in which the rollback computed what stood before that run.
    without_undo_data: dict[int, list[int]] = field(default_factory=dict)

    def preview(self) -> RollbackPreview:
        preview = super().preview()
        steps = tuple(
            step.model_copy(update={"outputs": run.redoing})
            for step, run in zip(preview.steps, self.runs, strict=True)
        )
        return preview.model_copy(update={"steps": steps})


async def plan_redo(
    warehouses: Warehouses, catalog: Catalog, execution: int, job: Job | None = None
) -> RedoPlan:
    """With no `job`, for a preview."""
    rollback = await executions.job(warehouses.home, execution)
    plan = RedoPlan(rollback.target_in(catalog))
    plan.unfinished = () if rollback.status == "succeeded" else (rollback.id,)
    try:
        await _refuse_other_executions(warehouses.home, rollback)
        steps = await rollbacks.compensations(warehouses.home, rollback.id)
        plan.origins = await rollbacks.origins(warehouses.home, [it.undoes for it in steps])
        if len(plan.origins) < len({it.undoes for it in steps}):
            raise RefusedError("Its runs are no longer kept: keep_history has pruned them.")
        undos = {it.id for it in steps}
        undone = await _undone_runs(warehouses, plan, undos)
        _choose(catalog, plan, undone)
        plan.without_undo_data = _without_undo_data(plan, steps)
        plan.recomputed = await take_out_purged(warehouses.home, catalog, plan, rollback.created_at)
        if job and job.started_at:
            done = await choose_remaining(warehouses, catalog, job)
            plan.undone_before, plan.holds = done.undone, done.holds
        elif rollback.undone != "none" and not plan.runs:
            return await _redone_already(warehouses.home, rollback, plan)
        elif any(run.is_discarded for run in undone) and not any(run.loads for run in plan.runs):
            raise RefusedError(
                f"Execution {rollback.id} only discarded work that had never been published or "
                "passed its checks. Ask for a new run."
            )
        elif not (plan.runs or plan.recomputed or plan.notes):
            plan.notes.append(f"Execution {rollback.id} has left nothing to redo.")
        plan.executions = [*rollback.undoes]
        plan.holds.update(*(held_for(run, plan) for run in plan.runs))
        _note_recomputed(catalog, plan)
        await take_back_definitions(warehouses.home, plan, rollback.id, job)
        await refuse_obstacles(warehouses, catalog, plan, undos, plan.without_undo_data)
        await refuse_removed_rows(warehouses, catalog, plan, rollback.created_at)
    except RefusedError as refusal:
        plan.refusal = str(refusal)
    return plan


def redo_graph(occasion: Occasion, plan: RedoPlan, unfinished: Sequence[int]) -> Graph:
    graph = rollback_graph(occasion.catalog, plan, occasion.job, [*{*unfinished, *plan.unfinished}])
    undone_by = {run.step_id: run.undone_by or 0 for run in plan.runs}

    def reverse(step: PlannedStep) -> PlannedStep:
        match work := step.work:
            case Compensate():
                redo = Redo(
                    step=work.step,
                    undone_by=undone_by[work.step],
                    datasets=work.datasets,
                    provides=work.dismantles,
                    recomputed=plan.without_undo_data[work.step],
                )
                placement = None if work.dismantles else step.placement
                return step.model_copy(update={"work": redo, "placement": placement})
            case Rehearse():
                rehearse = Rehearse(steps=work.steps, redoes=True)
                return step.model_copy(update={"work": rehearse})
        return step

    graph.steps = [*map(reverse, graph.steps)]
    if plan.recomputed and not graph.verdict:
        graph.steps = with_recomputing(occasion, plan.recomputed, graph.steps)
    return graph


async def _refuse_other_executions(home: Executor, rollback: Job) -> None:
    if rollback.action != "rollback":
        raise RefusedError(
            f"Execution {rollback.id} is no rollback. `rerail history` lists those that there are."
        )
    if not (rollback.has_ended and (await executions.job(home, rollback.root_id)).has_ended):
        raise RefusedError(f"Execution {rollback.root_id} has not ended. Wait for it.")
    if rollback.status == "rejected":
        raise RefusedError(f"Execution {rollback.id} was refused, and so undid nothing.")


async def _undone_runs(warehouses: Warehouses, plan: RedoPlan, steps: Collection[int]) -> list[Run]:
    """Oldest first, within each database. It also notes the datasets that they wrote."""
    found = []
    for site in dict.fromkeys(origin.site for origin in plan.origins.values()):
        async with records_at(warehouses, site) as records:
            there = [step for step, origin in plan.origins.items() if origin.site == site]
            undone = await runs.undone(records, there)
            if len(undone) + len(await runs.standing(records, there)) < len(there):
                raise RefusedError(
                    f"{site.label} has lost the runs that the rollback undid. Ask for a new run."
                )
            own = [run for run in undone if run.undone_by in steps]
            written = await datasets.by_id(records, saga.first_loads(own))
        plan.datasets |= {it.step_id: [written[load.dataset_id] for load in it.loads] for it in own}
        found += own
    return found


def _choose(catalog: Catalog, plan: RedoPlan, undone: Sequence[Run]) -> None:
    """All but the Python tasks, and what readers never saw."""
    discarded = [run for run in undone if run.is_discarded]
    withheld = {plan.origins[run.step_id].changeset for run in discarded}
    stages = [
        run
        for run in undone
        if run.stage_id
        and not run.is_discarded
        and (run.loads or plan.origins[run.step_id].changeset not in withheld)
    ]
    placed = {plan.origins[run.step_id].execution_id for run in stages}
    provisions = [
        run
        for run in undone
        if plan.origins[run.step_id].work.kind == "provision" and run.execution_id in placed
    ]
    plan.runs = [*provisions, *saga.exports_last(stages)]
    plan.notes += [
        f"The Python task {run.task} of execution {run.execution_id} stays undone: a redo does "
        "not call it."
        for run in undone
        if plan.origins[run.step_id].work.kind == "python"
    ]
    if names := [*dict.fromkeys(catalog.name_of(run.stage_id or "") for run in discarded)]:
        plan.notes.append(f"The work in {some(names)} that was never published stays discarded.")


def _without_undo_data(plan: RedoPlan, steps: Sequence[Compensation]) -> dict[int, list[int]]:
    """A run that changed nothing there counts too, whichever step undid it."""
    by_step = {it.undoes: it.recomputes for it in steps}
    anywhere = {(plan.origins[step].site, id_) for step, ids in by_step.items() for id_ in ids}
    return {
        run.step_id: [
            it.dataset_id
            for it in run.loads
            if it.dataset_id in by_step[run.step_id]
            or (not it.changed and (plan.origins[run.step_id].site, it.dataset_id) in anywhere)
        ]
        for run in plan.runs
    }


def _note_recomputed(catalog: Catalog, plan: RedoPlan) -> None:
    outputs = (it for name in plan.recomputed for it in catalog.stages[name].outputs)
    if stored := [it for it in outputs if not catalog.is_virtual(it)]:
        plan.holds.update(catalog.resource(it, None) for it in stored)
        plan.notes.append(
            f"An erase has deleted the undo data of {some(stored)}. That is computed again."
        )


async def _redone_already(home: Executor, rollback: Job, plan: RedoPlan) -> RedoPlan:
    standing = await rollbacks.standing_steps(home, rollback.undoes)
    if plan.origins and plan.origins.keys().isdisjoint(standing):
        raise RefusedError(
            f"Execution {rollback.id} has been redone, and its runs rolled back again. Redo that "
            "later rollback; `rerail history` lists it."
        )
    return RedoPlan(plan.target, notes=[f"Execution {rollback.id} has been redone already."])
