"""Replacing a file whole, and bringing the earlier one back. Every move may be made twice."""

import asyncio
import hashlib
import secrets
import threading
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, asynccontextmanager, contextmanager, suppress
from fnmatch import fnmatchcase
from functools import cached_property, wraps
from pathlib import Path
from typing import Concatenate, NamedTuple, ParamSpec, TypeVar

from rerail.schemas.errors import OutOfReachError, RerailError, StepError, UnreachableError
from rerail.schemas.records import ExportedFile
from rerail.settings import expand
from rerail.workers.exports.folders.folder import SIDE_FOLDER, Folder, digest_of
from rerail.workers.exports.folders.local import LocalFolder, blamed_on

_P = ParamSpec("_P")
_T = TypeVar("_T")
_CLEARING_SECONDS = 2  # after that, a failed step leaves the clearing up to its thread


class Staged(NamedTuple):
    name: str  # in the side folder
    draft: Path  # where to write it


def _on_a_thread(
    method: Callable[Concatenate["FileSwap", _P], _T],
) -> Callable[Concatenate["FileSwap", _P], Awaitable[_T]]:
    """One call at a time, since that of a cancelled caller runs on."""

    @wraps(method)
    async def call(swap: "FileSwap", /, *args: _P.args, **options: _P.kwargs) -> _T:
        def work() -> _T:
            with swap._busy, swap._folder.reporting():
                return method(swap, *args, **options)

        return await asyncio.to_thread(work)

    return call


