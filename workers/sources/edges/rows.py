"""The rows at one end of a table, which may lie in several batches."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from rerail.workers.sources.batches import Batch
from rerail.workers.sources.edges.shapes import Cells
from rerail.workers.sources.places import Place


class Line(NamedTuple):
    """Of a file, whether or not it is a row of the table."""

    place: Place
    cells: Cells  # as many as it has


class Rows:
    def __init__(self, batches: Sequence[Batch], names: Sequence[str]) -> None:
        self.batches = batches
        self.names = names

    def __len__(self) -> int:
        return sum(map(len, self.batches))

    def cells(self, start: int, stop: int) -> list[Cells]:
        rows: list[Cells] = []
        for batch in self.batches:
            part = batch.rows[max(start, 0) : max(stop, 0)]
            columns, absent = part.to_pydict(), [None] * len(part)
            texts = ([(v or "").strip() for v in columns.get(n, absent)] for n in self.names)
            rows += zip(*texts, strict=True)
            start, stop = start - len(batch), stop - len(batch)
        return rows

    def place(self, row: int) -> Place:
        for batch in self.batches:
            if row < len(batch):
                return batch.place(row)
            row -= len(batch)
        raise IndexError(row)

    def last_line(self, row: int) -> int:
        """A quoted value may take several lines, though not in a sheet."""
        place, (cells,) = self.place(row), self.cells(row, row + 1)
        return place.line + ("".join(cells).count("\n") if place.unit == "line" else 0)

    def is_set_apart(self, row: int) -> bool:
        """By a blank line above it."""
        return row > 0 and self.last_line(row - 1) + 1 < self.place(row).line

    def marked(self, strays: Mapping[int, Mapping[str, str]]) -> Iterator[Batch]:
        """The batches, with each of these rows as one of its own that has these `strays`."""
        first = 0
        for batch in self.batches:
            done = 0
            for row in sorted(row - first for row in strays if 0 <= row - first < len(batch)):
                if done < row:
                    yield batch.slice(done, row)
                yield replace(batch.slice(row, row + 1), strays=strays[first + row])
                done = row + 1
            if not done:
                yield batch
            elif done < len(batch):
                yield batch.slice(done, len(batch))
            first += len(batch)
