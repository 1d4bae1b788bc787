"""The windows that tables cover, and the batches of a backfill."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from rerail.cli.text import Cell, Line, Span, Style, line, table
from rerail.schemas.windows import in_words
from rerail.words import count

if TYPE_CHECKING:
    from rerail.schemas.reports import Batch, StageStatus, WindowRange

_SHOWN = 3  # of each table's, the latest


def coverage(stages: Sequence[StageStatus]) -> list[Line]:
    rows: list[tuple[Cell, ...]] = []
    for stage in stages:
        found = [
            *_listed("covers", stage.covered or (), "plain"),
            *_listed("gap", stage.gaps, "yellow"),
        ]
        rows += [("" if number else stage.name, *it) for number, it in enumerate(found)]
    return list(table(rows, header=("name", "", "windows"))) if rows else []


def _listed(label: str, windows: Sequence[WindowRange], style: Style) -> list[tuple[Cell, Cell]]:
    texts = [in_words((it.start, it.end)) for it in windows[-_SHOWN:]]
    if earlier := len(windows) - len(texts):
        texts.append(f"and {earlier:,} earlier")
    return [(Span(label, style), Span(text, style)) for text in texts]


def batches(planned: Sequence[Batch]) -> list[Line]:
    if not planned:
        return []
    first, last = planned[0], planned[-1]
    return [
        line(f"{count(len(planned), 'batch')}, from {first.start} to {last.end}."),
        line(f"The actions are those of the first, which ends at {first.end}."),
    ]
