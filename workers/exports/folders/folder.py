"""All that an export asks of the place that holds its file."""

import hashlib
from abc import ABC, abstractmethod
from contextlib import AbstractContextManager
from pathlib import Path

SIDE_FOLDER = ".rerail-undo"  # beside the file, so that a rename never crosses file systems


class Folder(ABC):
    """Names are relative to it. Each call blocks, and what it writes is durable when it returns."""

    file: str  # the name of the export's file

    @abstractmethod
    def reporting(self) -> AbstractContextManager[None]:
        """Puts failures in our own words, since the real location may hold a variable's value."""

    @abstractmethod
    def size(self, name: str) -> int | None:
        """None if there is no such file."""

    @abstractmethod
    def digest(self, name: str) -> str | None:
        """Its SHA-256, or None if there is no such file."""

    @abstractmethod
    def side_files(self) -> list[str]: ...

    @abstractmethod
    def draft(self, name: str) -> AbstractContextManager[Path]:
        """A local path at which to write what `save` is to give this name."""

    @abstractmethod
    def save(self, draft: Path, name: str) -> None: ...

    @abstractmethod
    def copy(self, name: str, side_file: str) -> None: ...

    @abstractmethod
    def move(self, name: str, to: str) -> None:
        """Readers of `to` see the old file or the whole new one. A crash may leave `name` too.

        Raises FileNotFoundError if there is nothing to move.
        """

    @abstractmethod
    def remove(self, name: str) -> None:
        """If it is there."""

    @abstractmethod
    def remove_empty_side_folder(self) -> None: ...


def digest_of(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
