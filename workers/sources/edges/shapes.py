"""A rough look at cells, which is enough to tell rows of data from the lines around them."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cached_property

from rerail.schemas.definitions import Source
from rerail.workers.sources.inference.placeholders import is_placeholder

Cells = Sequence[str]  # one for each column, without spaces around it; "" if it has no value

WORD = "word"
FEW = 20  # rows at an edge

_SHAPES = re.compile(
    r"(?P<date>(?:\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.](?:\d\d?|[A-Za-z]{3,9})[-/.]\d{2,4}"
    r"|\d\d? [A-Za-z]{3,9} \d{4}|[A-Za-z]{3,9} \d\d?,? \d{4})(?:[ T]\d.*)?)"
    r"|(?P<number>\W{0,3}\d[\d.,'\u2019\s]*(?:[eE][-+]?\d+)?\W{0,3})"
    r"|(?P<time>\d\d?:\d\d[\d:.]*)"
    r"|(?P<boolean>(?i:true|false))"
)


def shape(cell: str) -> str | None:
    if found := _SHAPES.fullmatch(cell):
        return found.lastgroup
    return WORD if cell and not is_placeholder(cell) else None


def is_declared_text(name: str, source: Source) -> bool:
    return source.columns.get(name, "").lower().startswith(("text", "varchar", "char"))


class Window:
    """Neighbouring rows, and the shape that most values of each column have in them."""

    def __init__(self, rows: Sequence[Cells], names: Sequence[str], source: Source) -> None:
        self.rows = rows
        self.names = names
        self.source = source
        self._usual: dict[int, tuple[str, int]] = {}  # by column: the shape, and how many have it
        for index, cells in enumerate(zip(*rows, strict=True)):
            counts = Counter(filter(None, map(shape, cells)))
            total = counts.total()
            del counts[WORD]
            for usual, count in counts.most_common(1):
                if 2 * count >= total and not is_declared_text(names[index], source):
                    self._usual[index] = usual, count

    @cached_property
    def always_filled(self) -> set[int]:
        """The columns in which no row lacks a value."""
        return {index for index in range(len(self.names)) if all(row[index] for row in self.rows)}

    def figures(self, cells: Cells) -> list[int]:
        """The columns in which this row has a number or a date, as most rows have."""
        return [index for index, (usual, _) in self._usual.items() if shape(cells[index]) == usual]

    def misfits(self, cells: Cells) -> list[int]:
        """Those in which it has something else."""
        usual = self._usual.items()
        return [index for index, (it, _) in usual if shape(cells[index]) not in (None, it)]

    def strays(self, cells: Cells) -> list[int]:
        """Its misfits, unless all that speaks against it is one other value."""
        misfits = self.misfits(cells)
        return misfits if sum(self._usual[index][1] for index in misfits) > 1 else []

    def is_data(self, cells: Cells) -> bool:
        return bool(self.figures(cells)) and not self.misfits(cells)
