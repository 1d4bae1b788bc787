"""Plans a rollback from the commit records: which runs, in which order, or why not."""

import heapq
from contextlib import suppress
from dataclasses import dataclass, field

from rerail.coordinator.planning.footprint import Footprints
from rerail.coordinator.retraction.choice import advice_on
from rerail.coordinator.rollback import expired, saga
from rerail.coordinator.rollback.choice import choose, choose_for_failure, choose_remaining
from rerail.coordinator.rollback.expired import Group
from rerail.coordinator.rollback.later_work import (
    blockers_of,
    cascade,
    tasks_left,
    with_recomputations,
)
from rerail.ledger import executions, rollbacks, schedules, versions
from rerail.ledger.versions import Versions
from rerail.ledger.warehouses import Warehouses
from rerail.postgres import Database, Executor
from rerail.schemas.branches import DEFINITIONS, Redefinition
from rerail.schemas.catalog import Catalog
from rerail.schemas.confirmations import fingerprint
from rerail.schemas.errors import RefusedError, RerailError
from rerail.schemas.jobs import Job
from rerail.schemas.records import Dataset, Run
from rerail.schemas.redefining import redefined
from rerail.schemas.reports import RollbackPreview, UndoStep
from rerail.schemas.requests import Request
from rerail.schemas.steps import Origin
from rerail.storage import datasets, published_names
from rerail.storage.retention import Activity
from rerail.words import some

_PRUNED = "It reaches back to runs that are no longer kept: keep_history has pruned them."


@dataclass
class Rollback:
    target: str | None
    runs: list[Run] = field(default_factory=list)  # in the order in which they are undone
    executions: list[int] = field(default_factory=list)
    holds: set[str] = field(default_factory=set)
    notes: list[str] = field(default_factory=list)
    refusal: str | None = None
    blockers: list[int] = field(default_factory=list)  # execution ids
    pauses: list[str] = field(default_factory=list)  # schedules
    origins: dict[int, Origin] = field(default_factory=dict)  # by step
    datasets: dict[int, list[Dataset]] = field(default_factory=dict)  # that each step wrote
    undone_before: list[Origin] = field(default_factory=list)  # if it is resumed; maybe unpublished
    expired: set[tuple[int, int]] = field(default_factory=set)  # loads, by step and dataset
    groups: list[Group] = field(default_factory=list)  # of the runs that are undone by recomputing
    redefines: Redefinition | None = None

    @property
    def in_groups(self) -> dict[int, Group]:
        """By step."""
        return {run.step_id: group for group in self.groups for run in group.runs}

    @property
    def basis(self) -> list[int]:
        definitions = fingerprint(self.redefines) if self.redefines else ()
        return [*(run.step_id for run in self.runs), *definitions]

    def preview(self) -> RollbackPreview:
        in_groups = self.in_groups
        steps = [
            UndoStep(
                step=run.step_id,
                execution=run.execution_id,
                stage=self.origins[run.step_id].stage,
                task=self.origins[run.step_id].task,
                outputs=run.undoing,
                recomputed=run.step_id in in_groups,
            )
            for run in self.runs
        ]
        return RollbackPreview(
            target=self.target,
            steps=steps,
            basis=self.basis,
            refusal=self.refusal,
            blockers=self.blockers,
            notes=self.notes,
        )


