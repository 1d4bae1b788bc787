"""The files that a path or a pattern names."""

import glob
import os
import re
import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from hashlib import sha256
from itertools import chain
from pathlib import Path, PurePath

from rerail.schemas.errors import StepError
from rerail.settings import expand, require_folder
from rerail.workers.sources.locations.patterns import (
    ALL_BELOW,
    WILDCARD,
    concealed,
    folder_patterns,
    is_left_out,
    shown_pattern,
    with_values,
)
from rerail.workers.sources.locations.storage import LocalFile, StoredFile, reporting
from rerail.workers.sources.locations.table_formats import refuse_table_formats

_CLOCK_TICK_SECONDS = 0.01
_PASSWORD = re.compile(r"(://[^:/@]*):.*@")  # a stored digest would let one be guessed


def matching_files(pattern: str, folder: Path) -> Sequence[StoredFile]:
    """In name order. Names keep `${NAME}` as written, since its value may be a secret."""
    found = _remote_files(pattern) if "://" in expand(pattern) else _local_files(pattern, folder)
    if (location := expand(pattern)) != shown_pattern(pattern):
        digest = sha256(os.fsencode(_PASSWORD.sub(r"\1@", location))).hexdigest()[:12]
        found = [replace(file, whereabouts=f":{digest}") for file in found]
    files = sorted(found, key=lambda file: file.name)
    if len(files) > 1 or WILDCARD.search(pattern):
        refuse_table_formats(shown_pattern(pattern), files)
    return files


def refuse_parts(pattern: str, files: Sequence[StoredFile]) -> None:
    """For `delete_missing`, which would take one part of a folder for all of the rows."""
    if len(files) > 1 and not WILDCARD.search(pattern):
        folder = shown_pattern(pattern).rstrip("/")
        raise StepError(
            f"{folder} is a folder, and `delete_missing` takes a file for all rows. If its files "
            "are parts of one table, leave that out and set `table_strategy: overwrite`; if each "
            f'is complete, set `file: "{folder}/*"`.'
        )


def _remote_files(pattern: str) -> Sequence[StoredFile]:
    from rerail.workers.sources.locations.remote import remote_files

    return [it for it in remote_files(pattern) if not is_left_out(it.name, pattern)]


def _local_files(pattern: str, folder: Path) -> Sequence[StoredFile]:
    require_folder(folder, pattern)
    files = [
        LocalFile.at(location, _recorded(name, folder))
        for name, location in _matches(PurePath(pattern), folder)
    ]
    _outwait_clock_tick(files)
    return files


def _matches(pattern: PurePath, folder: Path) -> Iterator[tuple[PurePath, Path]]:
    exact = folder / expand(str(pattern))
    if os.path.isfile(exact):  # noqa: PTH113 (Path.is_file may raise, and show the location)
        yield pattern, exact
        return
    if not WILDCARD.search(str(pattern)) and os.path.isdir(exact):  # noqa: PTH112
        pattern /= ALL_BELOW
    parts = pattern.parts
    fixed = next((index for index, part in enumerate(parts) if WILDCARD.search(part)), None)
    if fixed is None:
        return
    base, rest = PurePath(*parts[:fixed]), PurePath(*parts[fixed:])
    root, wanted = folder / expand(str(base)), with_values(str(rest))
    search = partial(glob.iglob, root_dir=root, recursive=True)  # Path.glob matches hidden files
    for found in chain([""], *(search(f"{above}/") for above in folder_patterns(wanted))):
        if not is_left_out(found, wanted):
            _check_listable(root / found, _recorded(base / concealed(found, str(rest)), folder))
    for found in set(search(wanted)):
        if not (is_left_out(found, wanted) or os.path.isdir(root / found)):  # noqa: PTH112
            yield base / concealed(found, str(rest)), root / found


def _check_listable(location: Path, name: str) -> None:
    """`glob` passes over a folder that it cannot read, and an overwrite would drop its rows."""
    if location.name != "lost+found":  # only root may read that, on any volume
        with reporting(name), suppress(FileNotFoundError, NotADirectoryError):
            os.scandir(location).close()


def _recorded(name: PurePath, folder: Path) -> str:
    relative = name.relative_to(folder) if name.is_relative_to(folder) else name
    return os.fsencode(relative).decode(errors="backslashreplace")


def _outwait_clock_tick(files: Sequence[LocalFile]) -> None:
    """Two writes within one tick get the same time stamp, which would hide the second."""
    newest = max((file.status.st_ctime_ns for file in files), default=0)
    age = time.time() - newest / 1e9
    if 0 <= age < _CLOCK_TICK_SECONDS:
        time.sleep(_CLOCK_TICK_SECONDS - age)
