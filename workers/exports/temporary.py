"""Room for an export's rows in the temporary folder. What a killed worker leaves there is swept."""

import fcntl
import os
import shutil
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory, gettempdir

_PREFIX = "rerail-export-"


@contextmanager
def temporary_folder() -> Iterator[Path]:
    """It is locked while it is in use, and the lock ends with the process."""
    sweep_temporary_folders()
    while True:
        with (
            TemporaryDirectory(prefix=_PREFIX, ignore_cleanup_errors=True) as folder,
            _locked(folder) as is_ours,
        ):
            if is_ours:  # or else a sweep came between the two
                yield Path(folder)
                return


def sweep_temporary_folders() -> None:
    for folder in Path(gettempdir()).glob(f"{_PREFIX}*"):
        with suppress(OSError), _locked(str(folder)) as is_abandoned:
            if is_abandoned:
                shutil.rmtree(folder)


@contextmanager
def _locked(folder: str) -> Iterator[bool]:
    """False if another holds the lock, or the folder has gone."""
    with ExitStack() as exits:
        try:
            descriptor = os.open(folder, os.O_RDONLY | os.O_DIRECTORY | os.O_NOFOLLOW)
            exits.callback(os.close, descriptor)
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except (FileNotFoundError, BlockingIOError):
            is_locked = False
        else:
            is_locked = Path(folder).exists()
        yield is_locked
