"""What has been taken out of a source as if it had never come."""

from collections.abc import Mapping

from pydantic import JsonValue

from rerail.schemas.base import Model
from rerail.schemas.confirmations import Preview
from rerail.schemas.tables import LoadedFile

RETRACTED = "retracted"  # in the state of a source's run, so it is undone with the rows


class RetractedFile(Model):
    """Its rows from `first_row` up to `record.rows`."""

    record: LoadedFile  # from when the last of them had come
    first_row: int = 0
    is_whole: bool = True  # it has given no other rows
    last_number: int = 0  # of the source's files by then. Later ones get higher numbers

    @property
    def label(self) -> str:
        rows = f"rows {self.first_row + 1:,} to {self.record.rows:,} of "
        return self.record.path if self.is_whole else rows + self.record.path


class Retraction(Model):
    """From one source."""

    loads: tuple[int, ...]  # that brought the content, in their order
    files: tuple[RetractedFile, ...] = ()  # none if the source is fetched
    # The step fills these in.
    by: int = 0  # its load
    columns: tuple[str, ...] = ()  # of a fetched source, those by which its rows are known again
    had_no_cursor: bool = False  # so an equal row that comes later may be a new one

    @property
    def whole_files(self) -> dict[int, LoadedFile]:
        """By number."""
        return {it.record.number: it.record for it in self.files if it.is_whole}


class FileVersion(LoadedFile):
    """A file as one load has put it on record."""

    load: int
    replaced_by: int | None  # the load since which this is not the file's record

    @property
    def record(self) -> LoadedFile:
        return LoadedFile(**self.model_dump(exclude={"load", "replaced_by"}))


class RetractedFrom(Model):
    source: str
    files: tuple[str, ...] = ()  # none if it is fetched


class RetractPreview(Preview):
    sources: tuple[RetractedFrom, ...] = ()
    downstream: tuple[str, ...] = ()  # the stages that are brought up to date, in their order
    kept: tuple[str, ...] = ()  # the histories that stay as recorded
    notes: tuple[str, ...] = ()  # on what keeps the rows


def retractions_in(state: Mapping[str, JsonValue]) -> list[Retraction]:
    found = state.get(RETRACTED)
    return [*map(Retraction.model_validate, found)] if isinstance(found, list) else []
