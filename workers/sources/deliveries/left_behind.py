"""Files that still arrive in a folder from which their project has moved."""

from collections.abc import Collection
from contextlib import suppress

from rerail.schemas.errors import StepError
from rerail.schemas.projects import Project
from rerail.settings import project_folder
from rerail.workers.sources.locations.matching import matching_files
from rerail.workers.sources.locations.patterns import shown_pattern


def refuse_left_behind(pattern: str, project: Project, loaded: Collection[str]) -> None:
    """For a source that finds no file, and would take that for a day without a delivery."""
    for former in map(project_folder, project.former_folders):
        waiting = []
        with suppress(StepError):  # the folder is gone, or closed to this worker
            waiting = [it.name for it in matching_files(pattern, former) if it.name not in loaded]
        if waiting:
            raise StepError(
                f"No file matches {shown_pattern(pattern)} in {project_folder(project.folder)}, "
                f"but {waiting[0]} waits in {former}, where the project was. Move the files, apply "
                f"from there, or leave them behind with `rerail apply --accept {project.name}`."
            )
