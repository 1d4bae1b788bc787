"""A row of totals, which would load without complaint and count everything twice."""

import re
from collections.abc import Sequence
from decimal import Decimal

from rerail.workers.sources.edges.shapes import Cells, Window, shape

_TOTAL = r"(?:grand |sub-? ?)?(?:totals?|totale|totaal|totalt)|sum|summe|suma|somme|gesamt"
_IS_TOTAL = re.compile(rf"(?:{_TOTAL})\W*", re.IGNORECASE)
_HAS_TOTAL = re.compile(rf"\b(?:{_TOTAL})\b", re.IGNORECASE)


def label_of(cells: Cells) -> tuple[int, str]:
    """The first cell that has a value, and its column."""
    return next(((index, cell) for index, cell in enumerate(cells) if cell), (0, ""))


def is_called_total(cells: Cells) -> bool:
    return _IS_TOTAL.fullmatch(label_of(cells)[1]) is not None


def may_be_totals(cells: Cells, above: Sequence[Cells]) -> bool:
    """Its label says so, or it alone has none."""
    is_unlabelled = not cells[0] and all(row[0] for row in above)
    return bool(above) and (is_unlabelled or _HAS_TOTAL.search(label_of(cells)[1]) is not None)


def are_totals(cells: Cells, window: Window, above: Sequence[Cells], *, is_whole: bool) -> bool:
    """Unless the rows `above` are the whole table, those that a sum would need are gone."""
    index, label = label_of(cells)
    if is_called_total(cells) and index in window.misfits(cells):
        return True
    if is_whole:
        columns = zip(cells, zip(*above, strict=True), strict=True)
        return any(_is_sum(total, parts) for total, parts in columns if shape(total) == "number")
    is_new = all(row[index] != label for row in above)
    return is_called_total(cells) and is_new and "number" in map(shape, cells)


def _is_sum(total: str, cells: Sequence[str]) -> bool:
    parts = [cell for cell in cells if shape(cell)]
    return len(parts) > 1 and any(_adds_up(total, parts, mark) for mark in ".,")


def _adds_up(total: str, parts: Sequence[str], mark: str) -> bool:
    """As nearly as figures can that were rounded for display."""
    try:
        numbers = [_number(text, mark) for text in (total, *parts)]
        last_place = min(int(number.as_tuple().exponent) for number in numbers)
        slack = len(numbers) * Decimal("0.5").scaleb(last_place) if last_place < 0 else 0
        return any(numbers) and abs(numbers[0] - sum(numbers[1:])) <= slack
    except (ArithmeticError, ValueError):
        return False


def _number(text: str, mark: str) -> Decimal:
    signed = text.replace("(", "-").replace("\N{MINUS SIGN}", "-")
    return Decimal(re.sub(rf"[^\w{mark}-]", "", signed).replace(",", "."))