async def plan_rollback(
    warehouses: Warehouses, catalog: Catalog, request: Request, job: Job | None = None
) -> Rollback:
    """With no `job`, for a preview."""
    taken_back = request.execution
    try:
        if job and job.started_at:
            choice = await choose_remaining(warehouses, catalog, job)
            request = Request(action="rollback", execution=job.id)  # it grows no further
        elif job and job.compensates:
            choice = await choose_for_failure(warehouses, catalog, job.compensates)
        else:
            choice = await choose(warehouses, catalog, request)
    except RefusedError as error:
        return Rollback(request.target, refusal=str(error))
    rollback = Rollback(
        choice.target, [], choice.executions, choice.holds, choice.notes, choice.refusal
    )
    rollback.undone_before = choice.undone
    wanted = {} if choice.refusal else choice.runs
    if request.cascade:
        wanted = await cascade(warehouses, wanted)
    elif not (job and (job.compensates or job.started_at)):
        wanted = await with_recomputations(warehouses, wanted)
    # Two connections may lead to one database, so a run may be found twice, or in another's way.
    by_site, steps = [], {run.step_id for chosen in wanted.values() for run in chosen}
    activity = await executions.active_ids(warehouses.home)
    for site, chosen in wanted.items():
        async with warehouses.at(site) as records:
            if job and job.compensates and not job.started_at:
                chosen = await _without_what_is_built_on(records, catalog, chosen, rollback.notes)
            await _check_site(warehouses.home, records, catalog, chosen, steps, rollback)
            if not (job and job.compensates):
                rollback.refusal = rollback.refusal or await _replaced(records, chosen)
            rollback.expired |= await _expired(records, chosen, activity)
        by_site.append([run for run in chosen if not run.is_adopted])
    # Each database's own order stands. Between them, only the ledger's clock can tell.
    origins = rollback.origins
    if any(run.step_id not in origins for chosen in by_site for run in chosen):
        return Rollback(rollback.target, refusal=rollback.refusal or _PRUNED)
    merged = heapq.merge(*by_site, key=lambda run: origins[run.step_id].finished_at, reverse=True)
    rollback.runs = [*{run.step_id: run for run in merged}.values()]
    _leave_what_has_no_undo(rollback)
    # A destination is dismantled last, so that this does not divide the commit.
    rollback.runs.sort(key=lambda run: origins[run.step_id].work.kind == "provision")
    rollback.runs = saga.exports_last(rollback.runs)
    if rollback.expired and not rollback.refusal:
        await _recompute_what_has_expired(warehouses, catalog, rollback, activity)
    if rollback.refusal and not choice.refusal:
        asked_for = [run for chosen in choice.runs.values() for run in chosen]
        rollback.refusal += advice_on(asked_for, origins)
    if request.cascade:
        rollback.notes += await tasks_left(warehouses.home, choice.runs, rollback.runs)
    rollback.holds.update(*(held_for(run, rollback) for run in rollback.runs))
    if taken_back and not rollback.refusal:
        await take_back_definitions(warehouses.home, rollback, taken_back, job)
    if not (rollback.refusal or catalog.branch or (job and job.compensates)):
        await _name_schedules(warehouses.home, catalog, rollback, pause=request.pause)
    return rollback


async def take_back_definitions(
    database: Database, rollback: Rollback, execution: int, job: Job | None
) -> None:
    """If that execution changed production's, as a promote does."""
    stored = await versions.stored_by(database, execution)
    if stored is None or (stored.is_taken_back and not (job and job.started_at)):
        return
    catalogs = Versions(database)
    made, replaced = [await catalogs.catalog(it) for it in (stored.version, stored.replaces)]
    if redefined((await catalogs.latest())[1], made, replaced):
        rollback.redefines = Redefinition(expected=stored.version, wanted=stored.replaces)
        rollback.holds.add(DEFINITIONS)
        rollback.notes = [it for it in rollback.notes if not it.endswith("changed nothing.")]
        rollback.notes.append(f"The definitions go back to those before execution {execution}.")
    elif not (job and await versions.stored_by(database, job.id)):
        rollback.notes.append("The definitions have been applied anew since, and stay as they are.")


async def _check_site(
    ledger: Executor,
    records: Executor,
    catalog: Catalog,
    chosen: list[Run],
    steps: set[int],
    rollback: Rollback,
) -> None:
    """What is in the way of the runs to undo in one database goes into `rollback`."""
    blockers = [run for run in await blockers_of(records, chosen) if run.step_id not in steps]
    rollback.origins |= await rollbacks.origins(ledger, [run.step_id for run in chosen])
    found = await datasets.by_id(records, saga.first_loads(chosen))
    rollback.datasets |= {
        it.step_id: [found[load.dataset_id] for load in it.loads] for it in chosen
    }
    rollback.blockers = sorted({*rollback.blockers, *(run.execution_id for run in blockers)})
    rollback.refusal = (
        rollback.refusal
        or _adopted(catalog, [*chosen, *blockers])
        or _blocked_by(catalog, blockers)
    )


