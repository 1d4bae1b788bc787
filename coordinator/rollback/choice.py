"""Which runs a rollback was asked to undo."""

from dataclasses import dataclass, field

from rerail.coordinator.planning.placing import existing_placement
from rerail.coordinator.planning.resolution import full_name
from rerail.coordinator.rollback import saga
from rerail.ledger import branches, destinations, executions, rollbacks
from rerail.ledger.rollbacks import Member
from rerail.ledger.warehouses import Warehouses
from rerail.schemas.addresses import Addresses
from rerail.schemas.catalog import Catalog
from rerail.schemas.destinations import HOME, Site
from rerail.schemas.jobs import Job
from rerail.schemas.records import Run, Writer
from rerail.schemas.requests import Request
from rerail.schemas.steps import Origin
from rerail.storage import runs
from rerail.storage.sites import records_at


@dataclass
class Choice:
    target: str | None
    runs: dict[Site, list[Run]] = field(default_factory=dict)  # newest first
    executions: list[int] = field(default_factory=list)  # those that are undone as a whole
    holds: set[str] = field(default_factory=set)  # even while there is no run of them
    notes: list[str] = field(default_factory=list)
    refusal: str | None = None
    undone: list[Origin] = field(default_factory=list)  # the stages that a resumed one has done


async def choose(warehouses: Warehouses, catalog: Catalog, request: Request) -> Choice:
    if request.execution:
        return await _of_executions(warehouses, catalog, [request.execution], request)
    if catalog.branch and not request.target:
        if last := await branches.last_to_undo(warehouses.home, catalog.branch.name):
            return await _of_executions(warehouses, catalog, [last], request)
        return Choice(catalog.branch.scope, refusal="The branch has no run left to undo.")
    name = request.target or ""
    removed = Writer(catalog.id_of(name))
    if name in catalog.names or not await runs.last_of_stage(warehouses.home, removed):
        name = full_name(catalog, name)
    if name in catalog.tracks or name in catalog.processes:
        choice = await _of_track_or_process(warehouses, catalog, name, request)
    else:
        choice = await _of_stage_or_store(warehouses, catalog, name, request)
    if not (any(choice.runs.values()) or choice.executions or choice.refusal):
        if request.to:
            choice.notes.append(f"{name} has no run after {request.to:%F %T%z} left to undo.")
        else:
            choice.refusal = f"{name} has no run left to undo."
    return choice


async def choose_for_failure(warehouses: Warehouses, catalog: Catalog, failed: int) -> Choice:
    """Everything in its tree, except under the tasks that have `compensate: false`."""
    family = await rollbacks.family(warehouses.home, [failed])
    members = [member for member in family if member.is_compensable]
    found = await _runs_of(warehouses, members)
    origins = await rollbacks.origins(
        warehouses.home, [r.step_id for rs in found.values() for r in rs]
    )
    own = {member.id for member in family}
    # What it has taken over may exist nowhere else, and nobody has asked for that to go.
    made = {step for step, origin in origins.items() if origin.execution_id in own}
    inherited = {run.step_id for of_site in found.values() for run in of_site} - made
    wanted = {
        site: [it for it in rs if it.step_id in made and origins[it.step_id].compensate]
        for site, rs in found.items()
    }
    choice = Choice(
        (await executions.job(warehouses.home, failed)).target_in(catalog),
        wanted,
        [member.id for member in members],
    )
    if inherited:
        choice.notes.append(
            "The loads that it took over stay. To undo those too: rerail rollback --execution "
            f"{failed} --children"
        )
    return choice


async def choose_remaining(warehouses: Warehouses, catalog: Catalog, rollback: Job) -> Choice:
    """What a rollback or a redo that is resumed had not come to, nor been told to skip."""
    steps = await rollbacks.compensations(warehouses.home, rollback.id)
    left = await rollbacks.origins(warehouses.home, [s.undoes for s in steps if not s.is_settled])
    done = await rollbacks.origins(warehouses.home, [s.undoes for s in steps if s.is_settled])
    choice = Choice(rollback.target_in(catalog))
    for origin in (it for it in done.values() if it.stage_id):
        if (await destinations.database_state(warehouses.home, origin.site.database))[0]:
            choice.undone.append(origin)
            choice.holds.update(origin.touches)
    choice.runs = await _standing(warehouses, left)
    return choice


