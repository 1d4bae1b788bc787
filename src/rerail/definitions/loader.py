"""Project folders in, a catalog out; or every problem that they have."""

from collections.abc import Sequence
from pathlib import Path

from rerail.definitions.checks import hand_out_checks
from rerail.definitions.destinations import Destinations
from rerail.definitions.drafts import Draft, read_console_draft, read_draft, refuse_too_many
from rerail.definitions.linking import link, relink
from rerail.definitions.namespace import STAGES, Lookup, Namespace
from rerail.definitions.problems import Problems
from rerail.definitions.strategies import Used, check_strategies, follow_renames
from rerail.definitions.structure import check_structure
from rerail.schemas.catalog import CONSOLE_PROJECT, Catalog


def load_catalog(
    folders: Sequence[Path], applied: Catalog | None = None, used: Used | None = None
) -> Catalog:
    """`applied` with the projects in `folders` added or replaced, checked as a whole."""
    problems = Problems()
    applied = applied or Catalog()
    before = applied.projects.values()
    drafts = _read(folders, {project.folder: project.name for project in before}, problems)
    return _load(drafts, applied, used or {}, problems)


def load_console(source: str, applied: Catalog, used: Used) -> Catalog:
    """`applied` with the console's project replaced by the YAML in `source`."""
    problems = Problems()
    return _load([read_console_draft(source, problems)], applied, used, problems)


def _load(drafts: list[Draft], applied: Catalog, used: Used, problems: Problems) -> Catalog:
    before = applied.projects.values()
    names, paths = {draft.name for draft in drafts}, {str(draft.folder) for draft in drafts}
    kept = [p for p in before if p.name not in names and p.folder not in paths]
    kept = [follow_renames(p, drafts) if p.name == CONSOLE_PROJECT else p for p in kept]

    namespace = Namespace(drafts, kept)
    if drafts:
        stages = sum(declared.kind in STAGES.kinds for declared in namespace.names.values())
        refuse_too_many(stages, drafts[-1].place, problems)
    projects = [link(draft, Lookup(draft.name, namespace, problems)) for draft in drafts]
    projects += [relink(project, Lookup(project.name, namespace, problems)) for project in kept]
    projects = hand_out_checks(projects)

    catalog = Catalog(projects={p.name: p for p in sorted(projects, key=lambda p: p.name)})
    check_structure(catalog, names, problems)
    strategies = check_strategies(drafts, kept, used, problems)
    destinations = Destinations(catalog, drafts, problems)
    if not namespace.incomplete:
        destinations.check_names(strategies, applied)
    destinations.check_schemas()
    problems.raise_if_any()
    destinations.check_owners()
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
