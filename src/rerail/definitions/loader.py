"""Project folders in, a catalog out; or every problem that they have."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from rerail.definitions.contracts import settled_since
from rerail.definitions.destinations import Destinations
from rerail.definitions.drafts import Draft, read_console_draft, read_draft, refuse_too_many
from rerail.definitions.linking import link, relink
from rerail.definitions.namespace import STAGES, Lookup, Namespace
from rerail.definitions.problems import Problems
from rerail.definitions.published_names import check_published_names
from rerail.definitions.renames import Renames
from rerail.definitions.secret_urls import refuse_secret_urls
from rerail.definitions.selects import refuse_templates, texts
from rerail.definitions.strategies import Used, check_strategies, follow_renames
from rerail.definitions.structure import check_structure
from rerail.definitions.unit_tests import link_tests
from rerail.definitions.user_views import UserViews, with_view_inputs
from rerail.definitions.views import check_views, with_tables_behind_views
from rerail.schemas.catalog import Catalog
from rerail.schemas.names import CONSOLE_PROJECT
from rerail.schemas.projects import Project
from rerail.schemas.selects import Place
from rerail.schemas.unit_tests import LinkedTest


@dataclass(frozen=True)
class Installed:
    """What definitions are checked against. By default, an installation with nothing in it."""

    catalog: Catalog = field(default_factory=Catalog)
    version: int = 0
    strategies: Used = field(default_factory=dict)
    with_tables: Collection[str] = ()  # ids
    views: UserViews = field(default_factory=dict)


def load_catalog(
    folders: Sequence[Path],
    installed: Installed | None = None,
    retired: Collection[str] = (),
    problems: Problems | None = None,
) -> Catalog:
    """With the projects in `folders` added or replaced and the `retired` gone, all checked."""
    installed, problems = installed or Installed(), problems or Problems()
    drafts = _read(folders, installed.catalog, problems)
    catalog = _load(drafts, installed, retired, problems)
    link_tests(drafts, catalog, problems)
    refuse_templates(installed.catalog, catalog, problems)
    refuse_secret_urls(installed.catalog, catalog, problems)
    catalog = settled_since(installed.catalog, catalog, problems)
    problems.raise_if_any()
    return catalog


def read_catalog(
    folders: Sequence[Path], installed: Installed | None = None, retired: Collection[str] = ()
) -> Catalog:
    """Without contracts, which only an apply settles."""
    installed, problems = installed or Installed(), Problems()
    return _load(_read(folders, installed.catalog, problems), installed, retired, problems)


def read_tests(
    folders: Sequence[Path], installed: Installed, retired: Collection[str]
) -> tuple[Catalog, list[LinkedTest]]:
    """The same catalog, and the tests of the projects in `folders`."""
    problems = Problems()
    drafts = _read(folders, installed.catalog, problems)
    catalog = _load(drafts, installed, retired, problems)
    tests = link_tests(drafts, catalog, problems)
    problems.raise_if_any()
    return catalog, tests


def load_console(source: str, applied: Catalog, used: Used) -> Catalog:
    """`applied` with the console's project, which has no stages, replaced by that in `source`."""
    problems = Problems()
    installed = Installed(applied, strategies=used)
    catalog = _load([read_console_draft(source, problems)], installed, (), problems)
    projects = (
        _placeless(it) if it.name == CONSOLE_PROJECT else it for it in catalog.projects.values()
    )
    return applied.with_projects(projects).with_stages(applied.stages)


def _placeless(console: Project) -> Project:
    """Its lines are those of a text that nobody can open."""
    place = Place(file="the console", line=0)
    places = {
        "track_places": dict.fromkeys(console.tracks, place),
        "strategy_places": dict.fromkeys(console.strategies, place),
    }
    return console.model_copy(update=places)


def relinked(catalog: Catalog) -> Catalog:
    projects = list(catalog.projects.values())
    return _linked([], projects, Namespace([], projects), Catalog(), catalog.ids, Problems())


def _load(
    drafts: list[Draft], installed: Installed, retired: Collection[str], problems: Problems
) -> Catalog:
    applied = installed.catalog
    names, paths = {draft.name for draft in drafts}, {str(draft.folder) for draft in drafts}
    gone = {*names, *retired}
    kept = [p for p in applied.projects.values() if p.name not in gone and p.folder not in paths]
    renames = Renames(applied, installed.with_tables, installed.version + 1, problems)
    kept = renames.of_projects(drafts, kept)
    namespace = Namespace(drafts, kept)
    namespace.has_other_published_names = namespace.published != applied.published_elsewhere
    namespace.applied_sql = texts(applied)
    renames.of_definitions(drafts, namespace.names)
    kept = [
        _placeless(renames.followed_by(follow_renames(p, drafts)))
        if p.name == CONSOLE_PROJECT
        else p
        for p in kept
    ]
    if drafts:
        stages = sum(declared.kind in STAGES.kinds for declared in namespace.names.values())
        refuse_too_many(stages, drafts[-1].place, problems)

    catalog = _linked(drafts, kept, namespace, applied, renames.ids, problems)
    if installed.views:
        catalog = with_view_inputs(catalog, installed.views)
    catalog = with_tables_behind_views(catalog)
    check_views(catalog, problems)
    check_structure(catalog, names - namespace.incomplete, problems)
    check_published_names(catalog, problems)
    strategies = check_strategies(drafts, kept, installed.strategies, problems)
    destinations = Destinations(catalog, applied, drafts, problems)
    if not namespace.incomplete:
        destinations.check_names(strategies)
    destinations.check_schemas()
    problems.raise_if_any()
    destinations.check_owners()
    problems.raise_if_any()
    return catalog


def _linked(
    drafts: list[Draft],
    kept: list[Project],
    namespace: Namespace,
    applied: Catalog,
    ids: dict[str, str],
    problems: Problems,
) -> Catalog:
    projects = [link(draft, Lookup(draft.name, namespace, problems), applied) for draft in drafts]
    projects += [relink(project, Lookup(project.name, namespace, problems)) for project in kept]
    by_name = sorted(projects, key=lambda project: project.name)
    return Catalog(projects={project.name: project for project in by_name}, ids=ids)


def _read(folders: Sequence[Path], applied: Catalog, problems: Problems) -> list[Draft]:
    applied_names = {project.folder: project.name for project in applied.projects.values()}
    drafts = [
        read_draft(folder, applied_names.get(str(folder), folder.name), problems)
        for folder in dict.fromkeys(folder.resolve() for folder in folders)
    ]
    first: dict[str, Draft] = {}
    for draft in drafts:
        if (other := first.setdefault(draft.name, draft)) is not draft:
            problems.add(draft.place, f"The project in {other.folder} is also named {draft.name}.")
    return drafts