async def _of_redo(warehouses: Warehouses, choice: Choice, redo: Job) -> Choice:
    """The runs that it has made stand again, and its own, which follow an erase."""
    steps = await rollbacks.compensations(warehouses.home, redo.id)
    redone = await rollbacks.origins(warehouses.home, [s.undoes for s in steps if s.is_settled])
    choice.runs, choice.executions = await _standing(warehouses, redone), [*redo.undoes]
    if own := await runs.of_executions(warehouses.home, [redo.id]):
        choice.runs[HOME] = [*own, *choice.runs.get(HOME, ())]
    if not any(choice.runs.values()):
        outcome = "has been undone already" if redone else "changed nothing"
        choice.notes.append(f"Execution {redo.id} {outcome}.")
    return choice


async def _standing(warehouses: Warehouses, origins: dict[int, Origin]) -> dict[Site, list[Run]]:
    found = {}
    for site in {origin.site for origin in origins.values()}:
        async with records_at(warehouses, site) as records:
            there = [step for step, origin in origins.items() if origin.site == site]
            found[site] = await runs.standing(records, there)
    return found


async def _runs_of(warehouses: Warehouses, members: list[Member]) -> dict[Site, list[Run]]:
    ids: dict[Site, list[int]] = {HOME: [member.id for member in members]}
    for member in members:
        if member.placement and member.placement.site != HOME and member.may_have_written:
            ids.setdefault(member.placement.site, []).append(member.id)
    found: dict[Site, list[Run]] = {}
    for site, of_site in ids.items():
        async with records_at(warehouses, site, of_site) as records:
            found[site] = await runs.of_executions(records, of_site)
    # A connection may lead to Rerail's own database, where each run would be found twice.
    origins = await rollbacks.origins(
        warehouses.home, [r.step_id for r in found[HOME]] if ids.keys() - {HOME} else []
    )
    return {
        site: [
            run
            for run in of_site
            if run.step_id not in origins or origins[run.step_id].site == site
        ]
        for site, of_site in found.items()
    }


async def _of_stage_or_store(
    warehouses: Warehouses, catalog: Catalog, name: str, request: Request
) -> Choice:
    placement = await existing_placement(warehouses.home, catalog, request.track)
    addresses = Addresses(catalog, placement)
    site, writer = addresses.site, addresses.writer(name)
    outputs = catalog.stages[name].outputs if name in catalog.stages else (name,)
    holds = {catalog.resource(it, placement) for it in outputs}
    choice = Choice(name, holds=holds)
    if catalog.branch and not any(map(catalog.branch.has, outputs)):
        return Choice(name, refusal=f"The branch has no table of {name}: it reads production's.")
    async with records_at(warehouses, site, [placement.execution] if placement else ()) as records:
        if name in catalog.stores:
            choice.runs[site] = await runs.writers_of(records, addresses.of(name).key, request.to)
        elif request.to:
            choice.runs[site] = await runs.of_stage_after(records, writer, request.to)
        elif run := await runs.last_of_stage(records, writer):
            choice.runs[site] = [run]
            if not run.changed:
                last = await runs.last_of_stage(records, writer, changed=True)
                failed = "failed and " if run.result is None else ""
                choice.notes += [
                    f"The run in execution {run.execution_id} {failed}changed nothing.",
                    _last_change(last.execution_id if last else None),
                ]
    if catalog.branch:  # a fork is where its table starts
        choice.runs[site] = [run for run in choice.runs.get(site, ()) if not run.is_adopted]
    return choice


async def _of_track_or_process(
    warehouses: Warehouses, catalog: Catalog, name: str, request: Request
) -> Choice:
    database, id_ = warehouses.home, catalog.target_id(name)
    last = await rollbacks.last_to_undo(database, id_, children=request.children)
    if within := await rollbacks.within_process(database, id_, request.to, last):
        execution, process, task = within
        return Choice(
            name,
            refusal=f"{name} last ran as the task {task} of {process}. Undo that with `rerail "
            f"rollback --execution {execution}`, or name another run with --execution.",
        )
    if request.to:
        ids = await rollbacks.ended_after(database, id_, request.to)
        return await _of_executions(warehouses, catalog, ids, request) if ids else Choice(name)
    if last is None:
        return Choice(name)
    choice = await _of_executions(warehouses, catalog, [last], request)
    is_idle = not (choice.refusal or _has_effect(choice))
    if is_idle and (change := await rollbacks.last_with_changes(database, id_)):
        choice.notes.append(_last_change(change))
    return choice


