"""What was last parsed, and whether that still holds. Every command asks, so this stays light."""

import atexit
import hashlib
import json
import os
import shutil
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple, Self

Stamps = dict[str, list[int]]  # by path: the size, and when it was last written and last changed


class Parsed(NamedTuple):
    settings: str
    folder: str  # of the dbt project
    bundle: str
    watched: list[str]
    stamps: Stamps
    variables: list[str]
    environment: str

    @classmethod
    def read(cls, cache: Path) -> Self | None:
        try:
            return cls(**json.loads((cache / "parsed.json").read_bytes()))
        except (OSError, ValueError, TypeError):
            return None

    def write(self, cache: Path) -> None:
        (cache / "parsed.draft").write_text(json.dumps(self._asdict()))
        (cache / "parsed.draft").replace(cache / "parsed.json")

    def has_same_environment(self) -> bool:
        return self.environment == environment_digest(self.variables)

    def stamps_now(self) -> Stamps:
        return stamps_of(Path(self.folder), self.watched)


def is_bundle_current(project_folder: Path, bundle: str) -> bool:
    last = Parsed.read(cache_for(project_folder))
    if last is None or last.bundle != bundle:
        return False
    return last.has_same_environment() and last.stamps == last.stamps_now()


def cache_for(project_folder: Path) -> Path:
    """Not in its `.rerail`, whose presence decides which embedded installation a command uses."""
    name = hashlib.sha256(os.fsencode(project_folder)).hexdigest()[:16]
    with suppress(OSError, RuntimeError):
        home = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache").absolute()
        (folder := home / "rerail" / "dbt" / name).mkdir(mode=0o700, parents=True, exist_ok=True)
        if os.access(folder, os.W_OK):
            return folder
    return _temporary(name)


def environment_digest(names: Iterable[str]) -> str:
    read = {*names, *(it for it in os.environ if it.startswith("DBT_"))}
    values = {it: os.environ.get(it) for it in read if not it.startswith("DBT_ENV_SECRET")}
    return hashlib.sha256(json.dumps(values, sort_keys=True).encode()).hexdigest()


def stamps_of(folder: Path, watched: Iterable[str]) -> Stamps:
    stamps = {}
    for path in {file for it in watched for file in _files(folder, it)}:
        with suppress(OSError):
            status = (folder / path).stat()
            stamps[path] = [status.st_size, status.st_mtime_ns, status.st_ctime_ns]
    return stamps


def _files(folder: Path, path: str) -> Iterator[str]:
    if path.endswith("/*"):  # packages
        yield from map(str, (folder / path).parent.glob("*/dbt_project.yml"))
    elif not (folder / path).is_dir():
        yield path
    else:
        for parent, subfolders, files in os.walk(folder / path, followlinks=True):
            subfolders[:] = [it for it in subfolders if not it.startswith(".")]
            relative = os.path.relpath(parent, folder)
            yield from (f"{relative}/{it}" for it in files if not it.startswith("."))


@cache
def _temporary(name: str) -> Path:
    folder = tempfile.mkdtemp(prefix=f"rerail-{name}-")
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    return Path(folder)
