"""A name for a new project."""

import re
from pathlib import Path

from rerail.schemas.definitions import ProjectFile
from rerail.schemas.names import CONSOLE_PROJECT


def project_name_for(folder: Path) -> str | None:
    """The folder's name, if a project can be called something like it."""
    name = "_".join(re.findall(r"[a-z0-9]+", folder.resolve().name.lower()))
    try:
        return None if name == CONSOLE_PROJECT else ProjectFile(project=name).project
    except ValueError:
        return None
