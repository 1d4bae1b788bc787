"""Executions and their steps."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from typing import TYPE_CHECKING

from rerail.cli.text import Cell, Line, Span, indented, line, paragraph, sections, table
from rerail.cli.views.publishing import held_work, publication, waits
from rerail.cli.views.steps import StepTable, Tree, branches, sample_lines
from rerail.cli.views.words import moment, seconds_between, status_word
from rerail.words import count, duration

if TYPE_CHECKING:
    from rerail.schemas.dbt_tests import Status
    from rerail.schemas.executions import Execution

_UNDONE = {"none": "", "partial": "partly rolled back", "all": "rolled back"}
_TEST_WORDS: dict[Status, str] = {
    "pass": "passed",
    "warn": "warned",
    "fail": "failed",
    "error": "could not be made",
}


def heading(execution: Execution) -> Line:
    title = f"Execution {execution.id}: {execution.action} {subject(execution)}"
    return line(Span(title.rstrip(), "bold"))


def subject(execution: Execution) -> str:
    place = f"branch {execution.branch}" if execution.branch else None
    return " in ".join(dict.fromkeys(filter(None, (execution.target, place))))


def compensations(tree: Tree) -> list[Execution]:
    """The rollbacks that executions of the tree started when they failed."""
    undos = {execution.compensation for execution in tree.values()}
    return [execution for _, execution in sorted(tree.items()) if execution.id in undos]


def undoing(tree: Tree) -> list[Line]:
    def of(undo: Execution) -> list[Line]:
        title = f"Execution {undo.id}: automatic rollback of execution {undo.compensates}"
        return [line(Span(title, "bold")), *StepTable(tree, undo)]

    return sections(*(of(undo) for undo in compensations(tree) if undo.steps))


def problems(tree: Tree, execution: Execution) -> list[Line]:
    return sections(
        _failures(tree, execution, "{} failed"),
        *(_failures(tree, undo, "Undoing {} failed") for undo in compensations(tree)),
    )


def _failures(tree: Tree, execution: Execution, title: str) -> list[Line]:
    """Each failed step's error; or, if no step is to blame, the execution's own."""
    failures = []
    for branch in branches(tree, execution):
        step = branch.step
        if step.status == "failed" and (error := step.own_error(tree)):
            failure = Span(title.format(branch.path), "red")
            # The rows belong to its first line, and any further ones give advice.
            problem, *advice = paragraph(error, indent=2)
            failures.append([line(failure), problem, *sample_lines(step, None, 4), *advice])
    if failures or not execution.error:
        return sections(*failures)
    return paragraph(execution.error)


def ending(tree: Tree, execution: Execution) -> list[Line]:
    undos = compensations(tree)
    notes = dict.fromkeys(note for each in (execution, *undos) for note in each.notes)
    unfinished = [undo for undo in undos if undo.status == "failed"]
    return sections(
        (spans for note in notes for spans in paragraph(note)),
        [
            [*_tally(tree, execution), Span(f" {publication(execution)}".rstrip())],
            *_tests(tree, execution),
            *(line(Span(text, "yellow")) for text in waits(tree)),
            *(line(f"Its rollback failed. To go on: rerail resume {u.id}") for u in unfinished),
        ],
        held_work(tree, execution),
    )


def _tally(tree: Tree, execution: Execution) -> Line:
    word, style = status_word(execution.status)
    seconds = _seconds(execution)
    time = f" in {duration(seconds)}" if seconds is not None else ""
    statuses = Counter(status_word(step.status).text for step, _ in branches(tree, execution))
    if not statuses:  # it has yet to be planned, or it only publishes
        return line(Span(word.capitalize(), style), f"{time}.")
    steps = count(statuses.total(), "step")
    if statuses.keys() - {word}:
        steps += ", of which " + ", ".join(f"{n:,} {status}" for status, n in statuses.items())
    warnings = sum(len(step.warnings) for step, _ in branches(tree, execution))
    warned = f", with {count(warnings, 'warning')}" if warnings else ""
    return line(Span(word.capitalize(), style), f"{time}{warned}: {steps}.")


def _tests(tree: Tree, execution: Execution) -> list[Line]:
    """The tally of dbt's tests. One that was made twice counts as it ended last."""
    latest = {it.unique_id: it for step, _ in branches(tree, execution) for it in step.tests}
    statuses = Counter(it.status for it in latest.values())
    parts = (f"{statuses[it]:,} {word}" for it, word in _TEST_WORDS.items() if statuses[it])
    return [line(f"{count(len(latest), 'test')}: {', '.join(parts)}.")] if latest else []


def details(tree: Tree, execution: Execution) -> list[Line]:
    facts = {
        "requested": moment(execution.created_at),
        "by": execution.requester,
        "part of": execution.parent and f"execution {execution.parent}",
        "undoes": execution.compensates and f"execution {execution.compensates}",
        "reason": execution.reason,
        "parameters": ", ".join(f"{key}={value}" for key, value in execution.params.items()),
        "definitions": execution.version and f"version {execution.version}",
        "published": moment(execution.published),
        "since then": execution.expiry or _UNDONE[execution.undone],
    }
    known = [(Span(label, "dim"), str(fact)) for label, fact in facts.items() if fact]
    steps = StepTable(tree, execution)
    files = [
        (branch.path, file.path, count(file.rows, "row"), Span(file.sha256[:12], "dim"))
        for branch in steps.branches
        for file in branch.step.files
    ]
    return sections(
        [heading(execution), *indented(table(known))],
        steps,
        [line("Files loaded"), *indented(table(files, right={2}))] if files else [],
        undoing(tree),
        problems(tree, execution),
        ending(tree, execution),
    )


def history(executions: Sequence[Execution]) -> list[Line]:
    if not executions:
        return [line("No executions.")]
    published = "published" if any(each.published for each in executions) else ""
    header = ("id", "requested", "action", "target", "status", "time", published, "note")
    return list(table([_summary(each) for each in executions], header=header, right={0, 5}))


def _summary(execution: Execution) -> tuple[Cell, ...]:
    notes = (
        execution.held and "held",
        execution.taken_over_by and f"taken over by {execution.taken_over_by}",
        _wait(execution),
        _UNDONE[execution.undone],
        execution.parent and f"part of {execution.parent}",
        execution.compensates and f"undoes {execution.compensates}",
        execution.reason,
    )
    return (
        str(execution.id),
        moment(execution.created_at),
        execution.action,
        subject(execution),
        status_word(execution.status),
        duration(_seconds(execution)),
        _published(execution),
        "; ".join(note for note in notes if note),
    )


def _wait(execution: Execution) -> str | None:
    if execution.waiting_for:
        return f"waits for {', '.join(map(str, execution.waiting_for))}"
    return execution.waiting


def _published(execution: Execution) -> str:
    """Without the day, if that is the day of its request."""
    day, _, _ = moment(execution.created_at).partition(" ")
    return moment(execution.published).removeprefix(f"{day} ")


def _seconds(execution: Execution) -> float | None:
    seconds = seconds_between(execution.started_at, execution.finished_at)
    return seconds and seconds - execution.idle_seconds
