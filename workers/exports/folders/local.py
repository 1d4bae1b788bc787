"""A folder on the worker's own disk, or one that it mounts."""

import os
import shutil
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path

from rerail.disk import sync
from rerail.schemas.errors import OutOfReachError
from rerail.workers.exports.folders.folder import SIDE_FOLDER, Folder, digest_of


@contextmanager
def blamed_on(path: str) -> Iterator[None]:
    """Name the path as it was written, since the real one may hold a variable's value."""
    try:
        yield
    except ConnectionError:
        raise
    except OSError as error:
        raise OutOfReachError(f"Cannot write {path}: {error.strerror}.") from None


class LocalFolder(Folder):
    def __init__(self, location: Path, shown: str) -> None:
        target = Path(os.path.realpath(location))
        self.file, self._path, self._shown = target.name, target.parent, shown
        self._side = self._path / SIDE_FOLDER

    def reporting(self) -> AbstractContextManager[None]:
        return blamed_on(self._shown)

    def size(self, name: str) -> int | None:
        with suppress(FileNotFoundError):
            return (self._path / name).stat().st_size
        return None

    def digest(self, name: str) -> str | None:
        with suppress(FileNotFoundError):
            return digest_of(self._path / name)
        return None

    def side_files(self) -> list[str]:
        with suppress(FileNotFoundError, NotADirectoryError):
            return [f"{SIDE_FOLDER}/{it.name}" for it in self._side.iterdir()]
        return []

    @contextmanager
    def draft(self, name: str) -> Iterator[Path]:
        self._side.mkdir(parents=True, exist_ok=True)
        yield self._path / name

    def save(self, draft: Path, name: str) -> None:
        with suppress(FileNotFoundError):
            shutil.copymode(self._path / self.file, draft)
        sync(draft)
        sync(self._side)

    def copy(self, name: str, side_file: str) -> None:
        self._side.mkdir(exist_ok=True)
        shutil.copy2(self._path / name, self._path / side_file)
        sync(self._path / side_file)
        sync(self._side)

    def move(self, name: str, to: str) -> None:
        sync((self._path / name).replace(self._path / to).parent)

    def remove(self, name: str) -> None:
        with suppress(FileNotFoundError):
            (self._path / name).unlink()
            if name == self.file:
                sync(self._path)

    def remove_empty_side_folder(self) -> None:
        with suppress(OSError):
            self._side.rmdir()
