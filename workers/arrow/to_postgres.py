"""Typed rows into a scratch table: one process stages them in a folder, and any may load it.

They are staged as text, so a column's type can widen until the last row at no cost.
"""

import asyncio
from collections.abc import AsyncIterator, Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc

from rerail.postgres import describe_error
from rerail.schemas.base import Model
from rerail.schemas.definitions import FileOptions
from rerail.schemas.errors import StepError
from rerail.schemas.tables import Column
from rerail.schemas.values import MAX_NAME_BYTES
from rerail.storage.arrival import Arrival
from rerail.storage.columns import check_names, common_type
from rerail.storage.scratch import Scratch
from rerail.workers.arrow.frames import Chunk, Naming, chunks
from rerail.workers.arrow.spelling import FLOATS, NUMBERS, Spelled
from rerail.workers.sources.arrays import is_all_null
from rerail.workers.sources.bad_rows.rejects import Rejects
from rerail.workers.sources.batches import BATCH_BYTES
from rerail.workers.sources.copy_format import encoded
from rerail.workers.sources.inference.candidates import for_json_strings
from rerail.workers.sources.inference.notation import Notation
from rerail.workers.sources.lossless import filling
from rerail.workers.sources.rejections import REJECTIONS

_MANIFEST = "manifest.json"


class _Manifest(Model):
    columns: tuple[Column, ...]
    converted: tuple[str, ...]  # those whose values are not all of their declared type
    widths: tuple[int, ...]  # the file N.tsv has the first N columns: later ones had not yet come


@dataclass
class _Seen:
    """What one column has held so far."""

    name: str
    notations: Sequence[Notation]  # of dates and times, that all of its values fit
    types: set[str] = field(default_factory=set)
    types_of_nulls: set[str] = field(default_factory=set)  # they count only if nothing else comes
    fits_float: bool = True

    def add(self, values: Spelled) -> None:
        if pc.match_substring(values.texts, "\0").true_count:
            raise StepError(f"Column {self.name}: PostgreSQL's text cannot hold a NUL character.")
        (self.types_of_nulls if is_all_null(values.texts) else self.types).update(values.types)
        self.fits_float &= values.fits_float
        self.notations = [
            notation
            for notation in self.notations
            if not values.is_arrow_text and notation.first_misfit(values.texts) is None
        ]

    def column(self) -> Column:
        if not self.types:
            type_ = self._widest(self.types_of_nulls) or "text"
            return Column(name=self.name, type=type_, provisional=True)
        if "text" in self.types and self.notations:
            return Column(name=self.name, type=self.notations[0].type)
        if widest := self._widest(self.types):
            return Column(name=self.name, type=widest)
        mixed = " and ".join(sorted(self.types))
        raise StepError(f"Column {self.name} mixes {mixed}. Give its values one type.")

    def _widest(self, types: set[str]) -> str | None:
        if types & FLOATS and types - FLOATS and types <= NUMBERS:
            return "double precision" if self.fits_float and "numeric" not in types else "numeric"
        holding_all = (t for t in types if all(common_type(t, other) == t for other in types))
        return next(holding_all, None)


def stage_rows(
    data: object,
    folder: Path,
    declared: Mapping[str, str] = {},
    naming: Naming | None = None,
    may_hold_times: Callable[[str], bool] = lambda _: False,
) -> None:
    """Write `data`, in any shape that `frames.chunks` takes, into a new folder.

    In a column that `may_hold_times`, the strings of dicts are typed as those of a JSON file are.
    """
    folder.mkdir()
    seen: dict[str, _Seen] = {}
    widths = []
    batches = (_aligned(chunk, seen, may_hold_times) for chunk in chunks(data, naming) if chunk)
    for width, run in groupby(batches, lambda batch: batch.num_columns):
        widths.append(width)
        with (folder / f"{width}.tsv").open("wb") as file:
            file.writelines(map(encoded, run))
    columns = [
        Column(name=name, type=declared[name]) if name in declared else seen[name].column()
        for name in dict.fromkeys([*seen, *declared] if seen else [])
    ]
    converted = [
        it.name for it in seen.values() if it.name in declared and it.types - {declared[it.name]}
    ]
    manifest = _Manifest(columns=columns, converted=converted, widths=widths)
    (folder / _MANIFEST).write_text(manifest.model_dump_json(), "utf-8")


def _aligned(
    chunk: Chunk, seen: dict[str, _Seen], may_hold_times: Callable[[str], bool]
) -> pa.RecordBatch:
    """With every column seen so far, in the order of their coming."""
    _check_names([name for name, _ in chunk], seen)
    for name, values in chunk:
        if name not in seen:
            seen[name] = _Seen(
                name, for_json_strings(FileOptions()) if may_hold_times(name) else ()
            )
        seen[name].add(values)
    texts = {name: values.texts for name, values in chunk}
    missing = pa.nulls(len(chunk[0][1].texts), pa.string())
    return pa.record_batch({name: texts.get(name, missing) for name in seen})


def _check_names(names: list[str], earlier: Iterable[str]) -> None:
    for name in names:
        if not isinstance(name, str) or not 0 < len(name.encode()) <= MAX_NAME_BYTES:
            raise StepError(f"A column's name is text of 1 to 63 bytes, and {name!r:.80} is not.")
    check_names([*names, *set(earlier).difference(names)])


async def load_rows(folder: Path, scratch: Scratch, rejects: Rejects | None = None) -> Arrival:
    """What `stage_rows` left there. If that has no columns, the scratch table is not created."""
    manifest = _Manifest.model_validate_json((folder / _MANIFEST).read_bytes())
    if not manifest.columns:
        return Arrival("(select where false)", ())
    names = [column.name for column in manifest.columns]
    rows = 0
    try:
        async with filling(scratch, manifest.columns, manifest.converted, rejects):
            for width in manifest.widths:
                rows += await scratch.copy(names[:width], _blocks(folder / f"{width}.tsv"))
    except REJECTIONS as error:
        raise StepError(f"PostgreSQL refused a value: {describe_error(error)}") from None
    return Arrival(scratch.name, manifest.columns, scratch, rows)


async def _blocks(path: Path) -> AsyncIterator[bytes]:
    with path.open("rb") as file:
        while block := await asyncio.to_thread(file.read, BATCH_BYTES):
            yield block
