"""The graph of all projects, and the state of each stage in it."""

from collections.abc import Collection, Iterable
from operator import attrgetter

from rerail.client.installation import Installation
from rerail.client.tracks import processes, tracks
from rerail.ledger import executions, overview, turns
from rerail.ledger.overview import LastStep
from rerail.postgres import Database
from rerail.schemas.catalog import Catalog
from rerail.schemas.overview import BareNode, LastFailure, Node, Pipeline, State
from rerail.schemas.reports import StageStatus
from rerail.storage import datasets
from rerail.storage.datasets import Mark

_by_time = attrgetter("at")


async def graph(installation: Installation) -> Pipeline:
    database, (_, catalog) = installation.database, await installation.catalog()
    marks = await _marks(database, catalog)
    statuses = await installation.surveyed.statuses(catalog, marks)
    return Pipeline(
        nodes=await nodes(database, catalog, statuses.values(), marks),
        tracks=await tracks(installation),
        processes=await processes(installation),
    )


async def survey(installation: Installation) -> None:
    """So that the next graph finds little left to do."""
    _, catalog = await installation.catalog()
    await installation.surveyed.statuses(catalog, await _marks(installation.database, catalog))


def outline(catalog: Catalog) -> list[BareNode]:
    kinds = {name: stage.kind for name, stage in catalog.stages.items()}
    return [
        BareNode(name=name, kind=kinds.get(name, "store"), inputs=inputs_of(catalog, name))
        for name in sorted({*catalog.stages, *catalog.stores})
    ]


async def _marks(database: Database, catalog: Catalog) -> dict[str, Mark]:
    """By name. A removed definition, or one that is now of another kind, has left a dataset."""
    _, active = await executions.active_ids(database)
    found = {}
    for mark in await datasets.marks(database, active):
        name = catalog.name_of(mark.definition_id)
        is_export = name in catalog.stages and catalog.stages[name].kind == "export"
        is_defined = name in catalog.writers and catalog.id_of(name) == mark.definition_id
        if is_defined and is_export == (mark.kind == "file"):
            found[name] = mark
    return found


async def nodes(
    database: Database,
    catalog: Catalog,
    statuses: Collection[StageStatus],
    marks: dict[str, Mark] | None = None,
) -> list[Node]:
    """Without `marks`, the statuses themselves say how many rows there are, and who holds any."""
    writers = {it.name: [*map(catalog.id_of, writers_of(catalog, it.name))] for it in statuses}
    last_steps = await overview.last_steps(database, {id_ for it in writers.values() for id_ in it})
    running, holders = await overview.running_stages(database), await turns.holders(database)

    def node(status: StageStatus) -> Node:
        name = status.name
        stored = (marks and marks.get(name)) or status
        steps = [last_steps[it] for it in writers[name] if it in last_steps]
        last = max(steps, key=_by_time, default=None)
        is_virtual, failure = catalog.is_virtual(name), _failure(catalog, steps)
        has_run = any(it.has_success for it in steps)
        # A virtual table is gone after its run, so only its steps show that it had one.
        is_built = has_run if is_virtual else stored.rows is not None or status.last_run_at
        applies: dict[State, object] = {
            "running": not running.isdisjoint(writers[name]),
            "failed": failure and name in catalog.stages,
            "held": stored.held_by,
            "warned": status.warnings,
            "stale": status.stale,
            "fresh": is_built,
        }
        state: State = next(filter(applies.get, applies), "not built")
        stage = catalog.stages.get(name)
        return Node(
            name=name,
            project=name.partition(".")[0],
            kind=status.kind,
            state=state,
            description=(stage.definition if stage else catalog.stores[name]).description,
            inputs=inputs_of(catalog, name),
            is_virtual=is_virtual,
            history=status.history,
            rows=None if catalog.is_view(name) else stored.rows,
            stale=status.stale,
            warnings=status.warnings,
            failure=failure,
            last_status="running" if state == "running" else last.status if last else None,
            last_execution=last.execution if last else status.last_execution,
            last_run_at=last.at if last else status.last_run_at,
            reserved_by=holders.get(catalog.resource(name, None)) if holders else None,
            held_by=stored.held_by,
        )

    return [*map(node, statuses)]


def _failure(catalog: Catalog, steps: Iterable[LastStep]) -> LastFailure | None:
    if not (failed := [it for it in steps if it.status == "failed"]):
        return None
    step = max(failed, key=_by_time)
    return LastFailure(
        stage=catalog.name_of(step.stage_id),
        execution=step.execution,
        root=step.root,
        at=step.at,
        error=step.error or "",
    )


def writers_of(catalog: Catalog, name: str) -> list[str]:
    return catalog.writers.get(name, [name])


def inputs_of(catalog: Catalog, name: str) -> list[str]:
    if name in catalog.stores:
        return catalog.writers[name]
    stage = catalog.stages[name]
    shown_by_views = {it for view in stage.inputs for it in catalog.behind(view)}
    return sorted(stage.inputs.keys() - shown_by_views.intersection(stage.view_inputs))
