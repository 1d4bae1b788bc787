"""The steps of an execution, with those of its children beneath the tasks that ran them."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, NamedTuple

from rerail.cli.text import Line, Span, paragraph, row, width
from rerail.cli.views.words import effects, seconds_between, status_word
from rerail.words import duration

if TYPE_CHECKING:
    from rerail.schemas.executions import Execution, Step
    from rerail.schemas.logs import LogLine
    from rerail.schemas.reports import UndoStep

# An execution, its descendants and their compensations, by id.
Tree = Mapping[int, "Execution"]

_RESULT_WIDTH = 60


class Branch(NamedTuple):
    step: Step
    above: tuple[str, ...]  # the tasks that lead down to it

    @property
    def path(self) -> str:
        return "/".join((*self.above, step_name(self.step)))

    @property
    def nested_name(self) -> str:
        return "  " * len(self.above) + step_name(self.step)


def branches(tree: Tree, execution: Execution, above: tuple[str, ...] = ()) -> Iterator[Branch]:
    for step in execution.steps:
        yield Branch(step, above)
        if step.child is not None and step.child in tree:
            yield from branches(tree, tree[step.child], (*above, step_name(step)))


def step_name(step: Step | UndoStep | LogLine) -> str:
    if step.task and step.stage:
        return f"{step.task} ({step.stage})"
    return step.task or step.stage or ""


def sample_lines(step: Step, warning: str | None, indent: int) -> list[Line]:
    return [it for text in step.rows_behind(warning) for it in paragraph(text, indent=indent)]


class StepTable:
    """Columns whose widths are known before the steps end, so each can be printed as it does."""

    def __init__(self, tree: Tree, execution: Execution, *, nested: bool = True) -> None:
        self.branches = list(branches(tree, execution))
        self._tree = tree
        self._is_nested = nested
        statuses = ["succeeded", *(branch.step.status for branch in self.branches)]
        names = max((width(self._name(branch)) for branch in self.branches), default=0)
        self._widths = (0, max(map(len, statuses)), names, len("59m 59s"), 0)

    def __iter__(self) -> Iterator[Line]:
        return (spans for branch in self.branches for spans in self.lines(branch))

    def line(self, branch: Branch, seconds: float | None) -> Line:
        step = branch.step
        outcome = self._outcome(step)
        if step.attempts > 1 and step.child is None:
            outcome = f"{outcome} (attempt {step.attempts})".lstrip()
        time = Span(duration(seconds), "dim")
        cells = ("", status_word(step.status), self._name(branch), time, outcome)
        return row(cells, self._widths, {3})

    def lines(self, branch: Branch) -> Iterator[Line]:
        step = branch.step
        yield self.line(branch, seconds_between(step.started_at, step.finished_at))
        indent = self._widths[1] + 6 + 2 * len(branch.above)
        for note in step.notes:
            yield from paragraph(note, "dim", indent)
        for warning in step.warnings:
            yield from paragraph(f"Warning: {warning}", "yellow", indent)
            yield from sample_lines(step, warning, indent + 2)

    def _name(self, branch: Branch) -> str:
        return branch.nested_name if self._is_nested else branch.path

    def _outcome(self, step: Step) -> str:
        if step.child is not None:
            child = self._tree.get(step.child)
            return f"execution {step.child}" + (f": {child.target}" if child else "")
        if step.status not in ("succeeded", "rolled_back"):
            return ""
        if step.action == "skip" and not step.changed:
            return "nothing to do"
        if step.result is not None:
            return f"returned {_briefly(step.result)}"
        return effects(step.outputs, step.stage) if step.stage else ""


def _briefly(result: object) -> str:
    import json

    text = json.dumps(result, ensure_ascii=False)
    return text if len(text) <= _RESULT_WIDTH else text[: _RESULT_WIDTH - 3] + "..."
