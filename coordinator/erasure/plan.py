"""Plans `rerail erase`: the rows go, then each place computes anew and forgets its past."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

from rerail.coordinator.branches.steps import add_clearing
from rerail.coordinator.erasure.columns import StoredColumns
from rerail.coordinator.erasure.reach import Place, Reach, in_no_place, reach_of
from rerail.coordinator.erasure.sites import unrecorded_sites
from rerail.coordinator.planning.changesets import beside, publishing
from rerail.coordinator.planning.placing import provisioned
from rerail.coordinator.planning.recomputing import recomputing_steps
from rerail.coordinator.planning.reconciling import reconcile_step
from rerail.coordinator.planning.resolution import full_name
from rerail.coordinator.planning.stage_steps import Occasion
from rerail.ledger.warehouses import Warehouses
from rerail.schemas.catalog import Catalog
from rerail.schemas.destinations import HOME
from rerail.schemas.erasures import BEYOND_REACH, erasure_turn
from rerail.schemas.errors import UsageError
from rerail.schemas.jobs import Graph, Turns
from rerail.schemas.records import DatasetKey
from rerail.schemas.requests import Request
from rerail.schemas.stages import SourceStage
from rerail.schemas.step_settings import StepSettings
from rerail.schemas.steps import (
    ClearBranch,
    Erase,
    Open,
    PlannedStep,
    Publish,
    Purge,
    Reconcile,
    Work,
)
from rerail.storage import branches, user_views
from rerail.words import some


@dataclass
class Erasure:
    name: str
    work: Erase
    reach: Reach
    unrecorded: set[str]  # tables downstream, of runs that a restored ledger has lost
    materialized: set[str]  # the users' materialized views that may have the rows

    @property
    def places(self) -> list[Place]:
        return self.reach.places

    @property
    def histories(self) -> list[str]:
        return sorted(self.unrecorded.union(*(place.histories for place in self.places)))

    def earlier_files(self, place: Place) -> dict[DatasetKey, dict[int, str]]:
        """By export and step, the paths of the files that no stage writes again."""
        rewritten = {path for it in self.places for path in it.rewritten}
        return {
            export: {step: it.path for step, it in files.items() if it.path not in rewritten}
            for export, files in place.exported.items()
        }

    @property
    def notes(self) -> list[str]:
        exports = (it for place in self.places for it in self.earlier_files(place).values())
        earlier = (
            address.view
            for place in self.places
            for address in map(place.addresses.of, [] if place.is_current else place.derived)
            if address.key.kind == "table"
        )
        abandoned = (it.view for place in self.places for it, goes in place.abandoned if goes)
        lists = {
            "These are histories, or cannot be computed again. They need an erase of their own": (
                self.histories
            ),
            "These results of earlier runs are deleted whole": sorted({*earlier}),
            "These derived tables are no longer written, and are deleted whole": sorted(
                {*abandoned}
            ),
            "These files of earlier runs are written again without the rows. The run warns of "
            "each that cannot be": sorted({path for paths in exports for path in paths.values()}),
            "Refresh these materialized views afterwards, and erase from what has read them": (
                sorted(self.materialized)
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
    if catalog.is_view(name):
        raise UsageError(
            f"{name} is a view, and keeps no rows. Erase from the table that it reads."
        )
    source = stage if isinstance(stage := catalog.stages.get(name), SourceStage) else None
    reach, table_id = await reach_of(warehouses, catalog, name), catalog.id_of(name)
    stages = {it.name: it.outputs for it in reach.stages}
    sites = [*dict.fromkeys(place.addresses.site for place in reach.places)]
    sites += await unrecorded_sites(warehouses, catalog, stages, sites)
    later = {it for outputs in stages.values() for it in outputs}
    later -= {name, *map(catalog.name_of, reach.rejects)}
    renames = source.definition.rename_columns if source else {}
    stored, unrecorded, materialized = StoredColumns(name, renames), set[str](), set[str]()
    for site in sites:
        async with warehouses.at(site) as records, records.session() as session:
            unrecorded |= await in_no_place(session, site, reach.places, later)
            await stored.add(session, table_id)
            materialized |= await user_views.materialized_over(session, {table_id, *reach.traced})
    column = stored.column(request.digests.column)
    stage, known = catalog.stages.get(name), stored.known_with(column)
    key = settings.key
    if stage and stage.kind == "model":
        key = stage.node.key_among({*known, column.name})
    work = Erase(
        digests=request.digests,
        column=column,
        known_columns=known,
        renames=renames,
        key=key,
        cursor=source.definition.cursor if source else None,
        rejects=sorted(reach.rejects),
        sites=sites,
    )
    return Erasure(name, work, reach, unrecorded, materialized)


async def erasure_graph(warehouses: Warehouses, occasion: Occasion) -> Graph:
    """Inputs may have moved on by a resume, so all steps after the first then have new keys."""
    catalog = occasion.catalog
    erasure = await plan_erasure(warehouses, catalog, occasion.request)
    name, stages = erasure.name, erasure.reach.stages
    first = _step(occasion, name, erasure.work, "erase")
    graph = Graph(name, [first], notes=erasure.notes)
    for place in (it for it in erasure.places if it.derived or it.abandoned or it.exported):
        there = replace(occasion, target=name, placement=place.addresses.placement)
        label = f"{there.placement.execution if there.placement else 0} {occasion.job.resumes}"
        recomputing = (
            _recomputing(there, place, label) if place.is_current and place.derived else []
        )
        # Earlier files come last, since they must not be made from undo data that has the rows.
        files = [*_purging_files(there, erasure.earlier_files(place), label)]
        for steps in (recomputing, [*_purging(there, place, label)], files):
            inner = {key for step in graph.steps for key in step.after}
            last = tuple(step.key for step in graph.steps if step.key not in inner)
            graph.steps += (it.model_copy(update={"after": it.after or last}) for it in steps)
    graph.steps += _marking(occasion, erasure, tuple(step.key for step in graph.steps))
    # Histories too, or one could be reading the rows while they go.
    tables = {it for stage in stages for it in stage.outputs if not catalog.is_virtual(it)}
    tables |= {*map(catalog.name_of, erasure.reach.rejects)}
    tables |= {catalog.name_of(it.definition_id) for at in erasure.places for it, _ in at.abandoned}
    graph.turns = Turns(
        write={
            catalog.resource(table, place.addresses.placement)
            for place in erasure.places
            for table in tables
        },
        undo={erasure_turn(catalog.id_of(table)) for table in tables},
    )
    ids = {*map(catalog.id_of, tables), *erasure.reach.traced}
    for branch in await branches.made_from(warehouses.home, ids):
        add_clearing(graph, ClearBranch(branch=branch, why="erased"), occasion.version, [first.key])
    return graph


def _marking(occasion: Occasion, erasure: Erasure, after: tuple[str, ...]) -> list[PlannedStep]:
    """A destination that is restored from before the erase then lacks a record, and is refused."""
    placements = filter(None, (it.addresses.placement for it in reversed(erasure.places)))
    by_site = {it.site: it for it in placements if it.site != HOME}
    catalog, work = occasion.catalog, Reconcile(part="mark an erase")
    steps = (
        reconcile_step(
            catalog, occasion.version, it, work, f"mark {it.execution} {occasion.job.resumes}"
        )
        for it in by_site.values()
    )
    return [step.model_copy(update={"after": after}) for step in steps]


def _recomputing(occasion: Occasion, place: Place, label: str) -> list[PlannedStep]:
    """In one commit, each stage with the parameters of its last run. Held work is discarded."""
    catalog, placement = occasion.catalog, occasion.placement
    changeset = f"{occasion.job.id} in {placement.execution if placement else 0}"
    stages = [it for it in place.stages if it.name in place.recomputed]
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
    catalog, groups = occasion.catalog, defaultdict(list)
    for name in place.derived:
        groups[_queue(catalog, name), not place.is_current].append(place.addresses.of(name).key)
    for dataset, goes in place.abandoned:
        groups[_queue(catalog, occasion.target), goes].append(dataset.key)
    shaped = {place.addresses.of(name).key for name in place.shaped_by_rows}
    shaped.update(dataset.key for dataset, _ in place.abandoned)  # nothing tells what made those
    for (queue, goes), keys in groups.items():
        work = Purge(
            datasets=[*dict.fromkeys(keys)],
            deletes_tables=goes,
            shaped_by_rows=[it for it in dict.fromkeys(keys) if it in shaped],
        )
        yield _purge_step(occasion, work, queue, f"purge {label} {queue} {goes}")


def _purging_files(
    occasion: Occasion, exports: Mapping[DatasetKey, Mapping[int, str]], label: str
) -> Iterator[PlannedStep]:
    catalog = occasion.catalog
    for key, paths in exports.items():
        name = catalog.name_of(key.definition_id)
        is_defined = name in catalog.stages
        if paths or not is_defined:
            work = Purge(datasets=[key], deletes_tables=False, earlier_files=[*paths])
            queue = _queue(catalog, name if is_defined else occasion.target)
            yield _purge_step(occasion, work, queue, f"files {label} {name} {key.scope}")


def _purge_step(occasion: Occasion, work: Purge, queue: str | None, key: str) -> PlannedStep:
    unnamed = {"stage": None, "stage_id": None, "task": "earlier versions"}
    step = _step(occasion, occasion.target, work, key)
    return step.model_copy(update={**unnamed, "settings": StepSettings(queue=queue)})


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
