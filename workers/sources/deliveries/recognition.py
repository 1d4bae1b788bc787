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

    @property
    def is_renamed(self) -> bool:
        return self.record is not None and self.record.path != self.file.name


@dataclass(frozen=True)
class Recogniser:
    source: Source
    abandoned: Event
    compare: Callable[[Content, Sequence[LoadedFile]], list[Beginning]] = beginnings

    def recognise(
        self, files: Sequence[StoredFile], records: Collection[LoadedFile]
    ) -> list[Found]:
        """For each file. No record stands for two, so a copy beside its original is a new file."""
        namesakes = _namesakes(files, records)
        found = {
            file.name: known
            for file in files
            if (record := namesakes.get(file.name)) and (known := self._under_name(file, record))
        }
        taken = {it.record.path for it in found.values() if it.record}
        if unknown := [file for file in files if file.name not in found]:
            displaced = [record for record in records if record.path not in taken]
            for it in self._under_other_names(unknown, displaced, namesakes):
                if it.record and it.file.name not in found and it.record.path not in taken:
                    found[it.file.name] = it
                    taken.add(it.record.path)
        for file in (file for file in unknown if file.name not in found):
            record = namesakes.get(file.name)
            is_changed = record is not None and record.path not in taken
            found[file.name] = Found(file, "changed", record) if is_changed else Found(file, "new")
        return [found[file.name] for file in files]

    def without_packed_twins(self, files: Sequence[StoredFile]) -> list[StoredFile]:
        """A file that lies beside its own gzipped copy counts once."""
        by_name = {file.name: file for file in files}

        def is_twin(file: StoredFile) -> bool:
            plain = by_name.get(file.name[:-3]) if file.is_gzipped else None
            return bool(plain and self._content(file).hashed() == self._content(plain).hashed())

        return [file for file in files if not is_twin(file)]

    def _content(self, file: StoredFile) -> Content:
        return Content(file, self.source, self.abandoned)

    def _under_name(self, file: StoredFile, record: LoadedFile) -> Found | None:
        if file.modified and (file.size, file.modified) == (record.size, record.modified):
            return Found(file, "same", record)
        for beginning in self.compare(self._content(file), [record]):
            return Found(file, beginning.growth, record, beginning.end)
        return None

    def _under_other_names(
        self,
        files: Sequence[StoredFile],
        displaced: Sequence[LoadedFile],
        namesakes: dict[str, LoadedFile],
    ) -> list[Found]:
        """The likeliest first. A `key=value` folder is a part of the content of its files."""
        by_partition = defaultdict(list)
        for record in displaced:
            by_partition[*partitions_of(record.path)].append(record)
        found = []
        for file in files:
            own, records = namesakes.get(file.name), by_partition[*partitions_of(file.name)]
            if others := [record for record in records if record is not own]:
                found += [
                    Found(file, it.growth, it.record, it.end)
                    for it in self.compare(self._content(file), others)
                    if self._is_renaming(file, it)
                ]
        return sorted(found, key=lambda it: (it.state != "same", -it.end))

    def _is_renaming(self, file: StoredFile, beginning: Beginning) -> bool:
        record, growth, _ = beginning
        if growth == "cut":  # two files may begin alike, but hardly for more than a row
            return record.rows > 1
        if self.source.table_strategy == "merge":
            # Rows that come again after other values are news, and to merge them doubles nothing.
            return growth == "same" and _has_time_of(file, record)
        return growth == "same" or record.rows > 0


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
