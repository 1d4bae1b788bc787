"""The selected files as one stream of batches, and the records of having read them."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from threading import Event

import pyarrow as pa

from rerail.schemas.definitions import Source
from rerail.schemas.tables import Column, LoadedFile
from rerail.storage.tags import FILE
from rerail.workers.sources.batches import Batch, coalesced
from rerail.workers.sources.choice import ColumnChoice
from rerail.workers.sources.content import Content
from rerail.workers.sources.digests import digests_of
from rerail.workers.sources.readers import read_batches
from rerail.workers.sources.selection import Selection, Wanted


class FileBatches:
    """Reads the files afresh each time it is iterated."""

    def __init__(
        self,
        selection: Selection,
        source: Source,
        known: Sequence[Column],
        abandoned: Event,
        *,
        parts: bool = False,
    ) -> None:
        self.records: dict[str, LoadedFile] = {}  # of the files that were read to their end
        self._selection = selection
        self._source = source
        self._digests = digests_of(source)
        self._choice = ColumnChoice(source, known)
        self._abandoned = abandoned
        self._parts = parts

    def __iter__(self) -> Iterator[Batch]:
        yield from coalesced(
            _with_part(batch, part) if self._parts else batch
            for part, wanted in enumerate(self._selection.wanted, 1)
            for batch in self._read(wanted)
        )
        self._seek_exclusions()
        self._choice.check_exclusions()

    def _read(self, wanted: Wanted) -> Iterator[Batch]:
        file = wanted.file
        content = Content(file, self._source, self._abandoned)
        rows = 0
        for batch in read_batches(content, self._source, partial(self._choice.keeps, file.name)):
            old = min(wanted.rows_loaded - rows, len(batch))
            rows += len(batch)
            if old > 0:
                yield replace(batch.slice(0, old), loaded_before=True)
                batch = batch.slice(old, len(batch))
            yield batch
        self.records[file.name] = LoadedFile(
            path=file.name,
            size=file.size,
            sha256=content.sha256,
            modified=file.modified,
            rows=rows,
            **self._digests._asdict(),
        )

    def _seek_exclusions(self) -> None:
        """An excluded column may be only in the files that this run does not load."""
        for file in self._selection.matching:
            if self._choice.unmatched and file.name not in self.records:
                content = Content(file, self._source, self._abandoned)
                for _ in read_batches(content, self._source, self._choice.note):
                    if not self._choice.unmatched:
                        return


def _with_part(batch: Batch, part: int) -> Batch:
    parts = pa.repeat(pa.scalar(str(part)), len(batch))
    return replace(batch, rows=batch.rows.append_column(FILE, parts))
