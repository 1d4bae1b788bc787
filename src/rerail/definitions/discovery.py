"""Where projects are, and whether their files changed. Every command asks, so this stays light."""

import hashlib
import json
import os
from collections.abc import Collection, Iterable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from rerail.schemas.errors import UsageError

if TYPE_CHECKING:
    from rerail.schemas.project_files import ProjectFiles

PROJECT_FILE = "rerail.yaml"
QUERIES_FOLDER = "queries"


def find_projects(dirs: Sequence[Path]) -> list[Path]:
    """The folders with a rerail.yaml, in or just below each of `dirs`."""
    found = []
    for top in dirs:
        below = [top / name for name in sorted(_visible(top, folders=True))]
        found += [folder for folder in (top, *below) if is_file(folder / PROJECT_FILE)]
    return list(dict.fromkeys(folder.resolve() for folder in found))


def require_projects(dirs: Sequence[Path]) -> list[Path]:
    for folder in dirs:
        if not find_projects([folder]):
            above = next(
                (it for it in folder.resolve().parents if is_file(it / PROJECT_FILE)), None
            )
            fix = f"There is one in {above}." if above else "To write one: rerail init"
            raise UsageError(f"No {PROJECT_FILE} in or just below {folder}. {fix}")
    return find_projects(dirs)


def is_gone_from(dirs: Sequence[Path], folder: str) -> bool:
    """Whether an applied project came from one of `dirs`, and is no longer there."""
    path, tops = Path(folder), {top.resolve() for top in dirs}
    if not path.is_absolute() or tops.isdisjoint((path, path.parent)):
        return False
    try:
        (path / PROJECT_FILE).stat()
    except OSError as error:  # one that only cannot be read is not gone
        return isinstance(error, FileNotFoundError | NotADirectoryError)
    return False


def query_files(folder: Path) -> list[str]:
    """Each queries/NAME.sql, relative to the project."""
    names = _visible(folder / QUERIES_FOLDER, folders=False)
    return sorted(f"{QUERIES_FOLDER}/{name}" for name in names if name.endswith(".sql"))


def python_files(folder: Path, imports: Collection[str]) -> list[str]:
    """The modules that hooks can import, relative to the project; none if nothing is imported.

    Only packages and the folders that `imports` name are entered, so never data or a virtualenv.
    """
    found = []
    packages = [""] if imports else []
    while packages:
        package = packages.pop()
        _, subfolders, files = next(os.walk(folder / package), ("", [], []))
        found += [package + f for f in files if f.endswith(".py") and f[:-3].isidentifier()]
        for path in (package + name for name in subfolders if name.isidentifier()):
            if path.replace("/", ".") in imports or is_file(folder / path / "__init__.py"):
                packages.append(f"{path}/")
    return sorted(found)


def read_text(path: Path) -> str:
    return path.read_text(encoding="utf-8-sig")


def digest_of(texts: Mapping[str, str]) -> str:
    return hashlib.sha256(json.dumps(texts, sort_keys=True).encode()).hexdigest()


def digest(folder: Path, sql_files: Iterable[str] = (), imports: Iterable[str] = ()) -> str:
    """Of a project's definition files. The arguments are as `ProjectFiles` holds them."""
    files = {PROJECT_FILE, *query_files(folder), *sql_files, *python_files(folder, set(imports))}
    return digest_of({file: read_text(folder / file) for file in files})


def is_current(project: "ProjectFiles") -> bool:
    """Whether the project's folder still holds the definitions that were applied."""
    if project.dbt_bundle:
        from rerail.definitions.dbt.cache import is_bundle_current

        if not is_bundle_current(Path(project.folder), project.dbt_bundle):
            return False
    try:
        return digest(Path(project.folder), project.sql_files, project.imports) == project.digest
    except (OSError, UnicodeDecodeError):
        return False


def is_file(path: Path) -> bool:
    # Unlike Path's method, this takes a folder that may not be entered for a "no".
    return os.path.isfile(path)  # noqa: PTH113


def _visible(folder: Path, *, folders: bool) -> list[str]:
    """The names of its folders or of its files, without hidden ones such as editors leave."""
    _, subfolders, files = next(os.walk(folder), ("", [], []))
    return [name for name in (subfolders if folders else files) if not name.startswith(".")]
