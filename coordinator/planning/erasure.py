"""Plans `rerail erase`: the rows go, then each place computes anew and forgets its past."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace

from rerail.coordinator.branches.steps import add_clearing
from rerail.coordinator.planning.changesets import beside, publishing
from rerail.coordinator.planning.erasure_reach import Place, downstream, in_no_place, places_of
from rerail.coordinator.planning.erasure_sites import unrecorded_sites
from rerail.coordinator.planning.placing import provisioned
from rerail.coordinator.planning.recomputing import recomputing_steps
from rerail.coordinator.planning.resolution import full_name
from rerail.coordinator.planning.stage_steps import Occasion
from rerail.ledger.warehouses import Warehouses
from rerail.schemas.catalog import Catalog, SourceStage
from rerail.schemas.erasures import BEYOND_REACH, erasure_turn
from rerail.schemas.errors import RefusedError, UsageError, suggestion
from rerail.schemas.jobs import Graph, Turns
from rerail.schemas.requests import Request
from rerail.schemas.step_settings import StepSettings
from rerail.schemas.steps import ClearBranch, Erase, Open, PlannedStep, Publish, Purge, Work
from rerail.storage import branches, erased_rows, erasing
from rerail.words import some


@dataclass
class Erasure:
    name: str
    work: Erase
    places: list[Place]
    unrecorded: set[str]  # tables downstream, of runs that a restored ledger has lost

    @property
    def histories(self) -> list[str]:
        return sorted(self.unrecorded.union(*(place.histories for place in self.places)))

    @property
    def notes(self) -> list[str]:
        rewritten = {path for place in self.places for path in place.rewritten}
        earlier = (
            address.view
            for place in self.places
            for address in map(place.addresses.of, [] if place.is_current else place.derived)
            if address.key.kind == "table"
        )
        lists = {
            "These are histories, or cannot be computed again. They need an erase of their own": (
                self.histories
            ),
            "These results of earlier runs are deleted whole": sorted({*earlier}),
            "An export writes only its last file again. Look at these yourself": sorted(
                {path for place in self.places for path in place.exported} - rewritten
            ),
        }
        notes = (f"{text}: {some(names, 100)}." for text, names in lists.items() if names)
        return [*notes, BEYOND_REACH]


async def plan_erasure(warehouses: Warehouses, catalog: Catalog, request: Request) -> Erasure:
    assert request.digests is not None
    name = full_name(catalog, request.target or "")
    settings = catalog.table(name) if catalog.writers.get(name) else None
    if settings is None or catalog.is_virtual(name):
        raise UsageError(f"{name} has no table. Erase from a source, a query or a store.")
    source = stage if isinstance(stage := catalog.stages.get(name), SourceStage) else None
    rejects = source.rejects if source else None
    places = await places_of(warehouses, catalog, [name, *filter(None, [rejects])])
    stages = {it.name: it.outputs for it in downstream(catalog, name)}
    sites = [*dict.fromkeys(place.addresses.site for place in places)]
    sites += await unrecorded_sites(warehouses, catalog, stages, sites)
    later = {it for outputs in stages.values() for it in outputs} - {name, rejects}
    are_text, unrecorded = dict[str, bool](), set[str]()
    for site in sites:
        async with warehouses.at(site) as records, records.session() as session:
            unrecorded |= await in_no_place(session, site, places, later)
            for dataset in await erasing.copies(session, [catalog.id_of(name)]):
                for _, table in await erasing.tables_of(session, dataset):
                    columns = (it for it in table.columns if not it.name.startswith("_rerail_"))
                    are_text = {it.name: erased_rows.is_text(it) for it in columns} | are_text
    if not are_text:
        raise RefusedError(f"{name} has not been built, so there is nothing to erase from.")
    if (column := request.digests.column) not in are_text:
        hint = suggestion(column, are_text) or f" The columns are {some([*are_text], 20)}."
        raise UsageError(f"{name} has no column {column}.{hint}")
    work = Erase(
        digests=request.digests,
        is_text=are_text[column],
        key=settings.key,
        cursor=source.definition.cursor if source else None,
        rejects=rejects and catalog.id_of(rejects),
        sites=sites,
    )
    return Erasure(name, work, places, unrecorded)


async def erasure_graph(warehouses: Warehouses, occasion: Occasion) -> Graph:
    """Inputs may have moved on by a resume, so all steps after the first then have new keys."""
    catalog = occasion.catalog
    erasure = await plan_erasure(warehouses, catalog, occasion.request)
    name, stages = erasure.name, downstream(catalog, erasure.name)
    first = _step(occasion, name, erasure.work, "erase")
    graph = Graph(name, [first], notes=erasure.notes)
    for place in (it for it in erasure.places if it.derived):
        there = replace(occasion, target=name, placement=place.addresses.placement)
        label = f"{there.placement.execution if there.placement else 0} {occasion.job.resumes}"
        recomputing = _recomputing(there, place, label) if place.is_current else []
        for steps in (recomputing, [*_purging(there, place, label)]):
            inner = {key for step in graph.steps for key in step.after}
            last = tuple(step.key for step in graph.steps if step.key not in inner)
            graph.steps += (it.model_copy(update={"after": it.after or last}) for it in steps)
    # Histories too, or one could be reading the rows while they go.
    tables = {it for stage in stages for it in stage.outputs if not catalog.is_virtual(it)}
    graph.turns = Turns(
        write={
            catalog.resource(table, place.addresses.placement)
            for place in erasure.places
            for table in tables
        },
        undo={erasure_turn(catalog.id_of(table)) for table in tables},
    )
    for branch in await branches.made_from(warehouses.home, [*map(catalog.id_of, tables)]):
        add_clearing(graph, ClearBranch(branch=branch, why="erased"), occasion.version, [first.key])
    return graph


def _recomputing(occasion: Occasion, place: Place, label: str) -> list[PlannedStep]:
    """In one commit, each stage with the parameters of its last run. Held work is discarded."""
    catalog, placement = occasion.catalog, occasion.placement
    changeset = f"{occasion.job.id} in {placement.execution if placement else 0}"
    stages = [it for it in downstream(catalog, occasion.target) if it.name in place.recomputed]
    written = {name for stage in stages for name in stage.outputs}
    reads = sorted({name for stage in stages for name in stage.inputs} - written)
    tables = sorted(it for it in {*written, *place.derived} if not catalog.is_virtual(it))
    opening = beside(
        _step(occasion, place.derived[0], Open(), "").model_copy(update={"changeset": changeset}),
        f"open {label}",
        Open(writes=tables, reads=reads),
    )
    steps = [
        step.model_copy(update={"changeset": changeset, "after": (opening.key, *step.after)})
        for step in recomputing_steps(occasion, place.recomputed, "after an erase", f"{label} ")
    ]
    first, *rest = publishing(catalog, steps or [opening], label, Publish(rechecks=True))
    after = (opening.key, *(step.key for step in steps))
    steps = [opening, *steps, first.model_copy(update={"after": after}), *rest]
    return (
        provisioned(catalog, placement, steps, label, erases=True)
        if placement and stages
        else steps
    )


def _purging(occasion: Occasion, place: Place, label: str) -> Iterator[PlannedStep]:
    """On each queue, since only its workers need see an export's folder."""
    by_queue = defaultdict(list)
    for name in place.derived:
        by_queue[_queue(occasion.catalog, name)].append(name)
    for queue, names in by_queue.items():
        keys = [place.addresses.of(name).key for name in names]
        work = Purge(datasets=keys, deletes_tables=not place.is_current)
        step = _step(occasion, names[0], work, f"purge {label} {queue}")
        yield step.model_copy(update={"stage": None, "stage_id": None, "task": "earlier versions"})


def _step(occasion: Occasion, table: str, work: Work, key: str) -> PlannedStep:
    return PlannedStep(
        key=key,
        work=work,
        project=table.partition(".")[0],
        stage=table,
        stage_id=occasion.catalog.id_of(table),
        version_id=occasion.version,
        settings=StepSettings(queue=_queue(occasion.catalog, table)),
        placement=occasion.placement,
    )


def _queue(catalog: Catalog, table: str) -> str | None:
    return catalog.stages[catalog.writers[table][0]].definition.queue