async def _of_executions(
    warehouses: Warehouses, catalog: Catalog, ids: list[int], request: Request
) -> Choice:
    database, children = warehouses.home, request.children
    jobs = [await executions.job(database, id_) for id_ in ids]
    choice = Choice(jobs[0].target_in(catalog))
    for job in jobs:
        if job.action == "rollback":
            choice.refusal = (
                f"Execution {job.id} is a rollback. To take it back: rerail redo {job.id}"
            )
        elif job.action == "publish" and job.request:
            choice.refusal = (
                f"Execution {job.id} only published another. To undo that: rerail rollback "
                f"--execution {job.request.execution}"
            )
        elif job.action in ("cleanup", "drop", "erase"):
            choice.refusal = f"Execution {job.id} deleted data for good, and cannot be undone."
        elif job.action in ("adopt", "eject"):
            way_back = "`rerail eject`" if job.action == "adopt" else "an apply and `rerail adopt`"
            choice.refusal = (
                f"Execution {job.id} only handed tables over. The way back is {way_back}."
            )
        elif job.action == "reconcile":
            choice.refusal = f"Execution {job.id} reconciled a destination, and cannot be undone."
        elif not (await executions.job(database, job.root_id)).has_ended:
            choice.refusal = (
                f"Execution {job.root_id} has not ended. Wait for it, or cancel it; and pause its "
                "schedule, if that would start another."
            )
    if choice.refusal:
        return choice
    if jobs[0].action == "redo":
        return await _of_redo(warehouses, choice, jobs[0])
    family = await rollbacks.family(database, ids)
    members = [member for member in family if children or member.is_own]
    choice.executions = [member.id for member in members]
    choice.runs = await _runs_of(warehouses, members)
    if stand_ins := await rollbacks.stand_ins(database, choice.executions):
        found = await runs.standing(database, stand_ins)
        choice.runs[HOME] = saga.in_undo_order([*choice.runs[HOME], *found])
    for job in (it for it in jobs if it.taken_over_by):
        await _add_taken_over(warehouses, choice, job)
    choice.notes += [] if children else _children_left(catalog, family, request.cascade)
    if len(jobs) == 1 and jobs[0].undone == "all" and not any(choice.runs.values()):
        choice.notes.append(f"Execution {ids[0]} has been undone already.")
    elif len(jobs) == 1 and not choice.notes and not _has_effect(choice):
        choice.notes.append(f"Execution {ids[0]} changed nothing.")
    return choice


async def _add_taken_over(warehouses: Warehouses, choice: Choice, job: Job) -> None:
    """The runs of its steps that have since become another execution's."""
    steps = await rollbacks.standing_steps(warehouses.home, choice.executions)
    origins = await rollbacks.origins(warehouses.home, steps)
    for site, found in (await _standing(warehouses, origins)).items():
        choice.runs[site] = saga.in_undo_order([*choice.runs.get(site, ()), *found])
    choice.notes.append(f"Execution {job.taken_over_by} has taken over what {job.id} held.")


def _children_left(catalog: Catalog, family: list[Member], cascade: bool) -> list[str]:
    standing: set[int | None] = set()
    for member in reversed(family):  # children first
        if member.stands or member.id in standing:
            standing |= {member.id, member.parent_id}
    own = {member.id for member in family if member.is_own}
    but = ", but for what the cascade reaches" if cascade else ""
    return [
        f"The child {catalog.name_of(child.target_id or '')} is left as it is{but}. To undo it: "
        f"rerail rollback --execution {child.id} --children"
        for child in reversed(family)
        if child.parent_id in own and child.id in standing - own
    ]


def _has_effect(choice: Choice) -> bool:
    return any(run.changed or run.task for of_site in choice.runs.values() for run in of_site)


def _last_change(execution: int | None) -> str:
    if execution is None:
        return "No earlier run that changed anything is left."
    return f"The last run that changed anything is in execution {execution}."
