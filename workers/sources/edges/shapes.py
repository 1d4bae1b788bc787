"""A rough look at cells, which is enough to tell rows of data from the lines around them."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import lru_cache

from rerail.schemas.definitions import Source
from rerail.workers.sources.inference.amounts import CURRENCY
from rerail.workers.sources.inference.placeholders import is_placeholder

Cells = Sequence[str]  # one for each column, without spaces around it; "" if it has no value

WORD, NUMBER = "word", "number"
FEW = 20  # rows at an edge
MEND_IT = "If it is a mistake, mend it"  # the advice for a row of data with a slip

_AS_ZEROS = bytes.maketrans(b"123456789", b"000000000")
_SIGNS = rf"\W{{0,3}}(?:{CURRENCY}\W{{0,2}})?"
_SHAPES = re.compile(
    r"(?P<date>(?:\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.](?:\d\d?|[A-Za-z]{3,9})[-/.]\d{2,4}"
    r"|\d\d? [A-Za-z]{3,9} \d{4}|[A-Za-z]{3,9} \d\d?,? \d{4})(?:[ T]\d.*)?)"
    rf"|(?P<number>{_SIGNS}\d[\d.,'\u2019\s]*(?:[eE][-+]?\d+)?{_SIGNS})"
    r"|(?P<time>\d\d?:\d\d[\d:.]*)"
    r"|(?P<boolean>(?i:true|false))"
)


@lru_cache(maxsize=1024)
def shape(cell: str) -> str | None:
    if found := _SHAPES.fullmatch(cell):
        return found.lastgroup
    return WORD if cell and not is_placeholder(cell) else None


def _usual_shape(cells: Cells) -> tuple[str, int, int] | None:
    """The shape of at least half the values, unless they are words; its count, and that of all."""
    # Most cells of a column differ only in their digits, so there are few to look at.
    outlines = "\0".join(cells).encode().translate(_AS_ZEROS).decode().split("\0")
    counts: dict[str, int] = {}
    words = 0
    for outline, count in Counter(outlines).items():
        if (found := shape(outline)) == WORD:
            words += count
            if 2 * words > len(outlines):
                return None
        elif found:
            counts[found] = counts.get(found, 0) + count
    usual, total = max(counts, key=counts.__getitem__, default=None), words + sum(counts.values())
    return (usual, counts[usual], total) if usual and 2 * counts[usual] >= total else None


def _is_declared_text(name: str, source: Source) -> bool:
    return source.columns.get(name, "").lower().startswith(("text", "varchar", "char"))


class Window:
    """Neighbouring rows, and the shape that most values of each column have in them."""

    def __init__(self, rows: Sequence[Cells], names: Sequence[str], source: Source) -> None:
        self.rows = rows
        self.names = names
        self.source = source
        self.has_misfits = False
        self._usual: dict[int, tuple[str, int]] = {}  # by column: the shape, and how many have it
        for index, cells in enumerate(zip(*rows, strict=True)):
            if (found := _usual_shape(cells)) and not _is_declared_text(names[index], source):
                usual, count, total = found
                self._usual[index] = usual, count
                self.has_misfits |= count < total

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

    def has_a_slip(self, cells: Cells) -> bool:
        """Whether it is a row of data but for a value or two. A label would stand first."""
        figures, misfits = self.figures(cells), self.misfits(cells)
        return bool(misfits) and 0 not in misfits and (0 in figures or len(figures) > len(misfits))

    def advised(
        self, rows: Mapping[int, Cells], advice: str, *, is_sure: bool = False
    ) -> dict[int, dict[str, str]]:
        """By row and column, what to say if that value is all that keeps a type away."""
        if not is_sure and any(
            map(self.has_a_slip, rows.values())
        ):  # skipping its line would lose it
            advice = MEND_IT
        misfits = {row: self.misfits(cells) for row, cells in rows.items()}
        return {
            row: {self.names[n]: advice for n in found} for row, found in misfits.items() if found
        }
