"""Makes a bundle: a zip of the files that dbt needs, its manifest, and how it was invoked."""

import hashlib
import time
from collections.abc import Mapping
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from rerail.definitions.dbt.cache import cache_for
from rerail.schemas.dbt_facts import FILES, INVOCATION, MANIFEST, Facts
from rerail.schemas.projects import Project

_KEPT_SECONDS = 3600  # another command may be about to store an earlier one


def pack(cache: Path, facts: Facts, contents: Mapping[str, bytes]) -> str:
    """Gives its digest. The manifest follows from the rest, and has times in it, so is left out."""
    parts = {f"{FILES}/{name}": contents[file] for name, file in facts.files.items()}
    parts[INVOCATION] = facts.invocation.model_dump_json().encode()
    listed = [(name, hashlib.sha256(it).hexdigest()) for name, it in sorted(parts.items())]
    digest = hashlib.sha256(repr(listed).encode()).hexdigest()
    for old in cache.glob("*.zip"):
        if old.stat().st_mtime < time.time() - _KEPT_SECONDS:
            old.unlink()
    with ZipFile(cache / "bundle.draft", "w", ZIP_DEFLATED, compresslevel=1) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
        archive.writestr(MANIFEST, (cache / MANIFEST).read_bytes())
    (cache / "bundle.draft").replace(cache / f"{digest}.zip")
    return digest


def contents_of(bundle: Path, facts: Facts) -> dict[str, bytes]:
    with ZipFile(bundle) as archive:
        return {file: archive.read(f"{FILES}/{name}") for name, file in facts.files.items()}


def packed(project: Project) -> bytes:
    """The bundle of a project that this machine has just loaded."""
    return (cache_for(Path(project.folder)) / f"{project.dbt_bundle}.zip").read_bytes()
