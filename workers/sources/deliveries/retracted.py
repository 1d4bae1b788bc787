"""Content that has been retracted is not loaded again, under any name."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from rerail.schemas.errors import StepError
from rerail.schemas.retractions import RetractedFile
from rerail.schemas.tables import LoadedFile
from rerail.workers.sources.content import Content
from rerail.workers.sources.deliveries.growth import Beginning, beginnings
from rerail.workers.sources.deliveries.recognition import Found, Recogniser
from rerail.workers.sources.locations.storage import StoredFile
from rerail.workers.sources.partitions import partitions_of


@dataclass(frozen=True)
class Retracted:
    files: Sequence[RetractedFile]
    recogniser: Recogniser

    def but_in_place(
        self, files: Iterable[StoredFile], loaded: Mapping[str, LoadedFile]
    ) -> list[StoredFile]:
        """Without those that lie where they were retracted. To find that they need not be read."""
        by_path = {it.path: it for it in self._whole}

        def is_retracted(file: StoredFile) -> bool:
            record, own = by_path.get(file.name), loaded.get(file.name)
            if record is None or (own and own.sha256 == record.sha256):
                return False
            return self.recogniser.recognise([file], [record])[0].state == "same"

        return [file for file in files if not is_retracted(file)]

    def but_elsewhere(self, found: Iterable[Found]) -> Iterator[Found]:
        """A loaded file stays, even if a copy of it has been retracted."""
        for it in found:
            begun = self._beginnings(it.file, self._whole if it.state != "same" else [])
            if any(each.growth == "same" for each in begun):
                continue
            grown = [each for each in begun if each.record.rows > (each.growth == "cut")]
            yield self._grown(it, grown[-1]) if grown and it.state in ("new", "changed") else it

    def but_copies(
        self, files: Iterable[StoredFile], loaded: Mapping[str, LoadedFile]
    ) -> list[StoredFile]:
        """Likewise, where files are not compared with their records one by one."""
        found = (Found(it, "same" if it.name in loaded else "new") for it in files)
        return [it.file for it in self.but_elsewhere(found)]

    def rows_in(self, file: StoredFile, number: int) -> list[range]:
        """The places of the retracted rows in a file that is read under this number."""
        own = [it for it in self.files if it.record.number == number]
        # A table that has no record of a file gives it a new number, so only its content tells.
        parts = [it for it in self.files if not (it.is_whole or 0 < number <= it.last_number)]
        begun = self._beginnings(file, [*{it.record for it in (*own, *parts)}])
        return [
            range(it.first_row, it.record.rows)
            for beginning in begun
            for it in self.files
            if it.record == beginning.record
            and (it in own or (it in parts and self._is_that_file(file, beginning)))
        ]

    def _is_that_file(self, file: StoredFile, beginning: Beginning) -> bool:
        record, known_rows = beginning.record, self.recogniser.source.known_rows
        has_its_name = file.name.removesuffix(".gz") == record.path.removesuffix(".gz")
        if has_its_name or beginning.growth == "same" or known_rows == "skip":
            return True
        if known_rows == "load":
            return False
        raise StepError(
            f"{file.name} begins as {record.path} did, of which some rows were retracted. To leave "
            "those out, set `known_rows: skip`. To load them, set `known_rows: load`."
        )

    @cached_property
    def _whole(self) -> list[LoadedFile]:
        return [it.record for it in self.files if it.is_whole]

    def _beginnings(self, file: StoredFile, records: Sequence[LoadedFile]) -> list[Beginning]:
        alike = [it for it in records if partitions_of(it.path) == partitions_of(file.name)]
        if not alike:
            return []
        return beginnings(Content(file, self.recogniser.source, self.recogniser.abandoned), alike)

    def _grown(self, found: Found, beginning: Beginning) -> Found:
        match self.recogniser.source.known_rows:
            case "load":
                return found
            case "skip":
                return Found(found.file, "grown", beginning.record, beginning.end)
        raise StepError(
            f"{found.file.name} begins with all the rows that were retracted as "
            f"{beginning.record.path}. To load only those after them, set `known_rows: skip`. To "
            "load them all, set `known_rows: load`."
        )
