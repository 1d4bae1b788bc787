"""What Python hooks printed."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from rerail.cli.text import Line, Span, line, table
from rerail.cli.views.steps import step_name
from rerail.cli.views.words import moment

if TYPE_CHECKING:
    from rerail.schemas.logs import LogLine


def logs(entries: Sequence[LogLine]) -> Iterable[Line]:
    if not entries:
        return [line("Nothing was printed.")]
    has_several = len({entry.execution for entry in entries}) > 1

    def origin(entry: LogLine) -> str:
        execution = f"#{entry.execution} " if has_several else ""
        attempt = f", attempt {entry.attempt}" if entry.attempt > 1 else ""
        return f"{execution}{step_name(entry)}{attempt}"

    return table(
        [
            (Span(moment(entry.at), "dim"), Span(origin(entry), "dim"), text)
            for entry in entries
            for text in entry.text.expandtabs().removesuffix("\n").split("\n")
        ]
    )
