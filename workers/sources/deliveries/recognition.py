"""Tells which loaded file each matching file is. Its content decides, and then its name."""

from collections import defaultdict
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from threading import Event
from typing import Literal, NamedTuple

from rerail.schemas.definitions import Source
from rerail.schemas.tables import LoadedFile
from rerail.workers.sources.content import Content
from rerail.workers.sources.deliveries.growth import Beginning, Growth, beginnings
from rerail.workers.sources.locations.storage import LocalFile, StoredFile
from rerail.workers.sources.partitions import partitions_of


class Found(NamedTuple):
    file: StoredFile
    state: Growth | Literal["new", "changed"]  # "changed": other content under a loaded name
    record: LoadedFile | None = None
    end: int = 0  # the offset up to which its content has been loaded
    resembles: str | None = None  # a loaded file that a new one may or may not be

    @property
    def is_renamed(self) -> bool:
        return self.record is not None and self.record.path != self.file.name


@dataclass(frozen=True)
class Recogniser:
    source: Source
    abandoned: Event
    compare: Callable[[Content, Sequence[LoadedFile]], list[Beginning]] = beginnings

    def recognise(
        self,
        files: Sequence[StoredFile],
        records: Collection[LoadedFile],
        superseded: Sequence[LoadedFile] = (),
    ) -> list[Found]:
        """For each file. No record stands for two, so a copy beside its original is a new file."""
        namesakes = _namesakes(files, records)
        found = {
            file.name: known
            for file in files
            if (record := namesakes.get(file.name)) and (known := self._under_name(file, record))
        }
        taken = {it.record for it in found.values()}
        unknown = [file for file in files if file.name not in found]
        displaced = [it for it in (*records, *superseded) if it not in taken] if unknown else []
        newest = max((it.number for it in records), default=0)
        for file, beginning in self._beginnings(unknown, displaced, namesakes):
            record, growth, end = beginning
            if file.name in found or record in taken:
                continue
            if is_renaming := self._is_renaming(file, beginning, newest):
                found[file.name] = Found(file, growth, record, end)
                taken.add(record)
            elif is_renaming is None and growth == "same" and self.source.table_strategy == "merge":
                # It is merged again at its old place, which fails if a later file disagrees.
                found[file.name] = Found(file, "changed", record)
                taken.add(record)
            elif is_renaming is None:
                found[file.name] = Found(file, "new", resembles=record.path)
        for file in (file for file in unknown if file.name not in found):
            record = namesakes.get(file.name)
            is_changed = record is not None and record not in taken
            found[file.name] = Found(file, "changed", record) if is_changed else Found(file, "new")
        return [found[file.name] for file in files]

    def without_packed_twins(self, files: Sequence[StoredFile]) -> list[StoredFile]:
        """A file that lies beside its own gzipped copy counts once."""
        by_name = {file.name: file for file in files}

        def is_twin(file: StoredFile) -> bool:
            plain = by_name.get(file.name[:-3]) if file.is_gzipped else None
            return bool(plain and self._content(file).hashed() == self._content(plain).hashed())

        return [file for file in files if not is_twin(file)]

    @property
    def _merges(self) -> bool:
        return self.source.table_strategy in ("merge", "scd2")

    def _content(self, file: StoredFile) -> Content:
        return Content(file, self.source, self.abandoned)

    def _under_name(self, file: StoredFile, record: LoadedFile) -> Found | None:
        has_stamp = (file.size, file.stamp) == (record.size, record.modified)
        if file.modified and has_stamp and record.inode in ("", file.inode):
            return Found(file, "same", record)
        for beginning in self.compare(self._content(file), [record]):
            return Found(file, beginning.growth, record, beginning.end)
        return None

    def _beginnings(
        self,
        files: Sequence[StoredFile],
        displaced: Sequence[LoadedFile],
        namesakes: dict[str, LoadedFile],
    ) -> list[tuple[StoredFile, Beginning]]:
        """The likeliest first. A `key=value` folder is a part of the content of its files."""
        by_partition = defaultdict(list)
        for record in displaced:
            by_partition[*partitions_of(record.path)].append(record)
        found = []
        for file in files:
            own = namesakes.get(file.name)
            others = [
                it
                for it in by_partition[*partitions_of(file.name)]
                if own is None or it.path != own.path
            ]
            others.sort(key=lambda it: (not it.is_away, it.number), reverse=True)
            if others:
                found += [(file, it) for it in self.compare(self._content(file), others)]
        return sorted(found, key=lambda it: (it[1].growth != "same", -it[1].end))

    def _is_renaming(self, file: StoredFile, beginning: Beginning, newest: int) -> bool | None:
        """Whether it is that loaded file, and not another with the same rows. None if in doubt."""
        record, growth, _ = beginning
        merges = self._merges
        if not record.rows:
            return growth == "same"
        if (file.inode and file.inode == record.inode) or _has_time_of(file, record):
            return True
        if growth == "same" and not record.is_away:
            # A move may copy. Only a merge could tell that from rows that come again after others.
            is_rewritten = isinstance(file, LocalFile) and file.is_gzipped == record.is_gzipped
            if not (merges and is_rewritten and record.number < newest):
                return True
        whole_rows = record.rows - (growth == "cut")
        if growth != "same" and whole_rows <= record.is_away:  # too few to mean anything
            return False
        if self.source.known_rows:
            return self.source.known_rows == "skip"
        # To merge rows again doubles nothing.
        is_placed = growth == "same" and self.source.file_order
        return False if merges and (record.is_away or growth == "grown" or is_placed) else None


def _namesakes(
    files: Sequence[StoredFile], records: Collection[LoadedFile]
) -> dict[str, LoadedFile]:
    """For each file, the record of its name, or else of that with or without `.gz`."""
    by_path, names = {it.path: it for it in records}, {file.name for file in files}
    namesakes = {}
    for file in files:
        twin = file.name[:-3] if file.is_gzipped else f"{file.name}.gz"
        if record := by_path.get(file.name) or (None if twin in names else by_path.get(twin)):
            namesakes[file.name] = record
    return namesakes


def _has_time_of(file: StoredFile, record: LoadedFile) -> bool:
    """Moving and packing keep a local file's time of modification."""
    now, then = (it.modified.partition(":")[0] for it in (file, record))
    return isinstance(file, LocalFile) and now == then
