"""A table's batches, with both of its edges looked at on the way."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from rerail.schemas.definitions import Source
from rerail.schemas.errors import StepError
from rerail.workers.sources.batches import Batch
from rerail.workers.sources.edges.bottom import Bottom
from rerail.workers.sources.edges.footer import check_footer
from rerail.workers.sources.edges.rows import Line, Rows
from rerail.workers.sources.edges.shapes import FEW, Window
from rerail.workers.sources.edges.top import top_strays
from rerail.workers.sources.places import Place

LONGEST_FOOTER = 100  # lines, of one that is suggested

_WINDOW = 2 * FEW


class RaggedRowError(StepError):
    """A row without the table's width. A reader yields the rows above it first."""

    def __init__(self, place: Place, problem: str, advice: str) -> None:
        super().__init__(str(place.error(f"{problem} {advice}")))
        self.place = place
        self.problem = problem
        self.advice = advice


@dataclass(frozen=True)
class Edges:
    names: Sequence[str]
    source: Source
    # So many of the file's last lines, skipped or not. None if the reader is far from them.
    last_lines: Callable[[int], Sequence[Line]]

    def watch(self, batches: Iterator[Batch]) -> Iterator[Batch]:
        """Raises for totals. Other doubtful rows are marked, and the types decide about them."""
        held: list[Batch] = []
        is_whole = True
        try:
            for batch in batches:
                held.append(batch)
                while sum(map(len, held[1:])) >= _WINDOW:
                    if is_whole:
                        rows, is_whole = Rows(held, self.names), False
                        held = [*rows.marked(top_strays(rows, self._window(rows, 0)))]
                    yield held.pop(0)
        except RaggedRowError as ragged:
            raise self._explained(ragged, Rows(held, self.names), is_whole) from None
        yield from self._ending(Rows(held, self.names), is_whole)

    def _ending(self, rows: Rows, is_whole: bool) -> Iterator[Batch]:
        window = self._window(rows, len(rows) - _WINDOW)
        bottom = Bottom(rows, window, is_whole=is_whole)
        strays = {}
        if is_whole:
            strays = top_strays(rows, window if len(rows) <= _WINDOW else self._window(rows, 0))
        if bottom.start < len(rows):
            advice = self._footer_advice(rows.place(bottom.start))
            bottom.refuse_summary(advice)
            strays = bottom.strays(advice) | strays
        skipped = self.last_lines(self.source.skip_footer) if self.source.skip_footer else []
        if line := next((line for line in skipped if any(line.cells)), None):
            text = ",".join(line.cells).strip(",")
            check_footer(line.place, text, self.source, is_like_a_row=bottom.goes_on_to(line))
        yield from rows.marked(strays)

    def _explained(self, ragged: RaggedRowError, rows: Rows, is_whole: bool) -> StepError:
        """With the number for `skip_footer`, if no row of data comes after it."""
        lines = self.last_lines(LONGEST_FOOTER + self.source.skip_footer)
        if not (len(rows) and lines and lines[0].place.line <= ragged.place.line):
            return ragged
        bottom = Bottom(rows, self._window(rows, len(rows) - _WINDOW), is_whole=is_whole)
        below = (line for line in lines if line.place.line > ragged.place.line)
        if any(len(it.cells) >= len(self.names) and bottom.goes_on_to(it) for it in below):
            return ragged
        start = rows.place(bottom.start) if bottom.is_footer else ragged.place
        return ragged.place.error(f"{ragged.problem} {self._footer_advice(start)}. {ragged.advice}")

    def _window(self, rows: Rows, start: int) -> Window:
        return Window(rows.cells(start, start + _WINDOW), self.names, self.source)

    def _footer_advice(self, start: Place) -> str:
        count = self.last_lines(1)[-1].place.line - start.line + 1
        return f"If the table ends above {start.unit} {start.line}, set `skip_footer: {count}`"
