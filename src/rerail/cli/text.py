"""Lines of styled text. Style travels beside the text, so no text is ever read as markup."""

import re
import unicodedata
from collections.abc import Container, Iterable, Iterator, Sequence
from itertools import chain, repeat
from typing import Any, Literal, NamedTuple

Style = Literal["plain", "bold", "dim", "red", "green", "yellow"]

# Control characters, and those that reorder or break the text around them.
_UNSAFE = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")
_GAP = "  "


class Span(NamedTuple):
    text: str
    style: Style = "plain"


Line = list[Span]
Cell = Span | str


def line(*cells: Cell) -> Line:
    return [Span(cell) if isinstance(cell, str) else cell for cell in cells]


def paragraph(text: str, style: Style = "plain", indent: int = 0) -> list[Line]:
    """Text that may have line breaks of its own."""
    parts = re.split(r"\r?\n", text.expandtabs())
    return [line(" " * indent, Span(part, style)) for part in parts]


def row(cells: Sequence[Cell], widths: Sequence[int], right: Container[int] = ()) -> Line:
    """Cells padded to their columns, of which those numbered in `right` align to the right."""
    spans: Line = []
    plain = ""  # neighbours without a style make one span, which keeps a long table quick
    for column, (cell, room) in enumerate(zip(cells, widths, strict=True)):
        text = cell if isinstance(cell, str) else cell.text
        padding = " " * (room - width(text))
        before, after = (padding, _GAP) if column in right else ("", padding + _GAP)
        if isinstance(cell, str) or not text:
            plain += before + text + after
        else:
            spans += [Span(plain + before), cell]
            plain = after
    return [*spans, Span(plain.rstrip(" "))]


def table(
    rows: Sequence[Sequence[Cell]], *, header: Sequence[str] = (), right: Container[int] = ()
) -> Iterator[Line]:
    widths = [_widest(column) for column in zip(*rows, strict=True)]
    if header:
        widths = [*map(max, map(width, header), widths or repeat(0))]
        yield row([Span(title, "dim") for title in header], widths, right)
    template = _GAP.join(f"%{room if n in right else -room}s" for n, room in enumerate(widths))
    for cells in rows:
        if _are_simple(cells):  # nearly all rows are, and a template is five times as quick
            yield [Span((template % tuple(cells)).rstrip(" "))]
        else:
            yield row(cells, widths, right)


def _widest(cells: Sequence[Cell]) -> int:
    if _are_simple(cells):
        return max(map(len, cells))
    return max(width(cell if isinstance(cell, str) else cell.text) for cell in cells)


def _are_simple(cells: Sequence[Any]) -> bool:
    """Whether none has a style, and each character takes one terminal cell."""
    try:
        text = "".join(cells)
    except TypeError:
        return False
    return text.isascii() and text.isprintable()


def indented(lines: Iterable[Line]) -> Iterator[Line]:
    return ([Span(_GAP), *spans] for spans in lines)


def sections(*parts: Iterable[Line]) -> list[Line]:
    """The parts that are not empty, with a blank line between them."""
    filled = filter(None, map(list, parts))
    return list(chain.from_iterable([line(), *part] for part in filled))[1:]


def visible(text: str) -> str:
    """With whatever a terminal would act on spelled out, as in `\\x1b`."""
    if text.isprintable():
        return text
    return _UNSAFE.sub(lambda found: found[0].encode("unicode_escape").decode(), text)


def width(text: str) -> int:
    """How many terminal cells the text takes."""
    if text.isascii() and text.isprintable():
        return len(text)
    spacing = (char for char in visible(text) if not unicodedata.combining(char))
    return sum(2 if unicodedata.east_asian_width(char) in "WF" else 1 for char in spacing)
