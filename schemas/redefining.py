"""Makes a change of definitions on top of later ones that it has nothing to do with. Pure."""

from collections.abc import Iterable

from rerail.schemas.catalog import Catalog
from rerail.schemas.projects import Project


def redefined(latest: Catalog, expected: Catalog, wanted: Catalog) -> Catalog | None:
    """`latest`, with what `wanted` changes in `expected`. None if that cannot be told apart."""
    ours, theirs = _changed_projects(expected, wanted), _changed_projects(expected, latest)
    if not theirs:
        return wanted
    later = [it for name, it in latest.projects.items() if name in theirs]
    own = [it for name, it in wanted.projects.items() if name in ours]
    # A track or a process may name the other's stages, as long as those stay.
    gone = [*(expected.names - wanted.names), *(expected.names - latest.names)]
    texts = [it.model_dump_json() for it in (*later, *own)]
    if (
        ours & theirs
        or _projects_read(later) & ours
        or _projects_read(own) & theirs
        or any(name in text for name in gone for text in texts)
        or any(it.strategies != _strategies(expected, it.name) for it in own)
    ):
        return None
    projects = {name: it for name, it in latest.projects.items() if name not in ours}
    projects |= {it.name: it for it in own}
    ids = {name: it for name, it in latest.ids.items() if expected.ids.get(name) != it}
    added = (it for it in latest.adoptions if it not in expected.adoptions)
    return Catalog(
        projects=dict(sorted(projects.items())),
        ids=wanted.ids | ids,
        adoptions=sorted({*wanted.adoptions, *added}),
    )


def _changed_projects(before: Catalog, after: Catalog) -> set[str]:
    names = {*before.projects, *after.projects}
    return {name for name in names if before.projects.get(name) != after.projects.get(name)}


def _projects_read(projects: Iterable[Project]) -> set[str]:
    stages = (stage for project in projects for stage in project.stages.values())
    return {table.partition(".")[0] for it in stages for table in (*it.inputs, *it.outputs)}


def _strategies(catalog: Catalog, project: str) -> object:
    return catalog.projects[project].strategies if project in catalog.projects else {}
