"""Plans `adopt`, which takes over plain tables, and `eject`, which hands tables back."""

import re
from collections.abc import Collection, Iterator
from graphlib import TopologicalSorter

from rerail.coordinator.planning.resolution import full_name, plan_for
from rerail.postgres import Executor
from rerail.schemas.branches import DEFINITIONS
from rerail.schemas.catalog import Catalog
from rerail.schemas.confirmations import fingerprint
from rerail.schemas.errors import NotFoundError, UsageError, suggestion
from rerail.schemas.handover import HandoverPreview
from rerail.schemas.jobs import Graph, Turns, Verdict
from rerail.schemas.names import CONSOLE_PROJECT
from rerail.schemas.requests import Request
from rerail.schemas.steps import Adopt, Eject, PlannedStep
from rerail.storage import handover, published_names, succession
from rerail.words import some

_PROBLEMS_SHOWN = 10


async def preview(database: Executor, catalog: Catalog, request: Request) -> HandoverPreview:
    of_action = _adoption if request.action == "adopt" else _ejection
    return await of_action(database, catalog, request.target or "")


async def handover_graph(
    database: Executor, catalog: Catalog, version: int, request: Request
) -> Graph:
    found, project = await preview(database, catalog, request), request.target or ""
    graph = Graph(request.target, notes=[*found.notes], basis=found.basis)
    work: Adopt | Eject
    if request.action == "adopt":
        work, written = Adopt(stages=tuple(found.tables)), {*map(catalog.id_of, found.tables)}
    else:
        names = (*found.tables, *_tables_of(catalog, project))
        work, written = Eject(project=project), {DEFINITIONS, *map(catalog.id_of, names)}
    graph.turns = Turns(written)
    if found.refusal:
        graph.verdict = Verdict("rejected", found.refusal, "refused")
    elif written:
        step = PlannedStep(key=work.kind, task=work.kind, work=work, project="", version_id=version)
        graph.steps.append(step)
    return graph


async def _adoption(database: Executor, catalog: Catalog, name: str) -> HandoverPreview:
    found = await published_names.occupied(database, catalog, _meant(catalog, name))
    # A view is adopted after its inputs, so that it reads them as Rerail's.
    order = {it: n for n, it in enumerate(TopologicalSorter(catalog.upstream).static_order())}
    found.sort(key=lambda it: order.get(it.name, 0) if it.is_view else -1)
    problems = [
        f"Cannot adopt {it.view}: {why}."
        for it in found
        if (why := _why_not_adopted(catalog, it) or await succession.obstacle(database, it.view))
    ]
    notes = [] if found else ["No table of another's stands under a published name."]
    return _preview({it.name: it.view for it in found}, problems, notes)


def _meant(catalog: Catalog, name: str) -> Collection[str]:
    """A project, a track or a stage. By default, all tables."""
    if not name:
        return catalog.writers
    if name in catalog.projects:
        return _tables_of(catalog, name)
    name = catalog.published_elsewhere.get(name) or full_name(catalog, name)
    if name in catalog.processes:
        raise UsageError(f"{name} is a process. Name a project, a track or a stage.")
    if name not in catalog.tracks:
        return catalog.stages[name].outputs if name in catalog.stages else [name]
    stages = (catalog.stages[step.stage] for step in plan_for(catalog, name)[1].steps)
    return {output for stage in stages for output in stage.outputs}


def _why_not_adopted(catalog: Catalog, it: published_names.Occupied) -> str | None:
    if it.is_built:
        return f"Rerail has rows of its own for it. To give those up: `rerail drop {it.name}`"
    if it.name in catalog.stores:
        return "it is a store, and nothing tells which stage wrote which of its rows"
    stage = catalog.stages[it.name]
    contract = stage.contracts[it.name]
    if it.is_view and (contract.history or stage.kind == "source"):
        return "it is a view, and its stage has to keep rows"
    if stage.kind == "source" and contract.history and contract.shape.keeps_rows:
        return "its source would load again what it has, since nothing tells what that is"
    if stage.kind == "query" and contract.shape.strategy == "scd2":
        return "the versions of `scd2` have to be made by Rerail"
    return None


async def _ejection(database: Executor, catalog: Catalog, project: str) -> HandoverPreview:
    if project not in catalog.projects or project == CONSOLE_PROJECT:
        raise NotFoundError(
            f"There is no project {project}.{suggestion(project, catalog.projects)}"
        )
    stored, problems = await handover.of_project(database, catalog, project), list[str]()
    problems += _uses(catalog, project)
    if held := [it.name for it in stored if it.changeset]:
        problems.append(f"Work is held in {some(held)}. Publish it, or roll it back.")
    if lost := await published_names.losses(database, [it.id for it in stored]):
        views = some([it.view for it in stored if it.id in lost])
        problems.append(f"Something else has replaced or dropped {views}. Run that first.")
    shown = [it for it in stored if it.has_view and (it.published_heap or it.changeset)]
    for dataset in shown:
        if why := await succession.obstacle(database, dataset.view):
            problems.append(f"Cannot eject {dataset.view}: {why}.")
    notes = [f"{project} is retired, and its undo data is deleted. An apply brings it back."]
    return _preview({catalog.name_of(it.definition_id): it.view for it in shown}, problems, notes)


def _uses(catalog: Catalog, project: str) -> Iterator[str]:
    """Whatever another project's definitions refer to, they name in full."""
    own = catalog.projects[project]
    names = {*own.stages, *own.stores, *own.tracks, *own.processes, *own.pools}
    for other in (it for it in catalog.projects.values() if it is not own):
        used = names.intersection(re.findall(r'"\+?(\w+\.\w+)"', other.model_dump_json()))
        used.update(own.strategies.keys() & {it.data_strategy for it in other.tracks.values()})
        if used:
            yield f"The project {other.name} uses {some(sorted(used))}. Change or eject that first."


def _tables_of(catalog: Catalog, project: str) -> list[str]:
    return [name for name in catalog.writers if name.startswith(f"{project}.")]


def _preview(tables: dict[str, str], problems: list[str], notes: list[str]) -> HandoverPreview:
    more = [f"{len(problems) - _PROBLEMS_SHOWN} more."] if problems[_PROBLEMS_SHOWN:] else []
    return HandoverPreview(
        tables=tables,
        refusal="\n".join([*problems[:_PROBLEMS_SHOWN], *more]) or None,
        notes=notes,
        basis=fingerprint(sorted(tables.items())),
    )
