"""Which files a run loads, and from which row, by comparing them with what is on record."""

import sys
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fnmatch import fnmatchcase
from itertools import count, groupby
from pathlib import Path, PurePosixPath
from threading import Event
from typing import Literal

from rerail.schemas.definitions import Source
from rerail.schemas.errors import StepError
from rerail.schemas.tables import LoadedFile
from rerail.workers.sources.content import Content
from rerail.workers.sources.deliveries.digests import digests_of
from rerail.workers.sources.deliveries.file_order import by_arrival, by_name, by_whole_name
from rerail.workers.sources.deliveries.growth import copies
from rerail.workers.sources.deliveries.recognition import Found, Recogniser
from rerail.workers.sources.locations.matching import matching_files, refuse_parts
from rerail.workers.sources.locations.patterns import shown_pattern
from rerail.workers.sources.locations.storage import StoredFile
from rerail.workers.sources.readers import read_batches

Mode = Literal["new", "newest", "all", "all_if_changed"]


@dataclass(frozen=True)
class Wanted:
    file: StoredFile
    number: int  # that its rows carry
    first_name: str  # by which it sorts
    arrived: int | None = None  # the load that brought it, unless that is this one
    rows_loaded: int = 0
    is_consulted: bool = False  # those rows are read again, under its number negated
    is_news: bool = True  # so it is to be put on record


@dataclass(frozen=True)
class Selection:
    matching: Sequence[StoredFile]
    found: Sequence[Found] = ()  # for each of them, if they were compared with the records
    wanted: Sequence[Wanted] = ()  # in their order
    # By their present names, the records whose rows stay only if they arrive again.
    withdrawn: Mapping[str, LoadedFile] = field(default_factory=dict)
    touched: list[LoadedFile] = field(default_factory=list)  # the same under a new name or time
    gone: str | None = None  # the complete set that was loaded, if only older ones are left

    @property
    def intact(self) -> set[int]:
        """The numbers of the loaded files whose content is still at hand."""
        return {it.record.number for it in self.found if it.record and it.state != "changed"}

    def consulting(self, numbers: Collection[int], source: Source) -> "Selection":
        """With the loaded rows of these files too, as far as they are at hand."""
        wanted = [replace(it, is_consulted=it.number in numbers) for it in self.wanted]
        wanted += (
            Wanted(file, it.number, it.first_name, it.arrived, sys.maxsize, True, is_news=False)
            for file, state, it, _ in self.found
            if it and state == "same" and it.number in numbers
        )
        return replace(self, wanted=_in_order(wanted, source))


