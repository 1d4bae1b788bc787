"""Writes the projects that come with Rerail into a user's folder, and overwrites nothing."""

import os
import shlex
import sys
from collections.abc import Iterable, Mapping
from pathlib import Path

from rerail.cli.text import Line, Span, indented, line, table
from rerail.schemas.errors import UsageError

_PROJECTS = Path(__file__).with_name("projects")


def template(name: str) -> dict[str, bytes]:
    """The content of each of its files, by relative path."""
    top = _PROJECTS / name
    # Installing compiles the projects' Python files too.
    files = sorted(path for path in top.rglob("*") if path.is_file() and path.suffix != ".pyc")
    return {str(path.relative_to(top)): path.read_bytes() for path in files}


def existing(folder: Path, names: Iterable[str]) -> list[str]:
    return [name for name in names if os.path.lexists(folder / name)]


def write_missing(folder: Path, files: Mapping[str, bytes]) -> list[str]:
    """The names of those that were written."""
    present = existing(folder, files)
    missing = [name for name in files if name not in present]
    for name in missing:
        path = folder / name
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            with path.open("xb") as file:
                file.write(files[name])
        except OSError as error:
            raise UsageError(f"Cannot write {path}: {error.strerror}.") from None
    return missing


def next_steps(folder: Path, commands: Mapping[str, str], *, first: str = "") -> list[Line]:
    """Commands to paste, each with what it is for."""
    from shutil import which

    script = Path(sys.argv[0]).absolute()
    setup = [first] if first else []
    if script.name == "rerail" and not which("rerail"):
        setup.append(f"alias rerail={shlex.quote(shlex.quote(str(script)))}")
    if folder.resolve() != Path.cwd():
        setup.append(f"cd {shlex.quote(str(folder))}")
    steps = [(f"rerail {command}", Span(f"# {why}", "dim")) for command, why in commands.items()]
    return [line(Span("Try next", "bold")), *indented([*map(line, setup), *table(steps)])]
