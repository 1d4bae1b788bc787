"""Follows an execution to its end."""

from __future__ import annotations

from time import monotonic
from typing import TYPE_CHECKING

from rerail.cli.interruption import cancelled_by_ctrl_c
from rerail.cli.output import print_json
from rerail.cli.stalls import explaining_stalls
from rerail.cli.terminal import stderr, stdout
from rerail.cli.text import Line, Span, indented, line
from rerail.cli.views import executions as view
from rerail.cli.views.steps import Branch, StepTable, Tree
from rerail.schemas import outages
from rerail.words import duration

if TYPE_CHECKING:
    from rerail.client import Client, Handle
    from rerail.schemas.executions import Execution

_BAR_WIDTH = 24
_MOST_RUNNING_SHOWN = 10
_SLOW_SECONDS = 3
# What the steps of a track have as their task. Some come into view only as they fail or warn.
_NOT_TASKS = {None, "destination", "takeover", "publishing"}


async def report(client: Client, handle: Handle, *, no_wait: bool = False, as_json: bool) -> int:
    """See to an execution that the command has just started, and give its exit status."""
    async with cancelled_by_ctrl_c(client, handle.id):
        # An execution that has already ended, as a rejected one has, is reported in full.
        if not no_wait or (execution := await client.show(handle.id)).has_ended:
            return (await follow(client, handle, as_json=as_json)).exit_status
        leave(execution, "is under way", as_json)
        if client.is_embedded:
            await handle.wait()
        return 0


def leave(execution: Execution, state: str, as_json: bool) -> None:
    if as_json:
        print_json(execution)
    else:
        stdout.say(f"Execution {execution.id} {state}. To follow it: rerail wait {execution.id}")


async def follow(client: Client, handle: Handle, *, as_json: bool = False) -> Execution:
    from asyncio import CancelledError

    try:
        with explaining_stalls(client, handle.id):
            execution = await (handle.wait() if as_json else _show_progress(client, handle))
    except CancelledError:  # Ctrl-C
        stderr.say(f"\nStopped waiting. To pick the execution up again: rerail wait {handle.id}")
        raise
    tree = await _tree(client, execution)
    if as_json:
        print_json(execution)
        stderr.print(view.problems(tree, execution))
    else:
        _show_ending(tree, execution)
    return execution


async def _tree(client: Client, execution: Execution) -> Tree:
    if execution.children or execution.compensation:
        return await client.tree(execution.id)
    return {execution.id: execution}


async def _show_progress(client: Client, handle: Handle) -> Execution:
    progress = _Progress()
    try:
        async for execution in handle.watch():
            progress.update(await _tree(client, execution), execution)
    finally:
        stdout.erase_live()
    if progress.announced and _is_drawn_at_the_end(execution):
        stdout.say()
    return execution


def _show_ending(tree: Tree, execution: Execution) -> None:
    if _is_drawn_at_the_end(execution):
        stdout.print(StepTable(tree, execution))
    if undoing := view.undoing(tree):
        stdout.print([line(), *undoing])
    if problems := view.problems(tree, execution):
        stderr.print([line(), *problems] if execution.steps else problems)
    if not execution.rejection:
        stdout.print([line(), *view.ending(tree, execution)])


def _is_drawn_at_the_end(execution: Execution) -> bool:
    """A process is a tree, whose branches end in any order and may yet be rolled back."""
    tasks = {step.task for step in execution.steps} - _NOT_TASKS
    return execution.action not in ("rollback", "redo") and bool(tasks)


class _Progress:
    """Prints each step once, when it ends. Only what is under way is redrawn."""

    def __init__(self) -> None:
        self._began = monotonic()
        self._has_heading = False
        self._ended: set[int] = set()
        self.announced: set[int] = set()
        self._running_since: dict[int, float] = {}

    def update(self, tree: Tree, execution: Execution) -> None:
        # Until a coordinator has taken the request up, its target is only what was typed.
        if not self._has_heading and execution.status not in ("queued", "rejected"):
            self._has_heading = True
            stdout.print([view.heading(execution)])
        steps = StepTable(tree, execution, nested=False)
        prints_each = not _is_drawn_at_the_end(execution)
        # While a resumed execution is queued, its steps still show how they ended last time.
        for branch in steps.branches if self._has_heading else ():
            if _has_ended(branch) and branch.step.id not in self._ended:
                self._ended.add(branch.step.id)
                if prints_each:
                    stdout.print(steps.lines(branch))

        if undo := next((u for u in view.compensations(tree) if not u.has_ended), None):
            self._show_running(undo, StepTable(tree, undo, nested=False))
        elif not execution.has_ended:
            self._show_running(execution, steps)

    def _show_running(self, execution: Execution, steps: StepTable) -> None:
        # A task that waits for its child is not at work itself.
        running = [b for b in steps.branches if b.step.status == "running" and not b.step.child]
        for branch in running:
            self._running_since.setdefault(branch.step.id, monotonic())
        if stdout.can_redraw:
            stdout.show_live(self._live_lines(execution, steps, running))
        else:
            self._announce_slow(steps, running)

    def _live_lines(
        self, execution: Execution, steps: StepTable, running: list[Branch]
    ) -> list[Line]:
        room = max(0, min(_MOST_RUNNING_SHOWN, stdout.height - 3))
        lines = [steps.line(branch, self._elapsed(branch)) for branch in running[:room]]
        ended, total = sum(map(_has_ended, steps.branches)), len(steps.branches)
        filled = _BAR_WIDTH * ended // max(total, 1)
        state = f"{ended:,} of {total:,}, {len(running):,} running" if total else execution.status
        if execution.waiting_for:
            state = f"waiting for execution {execution.waiting_for[0]}"
        elif execution.waiting:
            is_away = execution.waiting.startswith(outages.WAITING)
            state += f", waiting for {'its destination' if is_away else 'a reader'}"
        bar = line(
            Span("=" * filled, "yellow" if execution.compensates else "green"),
            Span("-" * (_BAR_WIDTH - filled), "dim"),
            f"  {'rolling back: ' if execution.compensates else ''}{state}  ",
            Span(duration(monotonic() - self._began), "dim"),
        )
        return [*lines, *indented([bar])]

    def _announce_slow(self, steps: StepTable, running: list[Branch]) -> None:
        """A log of plain lines should show what a long silence is spent on."""
        for branch in running:
            if branch.step.id not in self.announced and self._elapsed(branch) > _SLOW_SECONDS:
                self.announced.add(branch.step.id)
                stdout.print([steps.line(branch, None)])

    def _elapsed(self, branch: Branch) -> float:
        # By this machine's clock alone: the database's may differ.
        return monotonic() - self._running_since[branch.step.id]


def _has_ended(branch: Branch) -> bool:
    return branch.step.status not in ("pending", "running")
