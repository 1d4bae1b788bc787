"""Windows, and sets of them. Pure."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from typing import NamedTuple

Bounds = tuple[str | None, str | None]  # a window as it is stored and shown. None is unbounded


@dataclass(frozen=True, order=True)
class Bound:
    """The start or end of a window. Two are equal if the window's column cannot tell them apart."""

    side: int = 0  # -1 before all values, and 1 after them
    place: Decimal | str = ""  # among the column's values; seconds, for a date or a time
    text: str | None = field(default=None, compare=False)  # as it was given, with its zone


class Window(NamedTuple):
    start: Bound
    end: Bound  # which is not in it

    @property
    def is_empty(self) -> bool:
        return self.start >= self.end

    @property
    def bounds(self) -> Bounds:
        return self.start.text, self.end.text

    def __str__(self) -> str:
        return in_words(self.bounds)


EVERYTHING = Window(Bound(-1), Bound(1))


def in_words(bounds: Bounds) -> str:
    start, end = bounds
    if start is None:
        return "everything" if end is None else f"everything before {end}"
    return f"everything from {start}" if end is None else f"{start} to {end}"


def merged(*sets: Iterable[Window]) -> list[Window]:
    """Their union, in order, as windows that do not touch."""
    found: list[Window] = []
    for window in sorted(it for windows in sets for it in windows if not it.is_empty):
        if found and window.start <= found[-1].end:
            found[-1] = Window(found[-1].start, max(found[-1].end, window.end))
        else:
            found.append(window)
    return found


def within(windows: Iterable[Window], limits: Iterable[Window]) -> list[Window]:
    """The parts of each window that lie within the limits, in order. Neighbours stay apart."""
    found, left = [], merged(limits)[::-1]
    for window in sorted(windows):
        while left and left[-1].end <= window.start:
            left.pop()
        for limit in reversed(left):
            if limit.start >= window.end:
                break
            found.append(Window(max(window.start, limit.start), min(window.end, limit.end)))
    return [it for it in found if not it.is_empty]


def without(windows: Iterable[Window], others: Iterable[Window]) -> list[Window]:
    edges = [EVERYTHING.start, *(bound for it in merged(others) for bound in it), EVERYTHING.end]
    return within(windows, map(Window, edges[::2], edges[1::2]))


def split(windows: Iterable[Window], at: Sequence[Window]) -> list[Window]:
    """Cut where the others start and end, whose texts those bounds then take."""
    bounds = sorted({bound: None for it in at for bound in it})
    edges = [EVERYTHING.start, *bounds, EVERYTHING.end]
    return within(map(Window, edges, edges[1:]), windows)
