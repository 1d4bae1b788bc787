"""The selected files as one stream of batches, and the records of having read them."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import pairwise
from threading import Event

import pyarrow as pa

from rerail.schemas.definitions import Source
from rerail.schemas.tables import Column, LoadedFile
from rerail.storage.tags import FILE
from rerail.workers.sources.bad_rows.rejects import Reject
from rerail.workers.sources.batches import Batch, coalesced
from rerail.workers.sources.choice import ColumnChoice, FileColumns, Header
from rerail.workers.sources.content import Content
from rerail.workers.sources.deliveries.digests import digests_of
from rerail.workers.sources.deliveries.recognition import Recogniser
from rerail.workers.sources.deliveries.retracted import Retracted
from rerail.workers.sources.deliveries.selection import Selection, Wanted
from rerail.workers.sources.places import Place
from rerail.workers.sources.readers import read_batches


class FileBatches:
    """Reads the files afresh each time it is iterated."""

    def __init__(
        self,
        selection: Selection,
        source: Source,
        known: Sequence[Column],
        abandoned: Event,
        header: Header | None = None,  # of the file that was loaded before these
        *,
        tags: bool = False,  # whether each row carries the number of its file
    ) -> None:
        self.records: dict[str, LoadedFile] = {}  # of the files that were read to their end
        self._unread: list[Reject] = []
        self._selection = selection
        self._retracted = Retracted(selection.retracted, Recogniser(source, abandoned))
        self._source = source
        self._digests = digests_of(source)
        self._choice = ColumnChoice(source, known, header)
        self._abandoned = abandoned
        self._tags = tags

    @property
    def header(self) -> Header | None:
        return self._choice.header

    def take_unread(self) -> list[Reject]:
        """Under `bad_rows`, the lines so far that were no rows."""
        taken, self._unread = self._unread, []
        return taken

    def __iter__(self) -> Iterator[Batch]:
        self._choice.start()
        yield from coalesced(batch for it in self._selection.wanted for batch in self._read(it))
        self._seek_exclusions()
        self._choice.check_exclusions()

    def _read(self, wanted: Wanted) -> Iterator[Batch]:
        file = wanted.file
        content = Content(file, self._source, self._abandoned)
        columns, rows = FileColumns(self._choice, file.name, content.format), 0
        batches = read_batches(
            content, columns.source, columns.keeps, partial(self._set_aside, wanted)
        )
        left_out = self._retracted.rows_in(file, wanted.number)
        left_out += filter(None, [self._selection.left_out.get(file.name)])
        for batch in map(columns.renamed, batches):
            first, rows = rows, rows + len(batch)
            yield from self._parts(wanted, batch, first, left_out)
        if wanted.is_news:
            columns.finish()
            self.records[file.name] = LoadedFile(
                path=file.name,
                size=file.size,
                sha256=content.sha256,
                modified=file.stamp,
                rows=rows,
                number=wanted.number,
                length=content.length,
                first_name=wanted.first_name,
                arrived=wanted.arrived,
                rows_before=wanted.rows_before,
                inode=file.inode,
                **self._digests._asdict(),
            )

    def _parts(
        self, wanted: Wanted, batch: Batch, first: int, left_out: Sequence[range]
    ) -> Iterator[Batch]:
        """Its rows, from the file's `first` on, by the numbers that they carry."""
        last = first + len(batch)
        # Where the first rows end that go by another number.
        earlier = [(it.end, it.number) for it in wanted.instalments]
        earlier += [(wanted.rows_loaded, -wanted.number)]
        cuts = {end for end, _ in earlier} | {end for it in left_out for end in (it.start, it.stop)}
        for start, stop in pairwise(
            sorted({first, last, *(it for it in cuts if first < it < last)})
        ):
            if not any(start in rows for rows in left_out):
                number = next((number for end, number in earlier if start < end), wanted.number)
                part = (
                    batch
                    if stop - start == len(batch)
                    else batch.slice(start - first, stop - first)
                )
                part = self._tagged(part, number)
                yield replace(part, loaded_before=number < 0 and not wanted.is_consulted)
        if not batch or left_out or any(last <= end for end, _ in earlier):
            yield self._tagged(batch.slice(0, 0), wanted.number)  # its columns count all the same

    def _set_aside(self, wanted: Wanted, place: Place, reason: str) -> None:
        # In a line that cannot be read, the excluded columns cannot be told from the others.
        text = None if self._source.exclude_columns else place.text
        if wanted.is_news:
            self._unread.append(Reject(place.file, place.line, reason, text, wanted.number))

    def _tagged(self, batch: Batch, number: int) -> Batch:
        if not self._tags:
            return batch
        numbers = pa.repeat(pa.scalar(str(number), pa.string()), len(batch))
        return replace(batch, rows=batch.rows.append_column(FILE, numbers))

    def _seek_exclusions(self) -> None:
        """An excluded column may be only in the files that this run does not load."""
        for file in self._selection.matching:
            if self._choice.unmatched and file.name not in self.records:
                content = Content(file, self._source, self._abandoned)
                for _ in read_batches(content, self._source, self._choice.note):
                    if not self._choice.unmatched:
                        return
