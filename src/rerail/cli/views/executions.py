"""Executions and their steps."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from rerail.cli.text import Cell, Line, Span, indented, line, paragraph, row, sections, table, width
from rerail.cli.views.words import count, duration, effects, moment, seconds_between, status_word

if TYPE_CHECKING:
    from rerail.schemas.executions import Execution, Step
    from rerail.schemas.reports import UndoStep

_UNDONE = {"none": "", "partial": "partly rolled back", "all": "rolled back"}


class StepTable:
    """Columns whose widths are known before the steps end, so each can be printed as it does."""

    def __init__(self, execution: Execution) -> None:
        statuses = ["succeeded", *(step.status for step in execution.steps)]
        names = max((width(step_name(step)) for step in execution.steps), default=0)
        self._widths = (0, max(map(len, statuses)), names, len("59m 59s"), 0)

    def line(self, step: Step, seconds: float | None) -> Line:
        outcome = effects(step.outputs) if step.status in ("succeeded", "rolled_back") else ""
        if step.attempts > 1:
            outcome = f"{outcome} (attempt {step.attempts})".lstrip()
        time = Span(duration(seconds), "dim")
        return row(
            ("", status_word(step.status), step_name(step), time, outcome), self._widths, {3}
        )

    def lines(self, step: Step) -> Iterator[Line]:
        yield self.line(step, seconds_between(step.started_at, step.finished_at))
        for note in step.notes:
            yield from paragraph(note, "dim", indent=self._widths[1] + 6)


def step_name(step: Step | UndoStep) -> str:
    return step.task or step.stage or ""


def heading(execution: Execution) -> Line:
    title = f"Execution {execution.id}: {execution.action} {execution.target or ''}"
    return line(Span(title.rstrip(), "bold"))


def problems(execution: Execution) -> list[Line]:
    """Each failed step's error; or, if no step is to blame, the execution's own."""
    failures = [
        [line(Span(f"{step_name(step)} failed", "red")), *paragraph(step.error, indent=2)]
        for step in execution.steps
        if step.status == "failed" and step.error
    ]
    if failures or not execution.error:
        return sections(*failures)
    return paragraph(execution.error)


def notes(execution: Execution) -> list[Line]:
    return [spans for note in execution.notes for spans in paragraph(note)]


def tally(execution: Execution) -> Line:
    word, style = status_word(execution.status)
    seconds = _seconds(execution)
    time = f" in {duration(seconds)}" if seconds is not None else ""
    statuses = Counter(status_word(step.status).text for step in execution.steps)
    steps = count(len(execution.steps), "step")
    if statuses.keys() - {word}:
        steps += ", of which " + ", ".join(f"{n:,} {status}" for status, n in statuses.items())
    return line(Span(word.capitalize(), style), f"{time}: {steps}.")


def details(execution: Execution) -> list[Line]:
    facts = {
        "requested": moment(execution.created_at),
        "by": execution.requester,
        "reason": execution.reason,
        "parameters": ", ".join(f"{key}={value}" for key, value in execution.params.items()),
        "definitions": execution.version and f"version {execution.version}",
        "since then": _UNDONE[execution.undone],
    }
    known = [(Span(label, "dim"), str(fact)) for label, fact in facts.items() if fact]
    steps = StepTable(execution)
    files = [
        (step_name(step), file.path, count(file.rows, "row"), Span(file.sha256[:12], "dim"))
        for step in execution.steps
        for file in step.files
    ]
    return sections(
        [heading(execution), *indented(table(known))],
        (spans for step in execution.steps for spans in steps.lines(step)),
        [line("Files loaded"), *indented(table(files, right={2}))] if files else [],
        problems(execution),
        notes(execution),
        [tally(execution)],
    )


def history(executions: Sequence[Execution]) -> list[Line]:
    if not executions:
        return [line("No executions.")]
    header = ("id", "requested", "action", "target", "status", "time", "note")
    return list(table([_summary(each) for each in executions], header=header, right={0, 5}))


def _summary(execution: Execution) -> tuple[Cell, ...]:
    return (
        str(execution.id),
        moment(execution.created_at),
        execution.action,
        execution.target or "",
        status_word(execution.status),
        duration(_seconds(execution)),
        "; ".join(filter(None, (_UNDONE[execution.undone], execution.reason))),
    )


def _seconds(execution: Execution) -> float | None:
    return seconds_between(execution.started_at, execution.finished_at)