@dataclass(frozen=True)
class Selector:
    source: Source
    loaded: Mapping[str, LoadedFile]  # by path, in the order of loading
    abandoned: Event
    last_number: int = 0  # that any of its files has had

    def select(self, folder: Path, mode: Mode) -> Selection:
        pattern = self.source.file or ""
        recogniser = Recogniser(self.source, self.abandoned)
        files = recogniser.without_packed_twins(matching_files(pattern, folder))
        files.sort(key=lambda file: by_name(file.name))
        if not files and not (mode in ("new", "newest") and self.loaded):
            raise StepError(f"No file matches {shown_pattern(pattern)}.")
        if mode == "newest":
            refuse_parts(pattern, files)
            return self._newest(files) if files else Selection(files)
        if mode == "all_if_changed":
            return self._all_if_changed(files)
        found = recogniser.recognise(files, self.loaded.values())
        return self._news(files, found) if mode == "new" else self._all(files, found)

    def _news(self, files: Sequence[StoredFile], found: Sequence[Found]) -> Selection:
        replaces = self.source.changed_files == "replace"
        withdrawn = {
            file.name: record
            for file, state, record, _ in found
            if record and (state == "cut" or (state == "changed" and replaces))
        }
        numbers = count(self.last_number + 1)
        wanted = (
            Wanted(
                it.file,
                self._kept_number(it, is_replaced=replaces) or next(numbers),
                it.record.first_name if it.record else it.file.name,
                rows_loaded=self._rows_loaded(it),
            )
            for it in found
            if it.state != "same"
        )
        return Selection(files, found, _in_order(wanted, self.source), withdrawn, _touched(found))

    def _all(self, files: Sequence[StoredFile], found: Sequence[Found]) -> Selection:
        """A history's files keep their order, so that its rebuild picks the same rows."""
        numbers, wanted = count(self.last_number + 1), []
        for it in found:
            number = self._kept_number(it, is_replaced=True) or next(numbers)
            if it.record and self.source.history is not False:
                arrived = it.record.arrived if it.state == "same" else None
                wanted.append(Wanted(it.file, number, it.record.first_name, arrived))
            else:
                wanted.append(Wanted(it.file, number, it.file.name))
        return Selection(files, found, _in_order(wanted, self.source))

    def _kept_number(self, found: Found, *, is_replaced: bool) -> int | None:
        """Under merge a row may outlast the content that gave it, so new content is a new file."""
        keeps_it = is_replaced and self.source.table_strategy != "merge"
        return (
            found.record.number if found.record and (found.state != "changed" or keeps_it) else None
        )

    def _all_if_changed(self, files: Sequence[StoredFile]) -> Selection:
        if len(files) == len(self.loaded):
            recogniser = Recogniser(self.source, self.abandoned, copies)
            found = recogniser.recognise(files, self.loaded.values())
            order_counts = self.source.key and any(it.is_renamed for it in found)
            if all(it.state == "same" for it in found) and not order_counts:
                return Selection(files, found, touched=_touched(found))
        return Selection(files, wanted=[Wanted(it, n, it.name) for n, it in enumerate(files, 1)])

    def _newest(self, files: Sequence[StoredFile]) -> Selection:
        newest, last, now = files[-1], self._last_complete_set(), digests_of(self.source)
        if (other := max(files, key=lambda file: by_whole_name(file.name))) is not newest:
            raise StepError(
                f"With `delete_missing` only the last file counts, and that could be {other.name} "
                f"or {newest.name}. Move one away, or narrow the pattern."
            )
        pattern = str(PurePosixPath(self.source.file or ""))
        if last and (last.pattern == now.pattern or fnmatchcase(last.path, pattern)):
            (found,) = Recogniser(self.source, self.abandoned, copies).recognise([newest], [last])
            if found.state == "same" and last.options == now.options:
                return Selection(files, touched=_touched([found]))
            if not found.record and by_name(newest.name) < by_name(last.path):
                return Selection(files, gone=last.path)  # and no older one takes its place
        return Selection(files, wanted=[Wanted(newest, self.last_number + 1, newest.name)])

    def _last_complete_set(self) -> LoadedFile | None:
        """The last by name, of those that were loaded since the pattern last changed."""
        latest_first = reversed([*self.loaded.values()])
        for _, of_one_pattern in groupby(latest_first, key=lambda record: record.pattern):
            return max(of_one_pattern, key=lambda record: by_name(record.path))
        return None

    def _rows_loaded(self, found: Found) -> int:
        file, state, record, end = found
        if record is None or state != "grown":
            return 0
        source = self.source.model_copy(update={"skip_footer": 0})
        loaded = Content(file, source, self.abandoned, up_to=end)
        if loaded.format in ("json", "jsonl") or record.options == digests_of(self.source).options:
            return record.rows
        # Other options may find more or fewer rows in the same lines.
        return sum(map(len, read_batches(loaded, source, lambda _: False)))


def _in_order(wanted: Iterable[Wanted], source: Source) -> list[Wanted]:
    if source.file_order == "arrival":
        return sorted(wanted, key=lambda it: by_arrival(it.first_name, it.arrived))
    return sorted(wanted, key=lambda it: by_name(it.first_name))


def _touched(found: Iterable[Found]) -> list[LoadedFile]:
    return [
        record.model_copy(update={"path": file.name, "size": file.size, "modified": file.modified})
        for file, state, record, _ in found
        if record
        and state == "same"
        and (file.name, file.size, file.modified) != (record.path, record.size, record.modified)
    ]
