"""Replacing a file whole, and bringing the earlier one back. Every move may be made twice."""

import errno
import hashlib
import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from rerail.disk import sync
from rerail.schemas.errors import StepError
from rerail.schemas.records import ExportedFile
from rerail.settings import expand

SIDE_FOLDER = ".rerail-undo"  # beside the file, so that a rename never crosses file systems


@contextmanager
def blamed_on(path: str) -> Iterator[None]:
    """Name the path as it was written, since the real one may hold a variable's value."""
    try:
        yield
    except ConnectionError:
        raise
    except OSError as error:
        raise StepError(f"Cannot write {path}: {error.strerror}.") from None


class FileSwap:
    """One step's replacement of one file."""

    def __init__(self, folder: Path, path: str, step: int) -> None:
        self._written = path
        self._target = Path(os.path.realpath(folder / expand(path)))
        self._side = self._target.parent / SIDE_FOLDER
        # A digest, since the name itself may be as long as a name can be.
        self._stem = f"{hashlib.sha256(self._target.name.encode()).hexdigest()[:12]}-{step}"
        self._undone = self._side / f"{self._stem}.undone"

    @contextmanager
    def staging(self, attempt: int) -> Iterator[Path]:
        """A path to write to. Earlier attempts did not commit, so what they left goes.

        No fence covers a file, so an attempt that wakes late must not touch a later one's.
        """
        self._side.mkdir(parents=True, exist_ok=True)
        for earlier_attempt in range(1, attempt):
            self._remove(f"{earlier_attempt}.*")
        # The number is not enough: a crash of PostgreSQL can hand it out again.
        staged = self._side / f"{self._stem}.{attempt}.{secrets.token_hex(4)}.new"
        try:
            yield staged
        except BaseException:
            staged.unlink(missing_ok=True)
            raise

    def prepare(self, staged: Path) -> tuple[ExportedFile, int]:
        """Make the new file and a copy of the present one durable. That copy's size."""
        earlier, size = None, 0
        if self._target.exists():
            copy = self._earlier(staged.name)
            shutil.copy2(self._target, copy)
            shutil.copymode(self._target, staged)
            sync(copy)
            earlier, size = _digest(copy), copy.stat().st_size
        sync(staged)
        sync(self._side)
        if (digest := _digest(staged)) is None:  # a later attempt has cleared it away
            raise FileNotFoundError(errno.ENOENT, os.strerror(errno.ENOENT))
        file = ExportedFile(
            path=self._written,
            sha256=digest,
            earlier_sha256=earlier,
            staged_as=staged.name,
        )
        return file, size

    def keep_as_earlier(self, staged: Path, file: ExportedFile) -> str | None:
        """Take this for the copy of what `file` replaced. Its digest."""
        with suppress(FileNotFoundError):
            shutil.copymode(self._target, staged)
        sync(staged)
        return _digest(staged.replace(self._earlier(file.staged_as)))

    def put_in_place(self, file: ExportedFile) -> None:
        with suppress(FileNotFoundError):
            (self._side / file.staged_as).replace(self._target)
            sync(self._target.parent)

    def digest(self) -> str | None:
        """Of the file that is there now."""
        return _digest(self._target)

    def holds(self, file: ExportedFile) -> bool:
        return self.digest() == file.sha256

    def foresee_undo(
        self, file: ExportedFile, present: str | None
    ) -> tuple[str | None, str | None]:
        """Given the `present` digest: the one that an undo leaves, and what it cannot take back."""
        if (self._side / file.staged_as).exists():  # it was never put in place
            return present, None
        copy = self._earlier(file.staged_as)
        if present == file.sha256:
            if file.earlier_sha256 is None or _digest(copy) == file.earlier_sha256:
                return file.earlier_sha256, None
            lost = f"the earlier one is no longer in {SIDE_FOLDER} beside it"
            return present, f"{self._written} stays as it was exported, since {lost}."
        if present and present == file.earlier_sha256:
            return present, None
        # An earlier file is not put where one was collected, or it would be delivered as new.
        note = (
            f"{self._written} has been changed since it was exported, and stays as it is."
            if present
            else f"{self._written} has been moved or deleted, so the export is not taken back."
        )
        kept = f" The file that it replaced is {SIDE_FOLDER}/{copy.name}." if copy.exists() else ""
        return present, note + kept

    def undo(self, file: ExportedFile) -> str | None:
        """A note if it cannot be taken back. Only the very file that was exported is touched.

        That is kept for a redo.
        """
        with suppress(FileNotFoundError):
            (self._side / file.staged_as).replace(self._undone)
            self._clear_attempts()
            return None
        present = self.digest()
        wanted, note = self.foresee_undo(file, present)
        if wanted != present:
            self._copy_target(self._undone)
            if wanted:
                self._earlier(file.staged_as).replace(self._target)
            else:
                self._target.unlink(missing_ok=True)
            sync(self._target.parent)
        if not note:
            self._clear_attempts()
        return note

    def foresee_redo(self, file: ExportedFile, present: str | None) -> None:
        """Raise unless an undone export can replace the file with this digest."""
        if present not in (None, file.sha256, file.earlier_sha256):
            raise StepError(f"{self._written} has been changed since the rollback. Move it away.")
        if present != file.sha256 and _digest(self._undone) != file.sha256:
            raise StepError(
                f"The file that the rollback took from {self._written} is no longer in "
                f"{SIDE_FOLDER} beside it. Ask for a new run."
            )

    def redo(self, file: ExportedFile) -> None:
        self.foresee_redo(file, present := self.digest())
        if present and present == file.earlier_sha256:
            self._copy_target(self._earlier(file.staged_as))
        if present != file.sha256:
            self._undone.replace(self._target)
            sync(self._target.parent)

    def discard(self) -> None:
        """Remove all that the step has left beside the file."""
        self.forget_earlier()
        self._clear_attempts()

    def _copy_target(self, copy: Path) -> None:
        self._side.mkdir(exist_ok=True)
        shutil.copy2(self._target, copy)
        sync(copy)
        sync(self._side)

    def _clear_attempts(self) -> None:
        self._remove("[0-9]*")
        with suppress(OSError):  # it goes only when it is empty
            self._side.rmdir()

    def forget_earlier(self) -> None:
        """With whatever its other attempts have left."""
        self._remove("*")

    def _remove(self, pattern: str) -> None:
        for left in self._side.glob(f"{self._stem}.{pattern}"):
            left.unlink(missing_ok=True)

    def _earlier(self, staged_as: str) -> Path:
        return (self._side / staged_as).with_suffix(".earlier")


def _digest(path: Path) -> str | None:
    with suppress(FileNotFoundError), path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
    return None
