"""Plans a retract: its sources and what is downstream run as one changeset, or it is refused."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from graphlib import TopologicalSorter

from rerail.coordinator.planning.changesets import as_changeset, beside
from rerail.coordinator.planning.footprint import of_stages
from rerail.coordinator.planning.placing import destination_of, place, provisioned
from rerail.coordinator.planning.recomputing import recomputing_steps
from rerail.coordinator.planning.resolution import full_name
from rerail.coordinator.planning.stage_steps import Occasion
from rerail.coordinator.planning.unread_rows import unread_rows
from rerail.coordinator.retraction.choice import choose
from rerail.coordinator.retraction.downstream import Downstream, reached
from rerail.coordinator.retraction.on_record import OnRecord
from rerail.coordinator.retraction.places import elsewhere, placement_meant
from rerail.ledger import rollbacks
from rerail.ledger.warehouses import Warehouses
from rerail.postgres import Executor
from rerail.schemas.addresses import Addresses
from rerail.schemas.catalog import Catalog
from rerail.schemas.confirmations import fingerprint
from rerail.schemas.errors import RefusedError
from rerail.schemas.jobs import Graph, Turns, Verdict
from rerail.schemas.requests import Request
from rerail.schemas.retractions import RetractedFrom, Retraction, RetractPreview
from rerail.schemas.steps import PlannedStep, Rehearse
from rerail.schemas.surveys import LastLoad, Survey
from rerail.storage import changesets, descent, surveys
from rerail.storage.last_params import mislabelled_exports
from rerail.storage.sites import records_at
from rerail.words import some


@dataclass
class Retract:
    addresses: Addresses
    retractions: dict[str, Retraction]  # by source
    turns: Turns
    kept: Sequence[str] = ()  # histories
    params: dict[str, dict[str, str]] = field(default_factory=dict)  # of each stage's last run
    notes: Sequence[str] = ()
    refusal: str | None = None

    def preview(self) -> RetractPreview:
        preview = RetractPreview(
            sources=[
                RetractedFrom(source=name, files=[file.label for file in it.files])
                for name, it in self.retractions.items()
            ],
            downstream=[it for it in self._in_order() if it not in self.retractions],
            kept=self.kept,
            notes=self.notes,
            refusal=self.refusal,
        )
        loads = [it.loads for it in self.retractions.values()]
        basis = fingerprint(loads, preview.sources, preview.downstream, preview.kept)
        return preview.model_copy(update={"basis": basis})

    def _in_order(self) -> Iterable[str]:
        upstream = self.addresses.catalog.upstream
        after = {name: sorted(self.params.keys() & upstream[name]) for name in self.params}
        return TopologicalSorter(after).static_order()


async def plan_retract(warehouses: Warehouses, catalog: Catalog, request: Request) -> Retract:
    try:
        addresses = Addresses(catalog, await placement_meant(warehouses.home, catalog, request))
        async with records_at(warehouses, addresses.site) as records:
            return await _plan(warehouses.home, records, addresses, request)
    except RefusedError as error:
        return Retract(Addresses(catalog), {}, Turns(), refusal=str(error))


async def _plan(
    home: Executor, records: Executor, addresses: Addresses, request: Request
) -> Retract:
    catalog, placement = addresses.catalog, addresses.placement
    accepted = {
        stage for it in request.accept for stage in catalog.stages_meant_by(full_name(catalog, it))
    }
    retractions = await choose(home, records, addresses, request)
    loads = [it.loads[0] for it in retractions.values()]
    on_record = OnRecord(addresses, await descent.descendants(records, loads))
    roots = [*retractions, *on_record.stages]
    names = [*roots, *reached(catalog, roots)]
    stages = [catalog.stages[name] for name in names]
    survey = await surveys.survey(records, addresses, stages, (), surveys.EVERYTHING)
    downstream = Downstream(survey, retractions, on_record)
    # It has the turn at the histories too, so that none of them takes the rows meanwhile.
    turns = Turns(of_stages(catalog, names, placement).written)
    retract = Retract(addresses, retractions, turns)
    lasts, own_histories = downstream.last_runs(), downstream.histories_with_the_rows()
    histories = {*own_histories}
    if placement is None:
        there = await elsewhere(home, catalog, retractions)
        histories |= there.histories
        retract.notes = there.notes
    retract.kept = sorted(histories & accepted)
    retract.refusal = (
        await _held_work(records, survey, names)
        or downstream.unbuilt_input()
        or _not_accepted(sorted(histories - accepted))
        or unread_rows(survey, own_histories, lasts)
    )
    try:
        retract.params = await _last_params(home, lasts)
    except RefusedError as error:
        retract.refusal = retract.refusal or str(error)
    left = await mislabelled_exports(home, records, addresses, retract.params)
    retract.params = {name: it for name, it in retract.params.items() if name not in left}
    retract.notes = [*downstream.notes(left), *retract.notes]
    return retract


async def retract_graph(warehouses: Warehouses, occasion: Occasion) -> Graph:
    catalog, job = occasion.catalog, occasion.job
    retract = await plan_retract(warehouses, catalog, occasion.request)
    # Half a retract is of no use to anyone, so a failure discards it.
    graph = Graph(", ".join(retract.retractions) or job.target, halts_on_failure=True)
    graph.turns, graph.basis = retract.turns, retract.preview().basis
    if retract.refusal:
        graph.verdict = Verdict("rejected", retract.refusal, "refused")
        return graph
    if there := retract.addresses.placement:
        destination = destination_of(catalog, there.track)
        assert destination is not None
        placement = await place(warehouses.home, catalog, destination, job)
        occasion = replace(occasion, placement=placement)
    graph.steps = _steps(occasion, retract)
    if retract.kept:
        graph.notes.append(f"These histories stay as recorded: {some([*retract.kept], 20)}.")
    graph.notes += retract.notes
    return graph


def _steps(occasion: Occasion, retract: Retract) -> list[PlannedStep]:
    runs = [_with_its_part(it, retract) for it in recomputing_steps(occasion, retract.params)]
    rehearsals = [_rehearsal(it, retract) for it in runs if it.stage in retract.retractions]
    first = tuple(it.key for it in rehearsals)
    steps = [
        *rehearsals,
        *(
            it if it.waits_for else it.model_copy(update={"after": first})
            for it in as_changeset(occasion, runs, continues=False)
        ),
    ]
    if occasion.placement is None:
        return steps
    return provisioned(occasion.catalog, occasion.placement, steps, occasion.job.resumes)


def _with_its_part(step: PlannedStep, retract: Retract) -> PlannedStep:
    stage = step.stage or ""
    work = step.work.model_copy(update={"retracts": retract.retractions.get(stage)})
    return step.model_copy(update={"work": work})


def _rehearsal(step: PlannedStep, retract: Retract) -> PlannedStep:
    work = Rehearse(steps=(), retracts=retract.retractions[step.stage or ""])
    planned = beside(step, f"rehearse {step.key}", work)
    return planned.model_copy(update={"task": None, "stage": step.stage, "stage_id": step.stage_id})


async def _last_params(
    database: Executor, lasts: Mapping[str, LastLoad]
) -> dict[str, dict[str, str]]:
    origins = await rollbacks.origins(database, [it.step_id for it in lasts.values()])
    found = {}
    for name, last in lasts.items():
        if origin := origins.get(last.step_id):
            found[name] = origin.params
        elif last.contract.params or last.contract.window or last.file:
            raise RefusedError(
                f"The parameters of the last run of {name} are no longer kept. Rebuild it first."
            )
        else:
            found[name] = {}
    return found


async def _held_work(database: Executor, survey: Survey, stages: Sequence[str]) -> str | None:
    outputs = (it for name in stages for it in survey.addresses.catalog.stages[name].outputs)
    for table in filter(None, map(survey.table, outputs)):
        if table.changeset:
            owner = await changesets.owner(database, table.changeset)
            whose = f"execution {owner.root}" if owner else "another execution"
            return (
                f"Work of {whose} is held or under way in {table.name}. Resume it, publish it or "
                "roll it back first."
            )
    return None


def _not_accepted(histories: Sequence[str]) -> str | None:
    if not histories:
        return None
    flags = " ".join(f"--accept {name}" for name in histories)
    return (
        f"Histories downstream have read what it would change, and cannot be replayed: "
        f"{some([*histories], 20)}. To keep their rows as recorded, add {flags}"
    )
