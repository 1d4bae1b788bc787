"""Which files a run loads, and from which row, by comparing them with what is on record."""

import sys
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fnmatch import fnmatchcase
from itertools import count, groupby
from pathlib import Path, PurePosixPath
from threading import Event
from typing import Literal, NamedTuple

from rerail.schemas.definitions import Source
from rerail.schemas.errors import StepError
from rerail.schemas.retractions import RetractedFile
from rerail.schemas.tables import LoadedFile
from rerail.workers.sources.content import Content
from rerail.workers.sources.deliveries.digests import digests_of
from rerail.workers.sources.deliveries.file_order import by_name, by_whole_name
from rerail.workers.sources.deliveries.growth import beginnings, copies
from rerail.workers.sources.deliveries.recognition import Found, Recogniser
from rerail.workers.sources.deliveries.retracted import Retracted
from rerail.workers.sources.locations.matching import matching_files, refuse_parts
from rerail.workers.sources.locations.patterns import shown_pattern
from rerail.workers.sources.locations.storage import StoredFile
from rerail.workers.sources.readers import read_batches

Mode = Literal["new", "newest", "all", "all_if_changed"]


class Instalment(NamedTuple):
    """Rows that a file had before it grew."""

    end: int
    number: int  # that they carry instead of the file's
    arrived: int


@dataclass(frozen=True)
class Wanted:
    file: StoredFile
    number: int  # that its rows carry
    first_name: str  # by which it sorts
    arrived: int | None = None  # the load that brought it, unless that is this one
    rows_before: int = 0  # that arrived earlier than that
    rows_loaded: int = 0  # that are not to be loaded now
    is_consulted: bool = False  # those rows are read again, under its number negated
    is_news: bool = True  # so it is to be put on record
    instalments: Sequence[Instalment] = ()


@dataclass(frozen=True)
class Selection:
    matching: Sequence[StoredFile]
    found: Sequence[Found] = ()  # for each of them, if they were compared with the records
    wanted: Sequence[Wanted] = ()  # in their order
    # By their present names, the records whose rows stay only if they arrive again.
    withdrawn: Mapping[str, LoadedFile] = field(default_factory=dict)
    touched: list[LoadedFile] = field(default_factory=list)  # the same under a new name or time
    gone: str | None = None  # the complete set that was loaded, if only older ones are left
    # By the names of files, the places of the rows that are read as if they were not there.
    left_out: Mapping[str, range] = field(default_factory=dict)
    retracted: Sequence[RetractedFile] = ()  # and so are these rows, in whichever file has them

    @property
    def intact(self) -> set[int]:
        """The numbers of the loaded files whose content is still at hand."""
        return {it.record.number for it in self.found if it.record and it.state != "changed"}

    def consulting(self, numbers: Collection[int], source: Source) -> "Selection":
        """With the loaded rows of these files too, as far as they are at hand."""
        wanted = [
            replace(it, is_consulted=it.is_consulted or it.number in numbers) for it in self.wanted
        ]
        wanted += (
            replace(as_loaded(it), rows_loaded=sys.maxsize, is_consulted=True, is_news=False)
            for it in self.found
            if it.record and it.state == "same" and it.record.number in numbers
        )
        return replace(self, wanted=in_order(wanted, source))


