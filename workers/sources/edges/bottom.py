"""Where a table ends: totals and notes below it, and rows of it that `skip_footer` would drop."""

import re

from rerail.workers.sources.edges import totals
from rerail.workers.sources.edges.rows import Line, Rows
from rerail.workers.sources.edges.shapes import FEW, WORD, Cells, Window, is_declared_text, shape
from rerail.workers.sources.places import Cell, shown

_SUMMARY = re.compile(
    r"(?:(?:row |record )?count|rows|records|average|mean|trailer|footer|end)\W*|#.*|.*:",
    re.IGNORECASE,
)


class Bottom:
    def __init__(self, rows: Rows, window: Window, *, is_whole: bool) -> None:
        """`window` holds the last of the `rows`, which may be the whole table."""
        self._rows = rows
        self._window = window
        self._is_whole = is_whole
        self._offset = len(rows) - len(window.rows)
        self._cells = dict(enumerate(window.rows, self._offset))
        self.start = len(rows)  # the first row that is not the table's
        self._doubt: Cell | None = None  # the label of a row that would load, and be wrong
        self._is_totals = False
        self._find_start()

    @property
    def is_footer(self) -> bool:
        """Whether some rows are not the table's, and none of them is just data with a slip."""
        below = [self._cells[row] for row in range(self.start, len(self._rows))]
        return bool(below) and not any(map(self._window.has_a_slip, below))

    def strays(self, advice: str) -> dict[int, dict[str, str]]:
        below = {row: self._cells[row] for row in range(self.start, len(self._rows))}
        return self._window.advised(below, advice)

    def refuse_summary(self, advice: str) -> None:
        if cell := self._doubt:
            kind = "a row of totals" if self._is_totals else "a note"
            raise cell.place.error(
                f"{shown(cell.value) if cell.value else 'this'} looks like {kind}. {advice}; "
                f"if it is data, declare `columns: {{{cell.column}: text}}`.",
                column=cell.column,
            )

    def goes_on_to(self, line: Line) -> bool:
        """Whether this line, which is below the rows, looks like one more of them."""
        window, width = self._window, len(self._rows.names)
        cells = line.cells[:width]
        if len(cells) < width or any(line.cells[width:]):
            return False
        if window.misfits(cells):
            return window.has_a_slip(cells)
        label = totals.label_of(cells)[1]
        if totals.is_called_total(cells) or _SUMMARY.fullmatch(label):
            return False
        if self._are_totals(cells, len(self._rows)):
            return False
        if 0 in window.figures(cells):
            return True
        if shape(label) == WORD and self._is_set_apart(line):
            return False
        is_filled = all(cells[index] for index in window.always_filled)
        return is_filled and (width > 1 or shape(label) != WORD)

    def _find_start(self) -> None:
        window, below_data = self._window, True
        for row in reversed(range(max(len(self._rows) - FEW, 1), len(self._rows))):
            cells = self._cells[row]
            is_totals = self._are_totals(cells, row)
            if is_totals or (below_data and self._is_note(row)):
                index, label = totals.label_of(cells)
                index = index if shape(label) == WORD else 0  # where a label is missing
                if not is_declared_text(self._rows.names[index], window.source):
                    self._doubt = Cell(self._rows.place(row), self._rows.names[index], cells[index])
                    self._is_totals, self.start = is_totals, row
                    continue
            is_stray = window.has_misfits and window.strays(cells)
            if is_stray and (below_data or self._rows.is_set_apart(row)):
                self.start = row
            below_data = below_data and not window.is_data(cells)

    def _are_totals(self, cells: Cells, row: int) -> bool:
        above = self._window.rows[: row - self._offset]
        if not totals.may_be_totals(cells, above):
            return False
        if self._is_whole and self._offset:
            above = self._rows.cells(0, row)
        return totals.are_totals(cells, self._window, above, is_whole=self._is_whole)

    def _is_note(self, row: int) -> bool:
        """A phrase alone in its line, after a blank one, where no row above is so bare."""
        first, *others = self._cells[row]
        if any(others) or " " not in first or shape(first) != WORD:
            return False
        is_lone = [sum(map(bool, cells)) == 1 for cells in self._window.rows]
        above, below = is_lone[: row - self._offset], is_lone[row - self._offset :]
        return all(below) and not any(above) and self._rows.is_set_apart(row)

    def _is_set_apart(self, line: Line) -> bool:
        rows = self._rows
        return bool(len(rows)) and rows.last_line(len(rows) - 1) + 1 < line.place.line