class FileSwap:
    """One step's replacement of one file. `path` is as it is recorded, with each `${NAME}`."""

    def __init__(self, project_folder: Path, path: str, step: int) -> None:
        self._project_folder, self._path, self._step = project_folder, path, step
        self._busy = threading.Lock()

    @asynccontextmanager
    async def staging(self, attempt: int) -> AsyncIterator[Staged]:
        """Somewhere to write the new file. If the block fails, nothing of it is left."""
        with blamed_on(self._path), ExitStack() as drafts:
            name = await self._begin(attempt)
            try:
                yield Staged(name, drafts.enter_context(self._folder.draft(_beside(name))))
            except BaseException:
                with suppress(RerailError, TimeoutError):
                    await asyncio.wait_for(self._abandon(name), _CLEARING_SECONDS)
                raise

    @_on_a_thread
    def _begin(self, attempt: int) -> str:
        """A name for the new file. Earlier attempts did not commit, so what they left goes.

        No fence covers a file, so an attempt that wakes late must not touch a later one's.
        """
        if attempt > 1:  # the side folder may be long to list
            self._remove(*(f"{earlier_attempt}.*" for earlier_attempt in range(1, attempt)))
        # The number is not enough: a crash of PostgreSQL can hand it out again.
        return f"{self._stem}.{attempt}.{secrets.token_hex(4)}.new"

    @_on_a_thread
    def _abandon(self, staged_as: str) -> None:
        self._folder.remove(_beside(staged_as))
        self._folder.remove(_earlier(staged_as))

    @_on_a_thread
    def prepare(self, staged: Staged) -> tuple[ExportedFile, int]:
        """Make the new file and a copy of the present one durable. That copy's size."""
        folder, copy = self._folder, _earlier(staged.name)
        folder.save(staged.draft, _beside(staged.name))
        with ThreadPoolExecutor(1) as thread:
            digest = thread.submit(digest_of, staged.draft)
            if (size := folder.size(folder.file)) is not None:
                folder.copy(folder.file, copy)
            earlier = None if size is None else folder.digest(copy)
        file = ExportedFile(
            path=self._path, sha256=digest.result(), earlier_sha256=earlier, staged_as=staged.name
        )
        return file, size or 0

    @_on_a_thread
    def keep_as_earlier(self, staged: Staged, file: ExportedFile) -> str:
        """Take this for the copy of what `file` replaced. Its digest."""
        digest = digest_of(staged.draft)
        self._folder.save(staged.draft, _beside(staged.name))
        self._folder.move(_beside(staged.name), _earlier(file.staged_as))
        return digest

    @_on_a_thread
    def overwrite(self, staged: Staged) -> str:
        """Put this in place, and keep nothing of the file that was there. Its digest."""
        digest = digest_of(staged.draft)
        self._folder.save(staged.draft, _beside(staged.name))
        self._folder.move(_beside(staged.name), self._folder.file)
        return digest

    @_on_a_thread
    def copy_earlier_anew(self, file: ExportedFile) -> str | None:
        """If that has changed while the new one waited. The digest of what is to be replaced."""
        folder, copy = self._folder, _earlier(file.staged_as)
        if not self._has(_beside(file.staged_as)):
            return file.earlier_sha256
        if (present := folder.digest(folder.file)) in (file.earlier_sha256, file.sha256):
            return file.earlier_sha256
        if present is None:
            return None
        folder.copy(folder.file, copy)
        return folder.digest(copy)

    @_on_a_thread
    def put_in_place(self, file: ExportedFile) -> bool:
        """False if it was no longer waiting for that."""
        with suppress(FileNotFoundError):
            self._folder.move(_beside(file.staged_as), self._folder.file)
            return True
        return False

    @_on_a_thread
    def digest(self) -> str | None:
        """Of the file that is there now."""
        return self._folder.digest(self._folder.file)

    @_on_a_thread
    def foresee_undo(
        self, file: ExportedFile, present: str | None
    ) -> tuple[str | None, str | None]:
        """Given the `present` digest: the one that an undo leaves, and what it cannot take back."""
        return self._after_undo(file, present)

    def _after_undo(self, file: ExportedFile, present: str | None) -> tuple[str | None, str | None]:
        copy = _earlier(file.staged_as)
        if present and present == file.earlier_sha256:
            return present, None
        if present == file.sha256:
            if file.earlier_sha256 is None or self._folder.digest(copy) == file.earlier_sha256:
                return file.earlier_sha256, None
            lost = f"the earlier one is no longer in {SIDE_FOLDER} beside it"
            return present, f"{self._path} stays as it was exported, since {lost}."
        if self._has(_beside(file.staged_as)):  # it was never put in place
            return present, None
        if present == file.earlier_sha256 and self._has(self._undone):  # by an earlier attempt
            return present, None
        # An earlier file is not put where one was collected, or it would be delivered as new.
        note = (
            f"{self._path} has been changed since it was exported, and stays as it is."
            if present
            else f"{self._path} has been moved or deleted, so the export is not taken back."
        )
        return present, note + (f" The file that it replaced is {copy}." if self._has(copy) else "")

    @_on_a_thread
    def undo(self, file: ExportedFile) -> str | None:
        """A note if it cannot be taken back. Only the very file that was exported is touched.

        That is kept for a redo.
        """
        folder = self._folder
        present = folder.digest(folder.file)
        wanted, note = self._after_undo(file, present)
        if self._has(_beside(file.staged_as)):
            folder.move(_beside(file.staged_as), self._undone)
        elif wanted != present:
            folder.copy(folder.file, self._undone)
        if wanted and wanted != present:
            folder.move(_earlier(file.staged_as), folder.file)
        elif wanted != present:
            folder.remove(folder.file)
        if not note:
            self._remove("[0-9]*")
            folder.remove_empty_side_folder()
        return note

    @_on_a_thread
    def foresee_redo(self, file: ExportedFile, present: str | None) -> None:
        """Raise unless an undone export can replace the file with this digest."""
        self._require_redoable(file, present)

    def _require_redoable(self, file: ExportedFile, present: str | None) -> None:
        if present not in (None, file.sha256, file.earlier_sha256):
            raise StepError(f"{self._path} has been changed since the rollback. Move it away.")
        if present != file.sha256 and self._folder.digest(self._undone) != file.sha256:
            raise StepError(
                f"The file that the rollback took from {self._path} is no longer in "
                f"{SIDE_FOLDER} beside it. Ask for a new run."
            )

    @_on_a_thread
    def redo(self, file: ExportedFile) -> None:
        folder = self._folder
        self._require_redoable(file, present := folder.digest(folder.file))
        if present and present == file.earlier_sha256:
            folder.copy(folder.file, _earlier(file.staged_as))
        if present == file.sha256:
            folder.remove(self._undone)
        else:
            folder.move(self._undone, folder.file)

    @_on_a_thread
    def forget_earlier(self) -> None:
        """With whatever its other attempts have left."""
        self._remove("*")

    @_on_a_thread
    def discard(self) -> None:
        """Remove all that the step has left beside the file."""
        self._remove("*")
        self._folder.remove_empty_side_folder()

    @cached_property
    def _folder(self) -> Folder:
        try:
            location = expand(self._path).removeprefix("file://")
            if "://" not in location:
                return LocalFolder(self._project_folder / location, self._path)
            from rerail.workers.exports.folders.remote import remote_folder

            return remote_folder(location, self._path)
        except StepError as error:
            raise OutOfReachError(str(error)) from None

    @cached_property
    def _stem(self) -> str:
        # A digest, since the name itself may be as long as a name can be.
        return f"{hashlib.sha256(self._folder.file.encode()).hexdigest()[:12]}-{self._step}"

    @property
    def _undone(self) -> str:
        return _beside(f"{self._stem}.undone")

    def _has(self, name: str) -> bool:
        return self._folder.size(name) is not None

    def _remove(self, *patterns: str) -> None:
        for name in self._folder.side_files():
            if any(fnmatchcase(name, _beside(f"{self._stem}.{it}")) for it in patterns):
                self._folder.remove(name)


@contextmanager
def noting_unseen(notes: list[str]) -> Iterator[None]:
    """For a dry run. The worker that does the work may reach a file that this process cannot."""
    try:
        yield
    except (OutOfReachError, UnreachableError) as error:
        if (note := f"The file could not be looked at from here. {error}") not in notes:
            notes.append(note)


def _beside(name: str) -> str:
    return f"{SIDE_FOLDER}/{name}"


def _earlier(staged_as: str) -> str:
    return _beside(f"{staged_as.removesuffix('.new')}.earlier")
