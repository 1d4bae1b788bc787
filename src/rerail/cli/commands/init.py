"""Starts a project."""

from pathlib import Path
from typing import Annotated

from typer import Argument

from rerail.cli.scaffold import existing, next_steps, template, write_missing
from rerail.cli.terminal import stdout
from rerail.cli.text import indented, line, sections
from rerail.schemas.errors import UsageError

_STARTER = "starter"


def init(
    folder: Annotated[
        Path, Argument(metavar="DIR", show_default=False, help="Default: the current folder.")
    ] = Path(),
) -> None:
    """Write a small project to start from."""
    from rerail.definitions.json_schema import SCHEMA_FILE, project_schema
    from rerail.definitions.project_names import project_name_for

    name = project_name_for(folder) or _STARTER
    files = template(_STARTER)
    files["rerail.yaml"] = files["rerail.yaml"].replace(_STARTER.encode(), name.encode(), 1)
    if taken := existing(folder, files):
        raise UsageError(
            f"{folder / taken[-1]} already exists, so nothing was written. "
            "Name a new folder: rerail init DIR"
        )
    extras = {SCHEMA_FILE: project_schema().encode(), ".gitignore": b".rerail/\nout/\n"}
    written = write_missing(folder, files | extras)
    commands = {
        "run daily": "load the orders, sum them up, and export the result",
        f"sql 'table {name}.revenue'": "read the result",
        "rollback daily": "undo the run",
    }
    stdout.print(
        sections(
            [line(f"Wrote the project {name}:"), *indented(line(str(folder / f)) for f in written)],
            next_steps(folder, commands),
        )
    )
