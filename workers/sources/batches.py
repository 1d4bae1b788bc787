"""What every format's reader yields: rows as Arrow, which still know where they came from."""

from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import accumulate

import pyarrow as pa

from rerail.workers.arrow.spelling import Array
from rerail.workers.sources.arrays import Texts, as_texts
from rerail.workers.sources.places import Cell, Place

BATCH_BYTES = 1 << 20
_MOST_JOINED = 256  # each keeps its own buffers until they are joined

# A cell's type is one of PostgreSQL's, with the value as PostgreSQL writes it, or one of these.
WRITTEN = "written"  # as people write values: the text has to show the type
JSON_STRING = "JSON string"  # text, unless it is a date

CellTypes = str | Texts  # one for a whole column, or one for each cell
Keep = Callable[[str], bool]  # whether the column of this name is loaded


@dataclass(frozen=True)
class Habits:
    """What the way a file is written says about its values."""

    decimal_comma_likely: bool = False  # so 1.200 may be a thousand and more
    quotes_nulls: bool = False  # so "" among numbers is a missing number


@dataclass(frozen=True)
class Batch:
    rows: pa.RecordBatch  # text, except where a file stores numbers or times as such
    place: Callable[[int], Place]  # of a row; slow, as only errors need it
    habits: Habits = Habits()
    types: Mapping[str, CellTypes] = field(default_factory=dict)  # by column; WRITTEN if absent
    loaded_before: bool = False  # such rows only help to settle how values are written
    # For a lone row at the table's edge, the columns that it may not belong in, with the advice.
    strays: Mapping[str, str] = field(default_factory=dict)

    def __len__(self) -> int:
        return self.rows.num_rows

    def cell(self, column: str, row: int) -> Cell:
        (text,) = as_texts(self.rows.column(column)[row : row + 1]).to_pylist()
        return Cell(self.place(row), column, text or "")

    def slice(self, start: int, stop: int) -> "Batch":
        return replace(
            self,
            rows=self.rows[start:stop],
            place=lambda row: self.place(start + row),
            types={n: t if isinstance(t, str) else t[start:stop] for n, t in self.types.items()},
        )

    def take(self, rows: Sequence[int]) -> "Batch":
        at = pa.array(rows, pa.int64())
        return replace(
            self,
            rows=self.rows.take(at),
            place=lambda row: self.place(rows[row]),
            types={n: t if isinstance(t, str) else t.take(at) for n, t in self.types.items()},
            strays=self.strays if rows else {},
        )

    def renamed(self, names: Mapping[str, str]) -> "Batch":
        return replace(
            self,
            rows=self.rows.rename_columns([names.get(it, it) for it in self.rows.schema.names]),
            types={names.get(name, name): it for name, it in self.types.items()},
            strays={names.get(name, name): it for name, it in self.strays.items()},
        )

    def only(self, keep: Keep) -> "Batch":
        kept = [*filter(keep, self.rows.schema.names)]
        is_all = len(kept) == self.rows.num_columns
        return self if is_all else replace(self, rows=self.rows.select(kept))


def record_batch(columns: Mapping[str, Array], length: int) -> pa.RecordBatch:
    """Rows are counted even if none of their columns is loaded."""
    if columns:
        return pa.record_batch(dict(columns))
    return pa.record_batch({"": pa.nulls(length)}).select([])


def coalesced(batches: Iterable[Batch]) -> Iterator[Batch]:
    """Join small neighbours, so that later stages pay their fixed costs less often."""
    waiting: list[Batch] = []
    size = 0
    for batch in batches:
        is_full = size >= _enough_bytes(batch) or len(waiting) == _MOST_JOINED
        if waiting and (is_full or not _alike(waiting[0], batch)):
            yield _joined(waiting)
            waiting, size = [], 0
        waiting.append(batch)
        size += batch.rows.get_total_buffer_size()
    if waiting:
        yield _joined(waiting)


def _enough_bytes(batch: Batch) -> float:
    """Most fixed costs are paid for each column, so a wide table gets larger batches."""
    return BATCH_BYTES * min(max(batch.rows.num_columns / 32, 0.5), 12)


def _alike(one: Batch, other: Batch) -> bool:
    return (
        (one.habits, one.loaded_before) == (other.habits, other.loaded_before)
        and not (one.strays or other.strays)
        and one.rows.schema.equals(other.rows.schema)
        and all(isinstance(types, str) for types in (*one.types.values(), *other.types.values()))
        and one.types == other.types
    )


def _joined(batches: Sequence[Batch]) -> Batch:
    if len(batches) == 1:
        return batches[0]
    starts = [0, *accumulate(map(len, batches))]

    def place(row: int) -> Place:
        index = bisect_right(starts, row) - 1
        return batches[index].place(row - starts[index])

    rows = pa.concat_batches([batch.rows for batch in batches])
    return replace(batches[0], rows=rows, place=place)
