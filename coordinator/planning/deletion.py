"""Plans the executions that delete data: `cleanup` and `drop`."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import datetime

from rerail.coordinator.branches.steps import add_clearing
from rerail.coordinator.planning.placing import existing_placement, queue_for
from rerail.coordinator.planning.resolution import full_name
from rerail.ledger import branches, destinations
from rerail.ledger.warehouses import Warehouses
from rerail.postgres import Executor
from rerail.schemas.catalog import Catalog
from rerail.schemas.destinations import Area, Placement, Site
from rerail.schemas.errors import UsageError
from rerail.schemas.jobs import Graph, Turns
from rerail.schemas.requests import Request
from rerail.schemas.steps import ClearBranch, Drop, Expire, PlannedStep, Prune
from rerail.schemas.strategies import Part
from rerail.storage import datasets, placed
from rerail.storage.overdue import overdue
from rerail.storage.sites import records_at


async def expiries(
    database: Executor, as_of: datetime | None, *, even_postponed: bool
) -> list[Expire]:
    return by_database(await destinations.due(database, as_of, even_postponed=even_postponed))


def by_database(due: Iterable[destinations.Due]) -> list[Expire]:
    """One piece of work for each."""
    by_site: dict[Site, dict[Part, list[Placement]]] = defaultdict(lambda: defaultdict(list))
    for _, part, placement in due:
        by_site[placement.site][part].append(placement)
    return [Expire(due=parts) for parts in by_site.values()]


async def cleanup_graph(
    warehouses: Warehouses, catalog: Catalog, version: int, request: Request
) -> Graph:
    database, graph = warehouses.home, Graph(None)
    is_by_hand = request.requester != "expiry"
    for work in await expiries(database, request.as_of, even_postponed=is_by_hand):
        placements = [placement for each in work.due.values() for placement in each]
        graph.steps.append(
            PlannedStep(
                key=str(len(graph.steps)),
                work=work,
                project=placements[0].track.partition(".")[0],
                task=f"expiry of {placements[0].track}",
                version_id=version,
                settings={"queue": queue_for(catalog, placements[0])},
            )
        )
        graph.turns |= Turns(
            {*await destinations.touched(database, {p.execution for p in placements})}
        )
    for name in await branches.unused(database, request.as_of):
        add_clearing(graph, ClearBranch(branch=name, why="unused", as_of=request.as_of), version)
    if is_by_hand and await overdue(warehouses, catalog, request.as_of):  # or upkeep sees to it
        graph.steps.append(
            PlannedStep(
                key="prune",
                work=Prune(as_of=request.as_of),
                follows=[step.key for step in graph.steps],
                project="",
                task="undo data and history",
                version_id=version,
            )
        )
    if not graph.steps:
        graph.notes.append("Nothing is due for deletion.")
    return graph


async def drop_graph(
    warehouses: Warehouses, catalog: Catalog, version: int, request: Request
) -> Graph:
    name = request.target or ""
    placement = await existing_placement(warehouses.home, catalog, request.track)
    # It need not be defined any more.
    meant = {name, *(f"{project}.{name}" for project in catalog.projects)}
    stored = await _stored(warehouses, catalog, placement, meant)
    if name not in stored:
        is_removed = len(stored) == 1 and meant.isdisjoint(catalog.names)
        name = next(iter(stored)) if is_removed else full_name(catalog, name)
    if name not in stored and (name not in catalog.writers or not catalog.table(name)):
        raise UsageError(f"{name} has no table. Drop a source, a query or a store.")
    area, id_ = stored.get(name) or catalog.area(name), catalog.id_of(name)
    there = placement and placement.by_id
    step = PlannedStep(
        key=name,
        work=Drop(scope=there.view(id_, area) if there else ""),
        project=name.partition(".")[0],
        stage=name,
        stage_id=id_,
        version_id=version,
        placement=placement,
    )
    return Graph(name, [step], turns=Turns({there.resource(id_, area) if there else id_}))


async def _stored(
    warehouses: Warehouses, catalog: Catalog, placement: Placement | None, names: set[str]
) -> dict[str, Area | None]:
    """Those that have a table, and in which schema of a destination."""
    if placement is None:
        return dict.fromkeys(await datasets.built(warehouses.home, catalog, names))
    areas = {placement.schema_of(area): area for area in placement.schemas}
    async with records_at(warehouses, placement.site) as records:
        tables = await placed.in_schemas(records, areas)
    found = {catalog.name_of(it.definition_id): areas[it.view.partition(".")[0]] for it in tables}
    return {name: area for name, area in found.items() if name in names}
