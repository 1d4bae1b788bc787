"""Where a table ends: totals and notes below it, and rows of it that `skip_footer` would drop."""

from collections.abc import Sequence
from functools import partial

from rerail.workers.sources.edges import totals
from rerail.workers.sources.edges.footer import NOTE, has_footer_label
from rerail.workers.sources.edges.rows import Line, Rows
from rerail.workers.sources.edges.shapes import FEW, WORD, Cells, Window, shape

_TOTALS = "a row of totals"


class Bottom:
    def __init__(self, rows: Rows, window: Window, *, is_whole: bool) -> None:
        """`window` holds the last of the `rows`, which may be the whole table."""
        self._rows = rows
        self._window = window
        self._is_whole = is_whole
        self._offset = len(rows) - len(window.rows)
        self._cells = dict(enumerate(window.rows, self._offset))
        self.start = len(rows)  # the first row that is not the table's
        self._summary: tuple[int, str] | None = None  # a row that would load, and what it is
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
        if self._summary:
            row, kind = self._summary
            place, cells = self._rows.place(row), self._cells[row]
            index = totals.label_column(cells) or 0
            raise place.error(
                f"{place.quote(cells[index]) if cells[index] else 'this'} looks like {kind}. "
                f"{advice}; if it is data, set `check_footer: false`.",
                column=self._rows.names[index],
            )

    def goes_on_to(self, line: Line) -> bool:
        """Whether this line, below the rows, is one more: it is, unless something shows it not."""
        width = len(self._rows.names)
        cells = [*line.cells, *[""] * width][:width]
        if has_footer_label(cells, self._window) or not any(cells):
            return False
        if self._are_totals(cells, len(self._rows), is_last=True):
            return False
        if self._window.figures(cells):  # even if the line is cut off, or follows a blank one
            return True
        is_bare = len(line.cells) < width and sum(map(bool, cells)) == 1
        return not (is_bare or (self._is_set_apart(line) and not all(cells)))

    def _find_start(self) -> None:
        window, below_data = self._window, True
        for row in reversed(range(max(len(self._rows) - FEW, 1), len(self._rows))):
            cells = self._cells[row]
            if kind := self._summary_kind(row, below_data):
                self._summary, self.start = (row, kind), row
                below_data &= kind != _TOTALS  # an odd row above the totals is still the table's
                continue
            is_stray = window.has_misfits and window.strays(cells)
            if is_stray and (below_data or self._rows.is_set_apart(row)):
                self.start = row
            below_data = below_data and not window.is_data(cells)

    def _summary_kind(self, row: int, is_last: bool) -> str | None:
        if not self._window.source.check_footer:
            return None
        if self._are_totals(self._cells[row], row, is_last=is_last):
            return _TOTALS
        return "a note" if is_last and self._is_note(row) else None

    def _are_totals(self, cells: Cells, row: int, *, is_last: bool) -> bool:
        near, is_whole = self._window.rows[: row - self._offset], self._is_whole

        def above() -> Sequence[Cells]:
            return self._rows.cells(0, row) if is_whole and self._offset else near

        if (label := totals.label_column(cells)) is not None:
            # The total counts the bad rows too, which cannot be added up.
            may_lack_rows = self._window.source.bad_rows is not None
            are_totals = partial(totals.are_labelled_totals, cells, label, is_last=is_last)
            return are_totals(above(), is_whole) or (may_lack_rows and are_totals(near, False))
        if not is_last:
            return False
        if totals.lacks_label(cells, near):
            is_prompted = row == len(self._rows) or self._rows.is_set_apart(row)
            return totals.are_bare_totals(cells, above(), is_whole, is_prompted=is_prompted)
        return is_whole and totals.may_sum_up(cells, near) and totals.sums_up(cells, above())

    def _is_note(self, row: int) -> bool:
        """A phrase alone in its line, as no row above is: in a note's words, or set apart."""
        first, at = self._cells[row][0], row - self._offset
        if " " not in first or shape(first) != WORD:
            return False
        is_lone = [sum(map(bool, cells)) == 1 for cells in self._window.rows]
        if not all(is_lone[at:]):
            return False
        if NOTE.fullmatch(first):
            return not any(NOTE.fullmatch(cells[0]) for cells in self._window.rows[:at])
        return not any(is_lone[:at]) and self._rows.is_set_apart(row)

    def _is_set_apart(self, line: Line) -> bool:
        """By a blank line, as the last row is not."""
        rows, last = self._rows, len(self._rows) - 1
        is_apart = last >= 0 and rows.last_line(last) + 1 < line.place.line
        return is_apart and not rows.is_set_apart(last)
