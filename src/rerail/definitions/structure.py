"""The problems that show only in the catalog as a whole."""

from collections.abc import Iterable, Mapping
from pathlib import PurePosixPath

from rerail.definitions.graphs import cycle_path, find_cycles, in_order
from rerail.definitions.problems import Problems
from rerail.schemas.catalog import Catalog
from rerail.schemas.errors import UsageError
from rerail.schemas.names import matching
from rerail.schemas.processes import MAX_DEPTH
from rerail.schemas.projects import Project
from rerail.schemas.selectors import is_selector, select
from rerail.schemas.selects import Place


def check_structure(catalog: Catalog, loaded: set[str], problems: Problems) -> None:
    """`loaded` names the projects whose files the user has in hand, and has had read whole."""
    needs: dict[str, Iterable[str]] = {name: s.inputs for name, s in catalog.stages.items()}
    needs |= {store: catalog.writers[store] for store in catalog.stores}
    places = {name: stage.place for name, stage in catalog.stages.items()}
    _check_cycles(needs, "depends on", places, loaded, problems)

    children = {
        name: [task.process for task in model.definition.tasks.values() if task.process]
        for name, model in catalog.processes.items()
    }
    places = {name: model.place for name, model in catalog.processes.items()}
    _check_cycles(children, "runs", places, loaded, problems)
    _check_depth(children, places, problems)

    for project in catalog.projects.values():
        _check_exclusions(catalog, project, problems)
        if project.name in loaded:
            _check_selectors(catalog, project, problems)
        _check_exported_files(project, problems)
    _check_virtual_stores(catalog, problems)
    _check_conditions(catalog, problems)
    _check_triggers(catalog, problems)


def _check_cycles(
    graph: Mapping[str, Iterable[str]],
    relation: str,
    places: dict[str, Place],
    loaded: set[str],
    problems: Problems,
) -> None:
    for cycle in find_cycles(graph):
        placed = (name for name in cycle if name in places)
        first = min(placed, key=lambda name: (name.partition(".")[0] not in loaded, name))
        path = cycle_path(cycle, first)
        problems.add(places[first], f"A cycle, in which each {relation} the next: {path}.")


def _check_depth(
    children: dict[str, list[str]], places: dict[str, Place], problems: Problems
) -> None:
    deepest: dict[str, tuple[int, str]] = {}  # how many levels, and the process at the bottom
    for name in in_order(children):
        below = (deepest[child] for child in children[name] if child in deepest)
        levels, bottom = max(below, default=(0, name))
        deepest[name] = levels + 1, bottom
        if levels == MAX_DEPTH:  # only the first level too many: its parents are not to blame
            text = f"Processes are limited to {MAX_DEPTH} levels, but from {name} to {bottom}"
            problems.add(places[name], f"{text} there are {levels + 1}.")


def _check_exclusions(catalog: Catalog, project: Project, problems: Problems) -> None:
    """A root that is excluded by way of a store. Linking has reported the plain case."""
    for name, track in project.tracks.items():
        roots = [root.removeprefix("+") for root in track.roots if not is_selector(root)]
        stages = {stage for root in roots for stage in catalog.stages_meant_by(root)}
        for exclusion in (entry for entry in track.exclude if not matching(entry, roots)):
            for stage in stages.intersection(catalog.stages_meant_by(exclusion)):
                text = (
                    f"Track {name}: {stage} is both a root and excluded, as a store stands for "
                    "the analyses that write it. Remove one of the two."
                )
                problems.add(project.track_places[name], text)


def _check_selectors(catalog: Catalog, project: Project, problems: Problems) -> None:
    for name, track in project.tracks.items():
        for selector in filter(is_selector, (*track.roots, *track.exclude)):
            try:
                if not select(catalog, selector) and selector in track.roots:
                    raise UsageError(f"{selector.rpartition(': ')[2]} selects no stage.")
            except UsageError as error:
                problems.add(project.track_places[name], f"Track {name}: {error}")


def _check_exported_files(project: Project, problems: Problems) -> None:
    """Side by side, neither would know which file its undo has to bring back."""
    writers: dict[PurePosixPath, str] = {}
    for stage in project.stages.values():
        if stage.kind == "export":
            first = writers.setdefault(PurePosixPath(stage.definition.file), stage.name)
            if first != stage.name:
                problems.add(stage.place, f"{stage.name} has the file of {first}. Give it its own.")


def _check_virtual_stores(catalog: Catalog, problems: Problems) -> None:
    for store in filter(catalog.is_virtual, catalog.stores):
        for stage in (catalog.stages[name] for name in catalog.writers[store]):
            # It joins the plan of every reader, and must then change no table unasked.
            for other in (name for name in stage.outputs if not catalog.is_virtual(name)):
                text = f"{stage.name} writes the virtual store {store}, so {other} must be virtual"
                problems.add(stage.place, f"{text} too. Split the analysis in two.")


def _check_conditions(catalog: Catalog, problems: Problems) -> None:
    for sql in (it for model in catalog.processes.values() for it in model.conditions.values()):
        for name in filter(catalog.is_virtual, catalog.writers.keys() & sql.relations.values()):
            text = f"A `when` cannot read {name}, which is virtual. Give that a table."
            problems.add(sql.place, text)


def _check_triggers(catalog: Catalog, problems: Problems) -> None:
    """The rows of a view change with no run of it, so `changed` would stay silent."""
    for model in catalog.processes.values():
        for trigger in model.definition.triggers:
            if trigger.event == "changed" and catalog.is_view(trigger.stage):
                problems.add(
                    model.place,
                    f"{model.name} waits for {trigger.stage} to change, but a view keeps no rows. "
                    "Name the tables that it reads, or give the event succeeded.",
                )
