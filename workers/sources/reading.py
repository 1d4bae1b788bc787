"""The selected files as one stream of batches, and the records of having read them."""

import hashlib
from collections.abc import Iterator, Sequence
from dataclasses import replace

import pyarrow as pa

from rerail.schemas.definitions import Source
from rerail.schemas.tables import LoadedFile
from rerail.workers.sources.batches import Batch, coalesced
from rerail.workers.sources.delimited.reader import read_delimited
from rerail.workers.sources.selection import Wanted, hashed_size
from rerail.workers.tables.naming import PART


class FileBatches:
    """Reads the files afresh each time it is iterated."""

    def __init__(self, wanted: Sequence[Wanted], source: Source, *, parts: bool) -> None:
        self.records: dict[str, LoadedFile] = {}  # of the files that were read to their end
        self._wanted = wanted
        self._source = source
        self._parts = parts

    def __iter__(self) -> Iterator[Batch]:
        return coalesced(
            _with_part(batch, part) if self._parts else batch
            for part, wanted in enumerate(self._wanted)
            for batch in self._read(wanted)
        )

    def _read(self, wanted: Wanted) -> Iterator[Batch]:
        file = wanted.file
        digest = hashlib.sha256()

        def hashed_chunks() -> Iterator[bytes]:
            left = hashed_size(file, self._source.skip_footer)
            for chunk in file.chunks():
                digest.update(chunk[:left])
                left = max(0, left - len(chunk))
                yield chunk

        rows = 0
        for batch in read_delimited(hashed_chunks(), file.name, self._source):
            old = min(wanted.rows_loaded - rows, len(batch))
            rows += len(batch)
            if old > 0:
                yield replace(batch.slice(0, old), loaded_before=True)
                batch = batch.slice(old, len(batch))
            yield batch
        self.records[file.name] = LoadedFile(
            path=file.name,
            size=file.size,
            sha256=digest.hexdigest(),
            modified=file.modified,
            rows=rows,
        )


def _with_part(batch: Batch, part: int) -> Batch:
    parts = pa.repeat(pa.scalar(part, pa.int32()), len(batch))
    return replace(batch, rows=batch.rows.append_column(PART, parts))
