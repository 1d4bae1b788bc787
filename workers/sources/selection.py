"""Which files a run loads, and from which row, by comparing them with what is on record."""

import hashlib
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import CancelledError
from dataclasses import dataclass, field
from threading import Event
from typing import Literal

from rerail.schemas.tables import LoadedFile
from rerail.workers.sources.delimited.text import footer_start
from rerail.workers.sources.storage import StoredFile

Mode = Literal["new", "all", "all_if_changed", "columns"]

_FOOTER_BYTES = 1 << 16  # how far from a file's end a footer is looked for
_LINE_ENDS = (b"\n", b"\r")


@dataclass(frozen=True)
class Wanted:
    file: StoredFile
    rows_loaded: int = 0


@dataclass(frozen=True)
class Selection:
    wanted: list[Wanted] = field(default_factory=list)
    touched: list[LoadedFile] = field(default_factory=list)


def hashed_size(file: StoredFile, footer_lines: int) -> int:
    """A file's hash leaves out its footer, which is rewritten whenever rows are added."""
    if not footer_lines:
        return file.size
    start = max(0, file.size - _FOOTER_BYTES)
    footer = footer_start(file.read(start, file.size), footer_lines)
    return start + footer if footer else file.size


@dataclass(frozen=True)
class Selector:
    loaded: Mapping[str, LoadedFile]
    footer_lines: int
    abandoned: Event

    def select(self, files: Sequence[StoredFile], mode: Mode) -> Selection:
        everything = Selection([Wanted(file) for file in files])
        if mode == "new":
            return self._new(files)
        if mode == "all_if_changed" and {file.name for file in files} == self.loaded.keys():
            return self._unchanged(files) or everything
        return everything

    def _new(self, files: Sequence[StoredFile]) -> Selection:
        selection = Selection()
        for file in files:
            change = self._change(file)
            if change == "touched":
                selection.touched.append(self._refreshed(file))
            elif change == "grown":
                selection.wanted.append(Wanted(file, self.loaded[file.name].rows))
            elif change == "new":
                selection.wanted.append(Wanted(file))
        return selection

    def _unchanged(self, files: Sequence[StoredFile]) -> Selection | None:
        selection = Selection()
        for file in files:
            if not self.footer_lines and file.size != self.loaded[file.name].size:
                return None
            change = self._change(file)
            if change == "touched":
                selection.touched.append(self._refreshed(file))
            elif change is not None:
                return None
        return selection

    def _refreshed(self, file: StoredFile) -> LoadedFile:
        hint = {"size": file.size, "modified": file.modified}
        return self.loaded[file.name].model_copy(update=hint)

    def _change(self, file: StoredFile) -> Literal["touched", "grown", "new"] | None:
        record = self.loaded.get(file.name)
        if record is None:
            return "new"
        if (file.size, file.modified) == (record.size, record.modified):
            return None
        prefixes = self._prefixes(file, record.size)
        kept = next((size for size, sha256 in prefixes if sha256 == record.sha256), None)
        if kept is None:
            return "new"
        if kept == hashed_size(file, self.footer_lines):
            return "touched"
        return "grown" if _is_between_lines(file, kept) else "new"

    def _prefixes(self, file: StoredFile, old_size: int) -> Iterator[tuple[int, str]]:
        """The size and hash of each beginning of the file that may be what was hashed before."""
        size = max(0, old_size - _FOOTER_BYTES) if self.footer_lines else old_size
        if size > file.size:
            return
        digest = hashlib.sha256()
        for chunk in file.chunks(stop=size):
            if self.abandoned.is_set():
                raise CancelledError
            digest.update(chunk)
        yield size, digest.hexdigest()
        for line in file.read(size, old_size).splitlines(keepends=True):
            digest.update(line)
            size += len(line)
            yield size, digest.hexdigest()


def _is_between_lines(file: StoredFile, offset: int) -> bool:
    """If not, what was added has changed the last row that was loaded."""
    # UTF-16 and UTF-32 pad a line end with zero bytes.
    before = file.read(max(0, offset - 4), offset).rstrip(b"\0")
    after = file.read(offset, offset + 4).lstrip(b"\0")
    return before.endswith(_LINE_ENDS) or after.startswith(_LINE_ENDS)
