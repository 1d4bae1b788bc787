"""How old the newest row of each dbt source is."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from rerail.cli.text import Cell, Line, Span, line, paragraph, sections, table
from rerail.words import count, duration

if TYPE_CHECKING:
    from rerail.schemas.dbt_tests import Freshness

_DAY = 86_400
_WORDS = {"pass": Span("passed", "green"), "warn": Span("warned", "yellow")}


def results(results: Sequence[Freshness]) -> list[Line]:
    if not results:
        return [line("No source of a dbt project has `warn_after` or `error_after`.")]
    errors = (paragraph(f"{it.place}: {it.error}") for it in results if it.error)
    return sections(table([*map(_row, results)]), *errors)


def _row(result: Freshness) -> list[Cell]:
    if result.age is None:
        found = "cannot be measured" if result.error else "no rows"
    else:
        days = int(result.age // _DAY)
        found = f"newest row {count(days, 'day') if days > 1 else duration(result.age)} old"
    word = _WORDS.get(result.status, Span("failed", "red"))
    return [word, result.source, found, "" if result.status == "pass" else result.place]