@dataclass(frozen=True)
class Selector:
    source: Source
    loaded: Mapping[str, LoadedFile]  # by path, in the order of loading
    abandoned: Event
    last_number: int = 0  # that any of its files has had
    superseded: Sequence[LoadedFile] = ()  # which may come back under other names
    retracted: Sequence[RetractedFile] = ()

    def select(self, folder: Path, mode: Mode) -> Selection:
        return replace(self._select(folder, mode), retracted=self.retracted)

    def _new_numbers(self) -> Iterator[int]:
        return count(max([self.last_number, *(it.last_number for it in self.retracted)]) + 1)

    def _select(self, folder: Path, mode: Mode) -> Selection:
        pattern = self.source.file or ""
        # A complete set that has grown is another one.
        compare = copies if self.source.delete_missing else beginnings
        recogniser = Recogniser(self.source, self.abandoned, compare)
        files = recogniser.without_packed_twins(matching_files(pattern, folder))
        files.sort(key=lambda file: by_name(file.name))
        if not files and not (mode in ("new", "newest") and (self.loaded or self.retracted)):
            raise StepError(f"No file matches {shown_pattern(pattern)}.")
        if mode == "newest" or self.source.delete_missing:
            refuse_parts(pattern, files)
        retracted = Retracted(self.retracted, recogniser)
        files = retracted.but_in_place(files, self.loaded)
        if mode in ("newest", "all_if_changed"):
            files = retracted.but_copies(files, self.loaded)
        if mode == "newest":
            return self._newest(files) if files else Selection(files)
        if mode == "all_if_changed" and files:
            return self._all_if_changed(files)
        found = recogniser.recognise(files, self.loaded.values(), self.superseded)
        found = [*retracted.but_elsewhere(found)]
        files = [it.file for it in found]
        if not files and mode != "new":
            raise StepError(f"Every file that matches {shown_pattern(pattern)} has been retracted.")
        return self._news(files, found) if mode == "new" else self._all(files, found)

    def _news(self, files: Sequence[StoredFile], found: Sequence[Found]) -> Selection:
        numbers, wanted, withdrawn = self._new_numbers(), [], {}
        for it in (it for it in found if it.state != "same"):
            record, name = it.record, it.file.name
            # Content that gave no row can always make way.
            is_void = bool(record and not (record.rows or self.source.delete_missing))
            replaces = self.source.changed_files == "replace" or is_void
            if record and (it.state == "cut" or (it.state == "changed" and replaces)):
                withdrawn[name] = record
            number = self._kept_number(it, is_replaced=replaces) or next(numbers)
            rows = self._rows_before(it)
            news = Wanted(it.file, number, record.first_name if record else name, None, rows, rows)
            wanted.append(replace(news, is_consulted=it.state == "cut" and rows > 0))
        touched = [*_touched(found), *self._gone_away(files, found)]
        return Selection(files, found, in_order(wanted, self.source), withdrawn, touched)

    def _gone_away(self, files: Sequence[StoredFile], found: Sequence[Found]) -> list[LoadedFile]:
        present = {*(it.name for it in files), *(it.record.path for it in found if it.record)}
        gone = (it for it in self.loaded.values() if not (it.is_away or it.path in present))
        return [record.model_copy(update={"is_away": True}) for record in gone]

    def _all(self, files: Sequence[StoredFile], found: Sequence[Found]) -> Selection:
        """A history's files keep their order, so that its rebuild picks the same rows."""
        numbers, wanted = self._new_numbers(), []
        for it in found:
            number = self._kept_number(it, is_replaced=True) or next(numbers)
            if it.record is None or self.source.history is False:
                wanted.append(Wanted(it.file, number, it.file.name))
            elif it.state == "same":
                wanted.append(as_loaded(it))
            else:
                rows = self._rows_before(it)
                arrived = it.record.arrived if self._corrects_versions(it) else None
                wanted.append(Wanted(it.file, number, it.record.first_name, arrived, rows))
        return Selection(files, found, in_order(wanted, self.source))

    def _corrects_versions(self, found: Found) -> bool:
        """Then it keeps the time of the content that it replaces."""
        is_replaced = found.state == "changed" and self.source.changed_files == "replace"
        return is_replaced and self.source.table_strategy == "scd2"

    def _kept_number(self, found: Found, *, is_replaced: bool) -> int | None:
        """Under merge a row may outlast the content that gave it, so new content is a new file."""
        keeps_it = found.state != "changed" or (is_replaced and not self._merges)
        return found.record.number if found.record and keeps_it else None

    @property
    def _merges(self) -> bool:
        return self.source.table_strategy == "merge"

    def _all_if_changed(self, files: Sequence[StoredFile]) -> Selection:
        if len(files) == len(self.loaded):
            recogniser = Recogniser(self.source, self.abandoned, copies)
            found = recogniser.recognise(files, self.loaded.values())
            order_counts = self.source.key and any(it.is_renamed for it in found)
            if all(it.state == "same" for it in found) and not order_counts:
                return Selection(files, found, touched=_touched(found))
        numbers = self._new_numbers()
        return Selection(files, wanted=[Wanted(it, next(numbers), it.name) for it in files])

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
        return Selection(files, wanted=[Wanted(newest, next(self._new_numbers()), newest.name)])

    def _last_complete_set(self) -> LoadedFile | None:
        """The last by name, of those that were loaded since the pattern last changed."""
        latest_first = reversed([*self.loaded.values()])
        for _, of_one_pattern in groupby(latest_first, key=lambda record: record.pattern):
            return max(of_one_pattern, key=lambda record: by_name(record.path))
        return None

    def _rows_before(self, found: Found) -> int:
        """Those that it has not to give again. Under append, a file that was cut gives all."""
        file, state, record, end, _ = found
        by_key = self.source.table_strategy in ("merge", "scd2")
        if record is None or not (state == "grown" or (state == "cut" and by_key)):
            return 0
        if state == "cut":
            return max(record.rows - 1, 0)
        source = self.source.model_copy(update={"skip_footer": 0})
        loaded = Content(file, source, self.abandoned, up_to=end)
        is_array = loaded.format == "json" and not source.records  # cut before its bracket
        if is_array or record.options == digests_of(self.source).options:
            return record.rows
        # Other options may find more or fewer rows in the same lines.
        return sum(map(len, read_batches(loaded, source, lambda _: False)))


def place_of(source: Source, first_name: str, arrived: int | None) -> tuple[object, ...]:
    """Of rows, in the order in which the later win. What arrives now has no `arrived` yet."""
    keys = by_name(first_name), arrived or sys.maxsize
    has_times_of_runs = source.table_strategy == "scd2" and not source.latest_by
    return keys[::-1] if source.file_order == "arrival" or has_times_of_runs else keys


def in_order(wanted: Iterable[Wanted], source: Source) -> list[Wanted]:
    return sorted(wanted, key=lambda it: place_of(source, it.first_name, it.arrived))


def as_loaded(found: Found) -> Wanted:
    record = found.record
    assert record is not None
    return Wanted(found.file, record.number, record.first_name, record.arrived, record.rows_before)


def _touched(found: Iterable[Found]) -> list[LoadedFile]:
    touched = []
    for file, record in ((it.file, it.record) for it in found if it.state == "same" and it.record):
        seen = {"path": file.name, "size": file.size, "modified": file.stamp}
        seen |= {"inode": file.inode, "is_away": False}
        if any(getattr(record, name) != value for name, value in seen.items()):
            touched.append(record.model_copy(update=seen))
    return touched
