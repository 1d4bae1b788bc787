"""Which rows of which files a path or a load stands for. Pure."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from posixpath import normpath

from rerail.schemas.errors import NotFoundError, RefusedError, UsageError, suggestion
from rerail.schemas.records import Load
from rerail.schemas.retractions import FileVersion, RetractedFile, Retraction
from rerail.words import some


class LoadedFiles:
    def __init__(
        self, source: str, versions: Sequence[FileVersion], earlier: Sequence[Retraction]
    ) -> None:
        self._source = source
        self._versions = versions
        self._retracted = [file for it in earlier for file in it.files]
        self._by_number: dict[int, list[FileVersion]] = defaultdict(list)
        for version in versions:
            self._by_number[version.number].append(version)

    def named(self, path: str) -> list[Retraction]:
        """One for each loaded file that has had this path. A unique end of it will do."""
        standing = [it for it in self._versions if it.replaced_by is None]
        paths = {it.path for it in standing} | {it.record.path for it in self._retracted}
        given = normpath(path) if "://" not in path else path
        meant = [given] if given in paths else sorted(it for it in paths if _ends_alike(it, given))
        if not meant:
            near = suggestion(given, paths)
            raise NotFoundError(f"{self._source} holds no file {path}.{near}")
        if meant[1:]:
            raise UsageError(f"{path} could be {some(meant)}. Give more of its path.")
        if not (found := [it for it in standing if it.path == meant[0]]):
            raise RefusedError(f"{meant[0]} has been retracted from {self._source} already.")
        return [
            Retraction(
                loads=[version.load for version in self._by_number[it.number]],
                files=[RetractedFile(record=it.record)],
            )
            for it in found
        ]

    def brought_by(self, load: Load) -> Iterator[RetractedFile]:
        """What was new in that load, and is still in the table."""
        own = {it.number: it for it in self._versions if it.load == load.id}
        replaced = (it for it in self._versions if it.replaced_by == load.id)
        for old in (it for it in replaced if it.rows):
            new = own.get(old.number)
            if new is None or not _goes_on_from(old, new):
                raise RefusedError(
                    f"That execution took rows of {old.path} out of {self._source}, and a retract "
                    "cannot bring those back. Roll it back, or deliver that content again. "
                    f"{self._whole(old)}"
                )
        for number, version in own.items():
            every = self._by_number[number]
            earlier = [it for it in every if it.load < load.id]
            is_gone = every[-1].replaced_by is not None
            if is_gone or (earlier and earlier[-1].sha256 == version.sha256):
                continue
            if not all(_goes_on_from(*pair) for pair in pairwise(every[len(earlier) :])):
                raise RefusedError(
                    f"{version.path} has been loaded with other content since. "
                    f"{self._whole(version)}"
                )
            first_row = earlier[-1].rows if earlier else 0
            found = RetractedFile(record=every[-1].record)
            if first_row or every[-1].rows != version.rows:
                found = RetractedFile(
                    record=version.record,
                    first_row=first_row,
                    is_whole=False,
                    last_number=max(self._by_number),
                )
            if found.is_whole or not any(_are_same_rows(found, it) for it in self._retracted):
                yield found

    def _whole(self, file: FileVersion) -> str:
        return f"To take out the whole file: rerail retract {self._source} --file {file.path}"


def _ends_alike(one: str, other: str) -> bool:
    return one.endswith(f"/{other}") or other.endswith(f"/{one}")


def _goes_on_from(old: FileVersion, new: FileVersion) -> bool:
    return new.sha256 == old.sha256 or new.rows_before == old.rows


def _are_same_rows(one: RetractedFile, other: RetractedFile) -> bool:
    first, second = ((it.record.number, it.record.sha256, it.first_row) for it in (one, other))
    return first == second
