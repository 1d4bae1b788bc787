"""Whether readers see an execution's work, and the ways on while they do not."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from rerail.cli.text import Line, Span, indented, line, table
from rerail.cli.views.steps import step_name
from rerail.cli.views.words import moment
from rerail.words import some

if TYPE_CHECKING:
    from rerail.cli.views.steps import Tree
    from rerail.schemas.executions import Execution


def publication(execution: Execution) -> str:
    """A sentence, unless there is nothing to tell."""
    if execution.published is None:
        is_run = execution.runs_stages
        has_stopped = execution.status in ("failed", "cancelled")
        has_stages = any(step.stage for step in execution.steps)
        is_withheld = is_run and has_stopped and has_stages and not execution.taken_over_by
        return "Nothing was published." if is_withheld else ""
    if execution.undone == "all":
        return ""
    if execution.action == "rollback":
        return f"To take it back: rerail redo {execution.id}" if execution.can_be_redone else ""
    subject = "Published" if execution.status == "succeeded" else "Partly published"
    return f"{subject} at {moment(execution.published)}."


def held_work(tree: Tree, execution: Execution) -> list[Line]:
    has_stopped = execution.status in ("failed", "cancelled") and execution.undone == "none"
    if execution.action == "backfill" and has_stopped and not execution.held:
        return [line(f"To go on with the batches that are left: rerail resume {execution.id}")]
    has_failed_step = any(step.status == "failed" for step in execution.steps)
    if execution.action in ("rollback", "erase") and has_stopped and has_failed_step:
        return [
            line(f"The {execution.action} is not finished. To go on: rerail resume {execution.id}")
        ]
    if execution.taken_over_by:
        return [line(f"Execution {execution.taken_over_by} has taken over what it held.")]
    if not execution.held:
        return []
    if execution.parent:
        return [line(Span(f"Its work is held, as part of execution {execution.parent}.", "yellow"))]
    whose = "The rest of its work" if execution.published else "Its work"
    with_children = any(member.held and member.parent for member in tree.values())
    return [
        line(Span(f"{whose} is held, and readers do not see it.", "yellow")),
        *ways_on(str(execution.id), with_children=with_children),
    ]


def ways_on(execution: str, *, with_children: bool = False) -> Iterator[Line]:
    children = " --children" if with_children else ""
    ways = {
        f"diff {execution}": "look at it",
        f"resume {execution}": "go on from where it stopped",
        f"publish {execution}": "publish what succeeded",
        f"rollback --execution {execution}{children}": "undo all that it did",
    }
    return indented(table([(f"rerail {it}", Span(f"# {why}", "dim")) for it, why in ways.items()]))


def left_to_do(execution: Execution) -> list[Line]:
    """Of a run that was held, once `rerail publish` has succeeded."""
    left = some([step_name(it) for it in execution.steps if it.status != "succeeded"])
    return [line(f"That is without {left}. To go on: rerail resume {execution.id}")] if left else []


def waits(tree: Tree) -> list[str]:
    """What each of its executions waits for, be that a turn or a reader."""
    return [f"Execution {it.id}: {it.waiting}" for it in tree.values() if it.waiting]
