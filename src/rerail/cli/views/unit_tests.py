"""Which tests passed, and the rows that differ in the others."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from rerail.cli.text import Cell, Line, Span, indented, line, paragraph, sections, table
from rerail.cli.views.previews import number_columns
from rerail.words import count

if TYPE_CHECKING:
    from rerail.schemas.unit_tests import Difference, UnitTestResult

_ROWS_SHOWN = 20  # of each side


def results(results: Sequence[UnitTestResult]) -> list[Line]:
    if not results:
        return [line("There are no tests. Write some under `tests` in rerail.yaml.")]
    failed = [result for result in results if not result.passed]
    passed = [line(Span("passed", "green"), f"  {it.name}") for it in results if it.passed]
    total = count(len(results), "test")
    tally = f"{len(failed):,} of {total} failed." if failed else f"{total} passed."
    return sections(passed, *map(_failure, failed), [line(tally)])


def _failure(result: UnitTestResult) -> Iterator[Line]:
    yield line(Span("failed", "red"), "  ", Span(result.name, "bold"), f"  {result.place}")
    if result.error:
        yield from paragraph(result.error, indent=2)
    for difference in result.differences:
        yield from indented(_difference(difference))
    yield from indented(line(Span("printed  ", "dim"), text) for text in result.printed)


def _difference(difference: Difference) -> Iterator[Line]:
    sides = {
        Span("expected" if difference.only_order else "missing", "red"): difference.missing,
        Span("got" if difference.only_order else "unexpected", "green"): difference.unexpected,
    }
    if difference.only_order:
        yield line(
            f"{difference.table} has the rows, but in another order than its ORDER BY gives:"
        )
    else:
        counts = (f"{count(len(rows), 'row')} {side.text}" for side, rows in sides.items() if rows)
        yield line(f"{difference.table}: {', '.join(counts)}")
    body: list[list[Cell]] = [
        [side, *map(_cell, row)] for side, rows in sides.items() for row in rows[:_ROWS_SHOWN]
    ]
    header = ["", *(column.name for column in difference.columns)]
    yield from table(
        body, header=header, right={at + 1 for at in number_columns(difference.columns)}
    )
    if left_out := sum(map(len, sides.values())) - len(body):
        yield line(Span(f"and {left_out:,} more; --json has them all", "dim"))


def _cell(value: str | None) -> Cell:
    """Quoted where two values that differ would look alike."""
    if value is None:
        return Span("NULL", "dim")
    return f'"{value}"' if value in ("", "NULL") or value != value.strip() else value
