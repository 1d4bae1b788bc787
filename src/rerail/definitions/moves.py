"""A project's data files are in the folder that it was last applied from, so a move matters."""

from collections.abc import Collection, Iterator

from rerail.schemas.catalog import Catalog
from rerail.schemas.projects import Project
from rerail.schemas.reports import Move
from rerail.settings import project_folder

_FOLDERS_KEPT = 10


def with_former_folders(before: Catalog, after: Catalog, accepted: Collection[str]) -> Catalog:
    """The projects whose ids are `accepted` forget theirs."""
    projects = dict(after.projects)
    for was, project in _pairs(before, after):
        known = () if after.id_of(project.name) in accepted else (was.folder, *was.former_folders)
        former = tuple(folder for folder in known if folder != project.folder)[:_FOLDERS_KEPT]
        projects[project.name] = project.model_copy(update={"former_folders": former})
    return after.with_projects(projects.values())


def moves_between(before: Catalog, after: Catalog) -> Iterator[Move]:
    for was, project in _pairs(before, after):
        old, new = project_folder(was.folder), project_folder(project.folder)
        if old != new:
            yield Move(project=project.name, old_folder=str(old), new_folder=str(new))


def _pairs(before: Catalog, after: Catalog) -> Iterator[tuple[Project, Project]]:
    for name, project in after.projects.items():
        if was := before.projects.get(before.name_of(after.id_of(name))):
            yield was, project
