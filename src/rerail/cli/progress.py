"""Follows an execution to its end."""

from __future__ import annotations

from time import monotonic
from typing import TYPE_CHECKING

from rerail.cli.output import print_json
from rerail.cli.terminal import stderr, stdout
from rerail.cli.text import Line, Span, indented, line, sections
from rerail.cli.views import executions as view
from rerail.cli.views.words import duration

if TYPE_CHECKING:
    from rerail.client import Handle
    from rerail.schemas.executions import Execution, Step

_BAR_WIDTH = 24
_MOST_RUNNING_SHOWN = 10
_SLOW_SECONDS = 3


async def follow(handle: Handle, *, as_json: bool = False) -> Execution:
    from asyncio import CancelledError

    try:
        if as_json:
            execution = await handle.wait()
            print_json(execution)
        else:
            execution = await _show_progress(handle)
    except CancelledError:  # Ctrl-C
        stderr.say(f"\nStopped waiting. To pick the execution up again: rerail wait {handle.id}")
        raise
    _show_ending(execution, as_json)
    return execution


async def _show_progress(handle: Handle) -> Execution:
    progress = _Progress()
    try:
        async for execution in handle.watch():
            progress.update(execution)
    finally:
        stdout.erase_live()
    return execution


def _show_ending(execution: Execution, as_json: bool) -> None:
    if problems := view.problems(execution):
        stderr.print(problems if as_json or not execution.steps else [line(), *problems])
    if not as_json and not execution.rejection:
        stdout.print([line(), *sections(view.notes(execution), [view.tally(execution)])])


class _Progress:
    """Prints each step once, when it ends. Only what is under way is redrawn."""

    def __init__(self) -> None:
        self._began = monotonic()
        self._has_heading = False
        self._has_hinted = False
        self._printed: set[int] = set()
        self._announced: set[int] = set()
        self._running_since: dict[int, float] = {}

    def update(self, execution: Execution) -> None:
        # Until a coordinator has taken the request up, its target is only what was typed.
        if not self._has_heading and execution.status not in ("queued", "rejected"):
            self._has_heading = True
            stdout.print([view.heading(execution)])
        steps = view.StepTable(execution)
        running = [step for step in execution.steps if step.status == "running"]
        for step in running:
            self._running_since.setdefault(step.id, monotonic())

        for step in execution.steps:
            if step.status not in ("pending", "running") and step.id not in self._printed:
                self._printed.add(step.id)
                stdout.print(steps.lines(step))
        if execution.has_ended:
            return
        self._hint_if_stuck(execution)
        if stdout.can_redraw:
            stdout.show_live(self._live_lines(execution, steps, running))
        else:
            self._announce_slow(steps, running)

    def _live_lines(
        self, execution: Execution, steps: view.StepTable, running: list[Step]
    ) -> list[Line]:
        room = max(0, min(_MOST_RUNNING_SHOWN, stdout.height - 3))
        lines = [steps.line(step, self._elapsed(step)) for step in running[:room]]
        ended, total = len(self._printed), len(execution.steps)
        filled = _BAR_WIDTH * ended // max(total, 1)
        state = f"{ended:,} of {total:,}, {len(running):,} running" if total else execution.status
        bar = line(
            Span("=" * filled, "green"),
            Span("-" * (_BAR_WIDTH - filled), "dim"),
            f"  {state}  ",
            Span(duration(monotonic() - self._began), "dim"),
        )
        return [*lines, *indented([bar])]

    def _announce_slow(self, steps: view.StepTable, running: list[Step]) -> None:
        """A log of plain lines should show what a long silence is spent on."""
        for step in running:
            if step.id not in self._announced and self._elapsed(step) > _SLOW_SECONDS:
                self._announced.add(step.id)
                stdout.print([steps.line(step, None)])

    def _hint_if_stuck(self, execution: Execution) -> None:
        has_begun = self._printed or self._running_since
        if has_begun or self._has_hinted or monotonic() - self._began < _SLOW_SECONDS:
            return
        self._has_hinted = True
        needs = "a worker on its queue" if execution.status == "running" else "a coordinator"
        stderr.say(
            f"Execution {execution.id} has not started a step yet. It needs {needs}, "
            "or waits for another execution: see rerail status.",
            "yellow",
        )

    def _elapsed(self, step: Step) -> float:
        # By this machine's clock alone: the database's may differ.
        return monotonic() - self._running_since[step.id]
