"""Project folders in, a catalog out; or every problem that they have."""

from collections.abc import Sequence
from pathlib import Path

from rerail.definitions.cycles import find_cycles
from rerail.definitions.drafts import Draft, read_draft, refuse_too_many
from rerail.definitions.linking import Linker
from rerail.definitions.namespace import Namespace
from rerail.definitions.problems import Problems
from rerail.schemas.catalog import Catalog


def load_catalog(folders: Sequence[Path], applied: Catalog | None = None) -> Catalog:
    """`applied` with the projects in `folders` added or replaced, checked as a whole."""
    problems = Problems()
    before = applied.projects.values() if applied else ()
    drafts = _read(folders, {project.folder: project.name for project in before}, problems)
    names, paths = {draft.name for draft in drafts}, {str(draft.folder) for draft in drafts}
    kept = [p for p in before if p.name not in names and p.folder not in paths]

    namespace = Namespace(drafts, kept, problems)
    if drafts:
        stages = sum(declared.kind != "track" for declared in namespace.names.values())
        refuse_too_many(stages, drafts[-1].place, problems)
    projects = [Linker(draft.name, namespace, problems).link(draft) for draft in drafts]
    projects += [Linker(project.name, namespace, problems).recheck(project) for project in kept]

    catalog = Catalog(projects={p.name: p for p in sorted(projects, key=lambda p: p.name)})
    _check_cycles(catalog, names, problems)
    problems.raise_if_any()
    return catalog


def _read(
    folders: Sequence[Path], applied_names: dict[str, str], problems: Problems
) -> list[Draft]:
    drafts = [
        read_draft(folder, applied_names.get(str(folder), folder.name), problems)
        for folder in dict.fromkeys(folder.resolve() for folder in folders)
    ]
    first: dict[str, Draft] = {}
    for draft in drafts:
        if (other := first.setdefault(draft.name, draft)) is not draft:
            problems.add(draft.place, f"The project in {other.folder} is also named {draft.name}.")
    return drafts


def _check_cycles(catalog: Catalog, loaded: set[str], problems: Problems) -> None:
    stages = catalog.stages
    for cycle in find_cycles({name: stage.inputs for name, stage in stages.items()}):
        # Start from a stage whose file the user has in hand.
        first = min(cycle, key=lambda name: (stages[name].project not in loaded, name))
        start = cycle.index(first)
        path = " -> ".join([*cycle[start:], *cycle[:start], first])
        problems.add(stages[first].place, f"A cycle, in which each reads the next: {path}.")
