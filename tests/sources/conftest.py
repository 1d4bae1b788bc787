from dataclasses import dataclass
from threading import Event

import pytest

from rerail.postgres import quote
from rerail.schemas.definitions import Source
from rerail.schemas.errors import StepError
from rerail.schemas.tables import Column
from rerail.storage.scratch import Scratch
from rerail.storage.tags import FILE
from rerail.workers.sources.delimited import reader
from rerail.workers.sources.deliveries.selection import Selector
from rerail.workers.sources.extraction import Asked, Extraction
from rerail.workers.sources.files import extract_files
from rerail.workers.sources.locations import storage


@dataclass
class Result:
    extraction: Extraction
    rows: list[tuple]  # each value as PostgreSQL prints it
    touched: list = ()

    @property
    def types(self):
        return {column.name: column.type for column in self.extraction.columns}

    @property
    def values(self):
        return [value for (value,) in self.rows]

    @property
    def table(self):
        return self.extraction.columns, self.rows


class Folder:
    """A project folder, which remembers the files it has loaded as a ledger would."""

    def __init__(self, session, path):
        self.session = session
        self.path = path
        self.loaded = {}
        self.name = "data.csv"  # of the file that `load` writes

    def write(self, name, content):
        file = self.path / name
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(content if isinstance(content, bytes) else content.encode())
        return file

    async def extract(self, file=None, *, known=(), mode="all", parts=False, state=None, **options):
        if isinstance(known, dict):
            known = [Column(name=name, type=kind) for name, kind in known.items()]
        scratch = Scratch(self.session, 1)
        source = Source(file=file or self.name, **options)
        only_columns = mode == "columns"
        last_number = max((file.number for file in self.loaded.values()), default=0)
        selection = Selector(source, self.loaded, Event(), last_number).select(
            self.path, "all" if only_columns else mode
        )
        async with self.session.connection.transaction():
            extraction = await extract_files(
                source, selection, Asked(scratch, known, state or {}, only_columns)
            )
            rows = (
                await self._rows(scratch, extraction.columns, parts) if extraction.columns else []
            )
        assert extraction.rows == len(rows)
        self.loaded |= {file.path: file for file in selection.touched + extraction.files}
        return Result(extraction, rows, selection.touched)

    async def load(self, content, **options):
        self.write(self.name, content)
        return await self.extract(**options)

    async def failure(self, content, **options):
        with pytest.raises(StepError) as raised:
            await self.load(content, **options)
        assert "\n" not in str(raised.value)
        return str(raised.value)

    async def _rows(self, scratch, columns, parts):
        names = [column.name for column in columns] + [FILE] * parts
        fields = ", ".join(f"{quote(name)}::text" for name in names)
        await self.session.execute("set local timezone = 'UTC'")
        rows = await self.session.select(f"select {fields} from {scratch.name} order by ctid")
        return [tuple(row) for row in rows]


@pytest.fixture
def folder(session, tmp_path):
    return Folder(session, tmp_path)


@pytest.fixture
def read_in_chunks_of(monkeypatch):
    """Makes a small file cross the boundaries that otherwise only a large one would."""

    def set_size(size, *, sample=64):
        monkeypatch.setattr(storage, "BATCH_BYTES", size)
        monkeypatch.setattr(reader, "_SAMPLE_BYTES", sample)
        monkeypatch.setattr("rerail.workers.sources.batches.BATCH_BYTES", size)

    return set_size
