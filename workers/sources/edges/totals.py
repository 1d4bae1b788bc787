"""A row of totals, which would load without complaint and count everything twice."""

import re
from collections.abc import Sequence
from math import prod

from rerail.workers.sources.edges.shapes import NUMBER, WORD, Cells, shape
from rerail.workers.sources.edges.sums import odds_against_chance, odds_of_being_largest, outweighs

_TOTAL = r"(?:grand |sub-? ?)?(?:totals?|totale|totaal|totalt)|sum|summe|suma|somme|gesamt"
IS_TOTAL = re.compile(rf"(?:{_TOTAL})\W*", re.IGNORECASE)
_HAS_TOTAL = re.compile(rf"\b(?:{_TOTAL})\b", re.IGNORECASE)
_MAY_HAVE_TOTAL = re.compile("tota|sum|somme|gesamt")  # which is far quicker to rule out
_IS_NO_NAME = re.compile(r"(?:grand |sub-? ?)tota.*", re.IGNORECASE)
_ALL = re.compile(r"(?:all|overall)\b.*", re.IGNORECASE)  # says no more than a missing label does

# The odds against chance that the sums need. The less the row says of itself, the more it takes.
_ODDS_OF_THE_LARGEST = 3  # of a row called just "Total", in which nothing adds up
_ODDS_PROMPTED = 20
_ODDS_UNLABELLED = 200
_ODDS_OF_ANY_ROW = 30_000
_GLANCE = 3  # rows, which rule out most figures as sums


def label_column(cells: Cells) -> int | None:
    """That of the first cell which speaks of a total."""
    if not _MAY_HAVE_TOTAL.search("\0".join(cells).lower()):
        return None
    return next((index for index, cell in enumerate(cells) if _HAS_TOTAL.search(cell)), None)


def are_labelled_totals(
    cells: Cells, label: int, above: Sequence[Cells], is_whole: bool, *, is_last: bool
) -> bool:
    """Unless the rows `above` are the whole table, those that a sum would need are gone."""
    others = [row[label] for row in above]
    if not above or cells[label] in others:
        return False
    figures = _figures(cells, above, label) or _figures(cells, above)
    odds = [odds_against_chance(*column) for column in figures] if is_whole else []
    leads = all(shape(cell) in (None, WORD) for cell in cells[:label])
    if not (leads and IS_TOTAL.fullmatch(cells[label])):  # "Total Energies" may be a name
        return prod(odds) > 1 or _of_those_that_add_up(odds) > _ODDS_PROMPTED
    shapes = {*map(shape, others)} - {None}
    if shapes and WORD not in shapes:
        return True
    if not is_whole or _IS_NO_NAME.fullmatch(cells[label]):
        return bool(figures)
    largest = prod(odds_of_being_largest(*column) for column in figures)
    return any(odds) or (is_last and largest > _ODDS_OF_THE_LARGEST)


def lacks_label(cells: Cells, above: Sequence[Cells]) -> bool:
    """It alone has no first value, or one such as "All", and it holds nothing else but numbers."""
    if not _is_no_label(cells[0]) or any(_is_no_label(row[0]) for row in above):
        return False
    return {*map(shape, cells[1:])} - {None} == {NUMBER}


def are_bare_totals(
    cells: Cells, above: Sequence[Cells], is_whole: bool, *, is_prompted: bool
) -> bool:
    """Of a row that lacks a label. Less is asked if something else says that it is no row."""
    figures = _figures(cells, above)
    if not is_whole:
        return any(outweighs(*column) for column in figures)
    odds = [odds_against_chance(*column) for column in figures]
    if is_prompted and prod(odds) > _ODDS_PROMPTED:
        return True
    return _of_those_that_add_up(odds) > _ODDS_UNLABELLED


def may_sum_up(cells: Cells, above: Sequence[Cells]) -> bool:
    """Whether a row with any label is worth adding up the whole table for."""
    if {*map(shape, cells)} - {None} != {WORD, NUMBER}:
        return False
    is_new = (all(row[n] != it for row in above) for n, it in enumerate(cells) if shape(it) == WORD)
    return any(is_new) and all(
        any(outweighs(*column) for column in _figures(cells, rows))
        for rows in (above[-_GLANCE:], above)
    )


def sums_up(cells: Cells, above: Sequence[Cells]) -> bool:
    """Beyond chance, whatever it is called."""
    odds = [odds_against_chance(*column, is_strict=True) for column in _figures(cells, above)]
    return _of_those_that_add_up(odds) > _ODDS_OF_ANY_ROW


def _of_those_that_add_up(odds: Sequence[float]) -> float:
    """The other columns may hold an average, a rate or a year."""
    return prod(filter(None, odds))


def _is_no_label(cell: str) -> bool:
    return not cell or bool(_ALL.fullmatch(cell))


def _figures(cells: Cells, above: Sequence[Cells], start: int = 0) -> list[tuple[str, list[str]]]:
    """Each number of the row from this column on, with the numbers above it."""
    return [
        (cells[index], [row[index] for row in above if shape(row[index]) == NUMBER])
        for index in range(start, len(cells))
        if shape(cells[index]) == NUMBER
    ]
