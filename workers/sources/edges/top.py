"""Rows below the header that are units, more headings, or labels above the true header."""

from rerail.workers.sources.edges.rows import Rows
from rerail.workers.sources.edges.shapes import FEW, WORD, Cells, Window, shape

_LABELS_WITH_FIGURES = 2  # such as "Account,1234", which look like data


def top_strays(rows: Rows, window: Window) -> dict[int, dict[str, str]]:
    """By row and column, the advice to give if that value is all that keeps a type away."""
    cells = window.rows
    apart = [
        row
        for row in range(1, min(FEW, len(cells) - 1))
        if _are_words(cells[row]) and not _are_words(cells[row + 1]) and rows.is_set_apart(row)
    ]
    if apart:  # the lines above may outnumber the table's rows
        window = Window(cells[apart[0] :], window.names, window.source)
    if not window.has_misfits:
        return {}
    last, data = None, 0
    for row in range(min(FEW, len(cells) - 1)):
        may_head = not data or (data <= _LABELS_WITH_FIGURES and _are_words(cells[row]))
        if (may_head or row in apart[:1]) and window.strays(cells[row]):
            last = row if window.is_data(cells[row + 1]) or not data else last
        data += window.is_data(cells[row])
    if last is None or not any(map(window.is_data, cells[last:])):
        return {}
    is_sure = _are_words(cells[last])  # to be no row of data, whatever those above it look like
    return window.advised(
        dict(enumerate(cells[: last + 1])), _advice(rows, window, last), is_sure=is_sure
    )


def _are_words(cells: Cells) -> bool:
    return all(shape(cell) in (None, WORD) for cell in cells) and WORD in map(shape, cells)


def _advice(rows: Rows, window: Window, last: int) -> str:
    place, end = rows.place(last), rows.last_line(last)
    if window.source.header:
        return f"If the rows start below {place.unit} {end}, set `skip_rows: {end}`"
    return (
        f"If {place.unit} {place.line} is the header, set `skip_rows: {place.line - 1}`; if it "
        f"only adds to it, set `skip_rows: {end}` and give the names in `header`"
    )
