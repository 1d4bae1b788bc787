"""An execution's steps on one time axis, with its children's beneath the tasks that ran them."""

from collections import Counter
from collections.abc import Iterator, Mapping
from datetime import UTC, datetime, timedelta
from typing import NamedTuple

from rerail.schemas.executions import Execution, Step
from rerail.words import duration

_THINNEST_BAR = 1.0
_MOST_ROWS = 200

Span = tuple[datetime, datetime]


class Row(NamedTuple):
    step: Step
    depth: int
    child: Execution | None
    error: str | None  # unless a row beneath it shows that
    left: float  # percentages of the axis
    width: float


class Timeline:
    def __init__(
        self, tree: Mapping[int, Execution], execution: Execution, *, is_whole: bool
    ) -> None:
        self._tree, self._now = tree, datetime.now(UTC)
        steps = list(self._steps(execution, 0))
        start = execution.started_at or execution.created_at
        self._spans = [(start, execution.finished_at or self._now)]
        if execution.idle_seconds:  # the wait for a resume would leave no room for the bars
            self._spans = _merged([span for it, _ in steps if (span := self._span(it))])
        self._length = max(self._elapsed(datetime.max.replace(tzinfo=UTC)), timedelta.resolution)
        self.length = duration(self._length.total_seconds())
        self.steps = [step for step, _ in steps]
        self.tally = Counter(step.status for step in self.steps)
        ranked = self.steps if is_whole else sorted(self.steps, key=_dullness)[:_MOST_ROWS]
        shown = {step.id for step in ranked}
        self.rows = [
            Row(step, depth, tree.get(step.child or 0), step.own_error(tree), *self._bar(step))
            for step, depth in steps
            if step.id in shown
        ]

    def _steps(self, execution: Execution, depth: int) -> Iterator[tuple[Step, int]]:
        for step in execution.steps:
            yield step, depth
            if child := self._tree.get(step.child or 0):
                yield from self._steps(child, depth + 1)

    def _span(self, step: Step) -> Span | None:
        return (step.started_at, step.finished_at or self._now) if step.started_at else None

    def _bar(self, step: Step) -> tuple[float, float]:
        if not (span := self._span(step)):
            return 0, 0
        left, right = (100 * (self._elapsed(time) / self._length) for time in span)
        left = min(left, 100 - _THINNEST_BAR)
        return round(left, 2), round(max(right - left, _THINNEST_BAR), 2)

    def _elapsed(self, time: datetime) -> timedelta:
        return sum(
            (min(end, time) - start for start, end in self._spans if start < time), timedelta()
        )


def _merged(spans: list[Span]) -> list[Span]:
    merged: list[Span] = []
    for start, end in sorted(spans):
        if merged and start <= merged[-1][1]:
            start, end = merged[-1][0], max(end, merged.pop()[1])
        merged.append((start, end))
    return merged


def _dullness(step: Step) -> tuple[bool, ...]:
    """Of many steps, those are shown that someone would look for."""
    return (
        not step.error,
        not step.warnings,
        step.status != "running",
        not step.child,
        not step.changed,
    )
