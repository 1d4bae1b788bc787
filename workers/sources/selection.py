"""Which files a run loads, and from which row, by comparing them with what is on record."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from fnmatch import fnmatchcase
from itertools import groupby
from pathlib import Path, PurePosixPath
from threading import Event
from typing import Literal

from rerail.schemas.definitions import Source
from rerail.schemas.errors import StepError
from rerail.schemas.tables import LoadedFile
from rerail.workers.sources.content import Content
from rerail.workers.sources.digests import digests_of
from rerail.workers.sources.growth import grown_from
from rerail.workers.sources.matching import matching_files
from rerail.workers.sources.patterns import shown_pattern
from rerail.workers.sources.readers import read_batches
from rerail.workers.sources.storage import StoredFile

Mode = Literal["new", "newest", "all", "all_if_changed"]


@dataclass(frozen=True)
class Wanted:
    file: StoredFile
    rows_loaded: int = 0


@dataclass(frozen=True)
class Selection:
    matching: Sequence[StoredFile]
    wanted: list[Wanted] = field(default_factory=list)
    touched: list[LoadedFile] = field(default_factory=list)
    gone: str | None = None  # the complete set that was loaded, if only older ones are left


@dataclass(frozen=True)
class Selector:
    source: Source
    loaded: Mapping[str, LoadedFile]  # in the order of loading
    abandoned: Event

    def select(self, folder: Path, mode: Mode) -> Selection:
        pattern = self.source.file or ""
        files = matching_files(pattern, folder)
        if not files and not (mode in ("new", "newest") and self.loaded):
            raise StepError(f"No file matches {shown_pattern(pattern)}.")
        selection = Selection(files)
        if mode == "new":
            changed = (file for file in files if not self._is_same(file, selection))
            selection.wanted.extend(Wanted(file, self._rows(file)) for file in changed)
            return selection
        if mode == "newest":
            return self._newest(selection) if files else selection
        may_be_same = mode == "all_if_changed" and {f.name for f in files} == self.loaded.keys()
        if may_be_same and all(self._is_same(file, selection) for file in files):
            return selection
        return Selection(files, [Wanted(file) for file in files])

    def _newest(self, selection: Selection) -> Selection:
        newest, last, now = (
            selection.matching[-1],
            self._last_complete_set(),
            digests_of(self.source),
        )
        pattern = str(PurePosixPath(self.source.file or ""))
        if last and (last.pattern == now.pattern or fnmatchcase(last.path, pattern)):
            if (
                newest.name < last.path
            ):  # that has been moved away, and no older one takes its place
                return replace(selection, gone=last.path)
            is_loaded = newest.name == last.path and last.options == now.options
            if is_loaded and self._is_same(newest, selection):
                return selection
        return replace(selection, wanted=[Wanted(newest)])

    def _last_complete_set(self) -> LoadedFile | None:
        """The last by name, of those that were loaded since the pattern last changed."""
        latest_first = reversed([*self.loaded.values()])
        for _, of_one_pattern in groupby(latest_first, key=lambda record: record.pattern):
            return max(of_one_pattern, key=lambda record: record.path)
        return None

    def _is_same(self, file: StoredFile, selection: Selection) -> bool:
        """Notes in `selection` a file that had to be read to show it."""
        record = self.loaded.get(file.name)
        if record is None:
            return False
        if file.modified and (file.size, file.modified) == (record.size, record.modified):
            return True
        content = Content(file, self.source, self.abandoned)
        if file.size != record.size and not (content.footer_lines or file.is_gzipped):
            return False
        if content.hashed() != record.sha256:
            return False
        hint = {"size": file.size, "modified": file.modified}
        selection.touched.append(record.model_copy(update=hint))
        return True

    def _rows(self, file: StoredFile) -> int:
        """How many of its first rows are loaded already."""
        record = self.loaded.get(file.name)
        content = Content(file, self.source, self.abandoned)
        if record is None or (end := grown_from(content, record)) is None:
            return 0
        if content.format in ("json", "jsonl") or record.options == digests_of(self.source).options:
            return record.rows
        # Other options may find more or fewer rows in the same lines.
        source = self.source.model_copy(update={"skip_footer": 0})
        loaded = Content(file, source, self.abandoned, up_to=end)
        return sum(map(len, read_batches(loaded, source, lambda _: False)))
