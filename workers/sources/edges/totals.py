"""A row of totals, which would load without complaint and count everything twice."""

import re
from collections.abc import Sequence
from math import prod

from rerail.workers.sources.edges.shapes import NUMBER, WORD, Cells, shape
from rerail.workers.sources.edges.sums import odds_against_chance, outweighs

_TOTAL = r"(?:grand |sub-? ?)?(?:totals?|totale|totaal|totalt)|sum|summe|suma|somme|gesamt"
IS_TOTAL = re.compile(rf"(?:{_TOTAL})\W*", re.IGNORECASE)
_HAS_TOTAL = re.compile(rf"\b(?:{_TOTAL})\b", re.IGNORECASE)
_MAY_HAVE_TOTAL = re.compile("tota|sum|somme|gesamt")  # which is far quicker to rule out

# The odds against chance that sums need without a label: 1 + 2 = 3 has 20, and 5 + 7 = 12 has 200.
_ODDS_UNPROMPTED = 2000
_ODDS_OF_A_FOOTER = 50


def label_column(cells: Cells) -> int | None:
    """That of the first cell which speaks of a total."""
    if not _MAY_HAVE_TOTAL.search("\0".join(cells).lower()):
        return None
    return next((index for index, cell in enumerate(cells) if _HAS_TOTAL.search(cell)), None)


def are_labelled_totals(cells: Cells, label: int, above: Sequence[Cells], is_whole: bool) -> bool:
    """Unless the rows `above` are the whole table, those that a sum would need are gone."""
    others = [row[label] for row in above]
    if not above or cells[label] in others:
        return False
    figures = _figures(cells, above, label) or _figures(cells, above)
    odds = [odds_against_chance(*column) for column in figures] if is_whole else []
    leads = all(shape(cell) in (None, WORD) for cell in cells[:label])
    if leads and IS_TOTAL.fullmatch(cells[label]):
        shapes = {*map(shape, others)} - {None}
        is_among_figures = bool(shapes) and WORD not in shapes
        return is_among_figures or (any(odds) if is_whole else bool(figures))
    # "Total Energies" may be a name.
    return prod(odds) > 1 or prod(filter(None, odds)) > _ODDS_UNPROMPTED


def lacks_label(cells: Cells, above: Sequence[Cells]) -> bool:
    """It alone has no first value, and it holds nothing but numbers."""
    if cells[0] or not all(row[0] for row in above):
        return False
    return {*map(shape, cells)} - {None} == {NUMBER}


def are_bare_totals(
    cells: Cells, above: Sequence[Cells], is_whole: bool, *, is_skipped: bool
) -> bool:
    """Of a row that lacks a label. Less is asked of one that `skip_footer` says is no row."""
    figures = _figures(cells, above)
    if not is_whole:
        return is_skipped and all(outweighs(*column) for column in figures)
    odds = prod(odds_against_chance(*column) for column in figures)
    return odds > (_ODDS_OF_A_FOOTER if is_skipped else _ODDS_UNPROMPTED)


def _figures(cells: Cells, above: Sequence[Cells], start: int = 0) -> list[tuple[str, list[str]]]:
    """Each number of the row from this column on, with the numbers above it."""
    return [
        (cells[index], [row[index] for row in above if shape(row[index]) == NUMBER])
        for index in range(start, len(cells))
        if shape(cells[index]) == NUMBER
    ]