async def _replaced(records: Executor, chosen: list[Run]) -> str | None:
    losses = await published_names.losses(records, saga.first_loads(chosen))
    if not (replaced := [id_ for id_, loss in losses.items() if loss == "replaced"]):
        return None
    tables = await datasets.by_id(records, replaced)
    return published_names.how_to_get_back(sorted(it.view for it in tables.values()))


async def _name_schedules(
    database: Executor, catalog: Catalog, rollback: Rollback, *, pause: bool
) -> None:
    footprints = Footprints(catalog)
    for name in await schedules.unpaused(database) if catalog.schedules else ():
        with suppress(RerailError):  # such a one loads nothing
            footprint = footprints.of(name)
            written = {*map(catalog.id_of, footprint.writes), *footprint.written}
            if name == rollback.target or rollback.holds & written:
                rollback.pauses += [name] if pause else []
                rollback.notes.append(
                    f"This pauses the schedule of {name}. To go on: rerail unpause {name}"
                    if pause
                    else f"The schedule of {name} will load this again, unless you add --pause."
                )


def held_for(run: Run, rollback: Rollback) -> list[str]:
    """Its outputs, which a step of format 1 lists before its inputs. The step too,
    so that no two undo it at once."""
    touches = rollback.origins[run.step_id].touches
    return [f"step {run.step_id}", *touches[: len(run.result.outputs) if run.result else 0]]


def _leave_what_has_no_undo(rollback: Rollback) -> None:
    for run in rollback.runs:
        if not (origin := rollback.origins[run.step_id]).can_be_undone:
            what = "notification" if origin.work.kind == "notify" else "Python task"
            rollback.notes.append(
                f"The {what} {origin.task} of execution {origin.execution_id} has no undo."
            )
    rollback.runs = [run for run in rollback.runs if rollback.origins[run.step_id].can_be_undone]


async def _without_what_is_built_on(
    records: Executor, catalog: Catalog, chosen: list[Run], notes: list[str]
) -> list[Run]:
    """While it has the turn, only a task with `compensate: false` can have written later."""
    while blockers := await blockers_of(records, chosen):
        beneath = {run.step_id: run for run in chosen if saga.blockers([run], blockers)}
        chosen = [run for run in chosen if run.step_id not in beneath]
        notes += [
            f"The run of {_name(catalog, run)} in execution {run.execution_id} stays, since a "
            "task that is not compensated has written on top of it."
            for run in beneath.values()
        ]
    return chosen


def _adopted(catalog: Catalog, runs: list[Run]) -> str | None:
    names = sorted({_name(catalog, run) for run in runs if run.is_adopted})
    if not names:
        return None
    return (
        f"It would have to undo a run of {some(names)} that adopted its table, or was lost when "
        "Rerail's database was restored. Such a run stays."
    )


def _blocked_by(catalog: Catalog, blockers: list[Run]) -> str | None:
    if not blockers:
        return None
    stages: dict[int, list[str]] = {}
    for run in blockers:
        stages.setdefault(run.execution_id, []).append(_name(catalog, run))
    named = [f"execution {id_} ({some(names)})" for id_, names in sorted(stages.items())]
    return f"Later work is in the way: {some(named, 10)}. Undo that first, or add --cascade."


async def _expired(
    records: Executor, chosen: list[Run], activity: Activity
) -> set[tuple[int, int]]:
    """The steps and datasets of the loads that have lost their undo data."""
    horizons = await datasets.horizons(records, saga.first_loads(chosen), *activity)
    return {
        (run.step_id, load.dataset_id)
        for run in chosen
        for load in run.loads
        if load.id <= horizons[load.dataset_id] and not run.is_held
    }


async def _recompute_what_has_expired(
    warehouses: Warehouses, catalog: Catalog, rollback: Rollback, activity: Activity
) -> None:
    runs = rollback.runs
    rollback.groups = expired.grouped(runs, rollback.origins, rollback.expired)
    try:
        await expired.check(warehouses, catalog, runs, rollback.groups, rollback.datasets, activity)
    except RefusedError as refusal:
        rollback.refusal = str(refusal)


def _name(catalog: Catalog, run: Run) -> str:
    return catalog.name_of(run.stage_id or "")
