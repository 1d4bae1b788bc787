"""Plans, previews and the state of the tables."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from datetime import timedelta
from typing import TYPE_CHECKING

from rerail.cli.text import Cell, Line, Span, indented, line, paragraph, sections, table
from rerail.cli.views.destinations import locations
from rerail.cli.views.executions import history
from rerail.cli.views.publishing import ways_on
from rerail.cli.views.services import schedules, services
from rerail.cli.views.steps import step_name
from rerail.cli.views.windows import batches, coverage
from rerail.cli.views.words import changes, effects, moment
from rerail.words import count

if TYPE_CHECKING:
    from rerail.schemas.executions import Execution
    from rerail.schemas.reports import (
        Applied,
        Change,
        Plan,
        PlannedStage,
        RollbackPreview,
        StageStatus,
        Status,
        TrackStatus,
    )


def applied(result: Applied) -> list[Line]:
    """A tally, and only the changes that are worth a look: to a history, or to what is stored."""
    title = f"Version {result.version} is up to date: {', '.join(result.projects)}."
    if result.changed:
        title = f"Applied version {result.version}: {_tally(result)}."
    title += f" That is in the branch {result.branch} alone." if result.branch else ""
    notable = [it for it in result.changes if it.rebuild or it.history or it.renamed_from]
    return [line(title), *changed_definitions(notable), *_remarks(result)]


def dry_run(result: Applied) -> list[Line]:
    if not result.changed:
        return applied(result)
    title = f"Would apply {_tally(result)}. Nothing was stored."
    return [line(title), *changed_definitions(result.changes), *_remarks(result)]


def _tally(result: Applied) -> str:
    counts = Counter(change.change for change in result.changes)
    return ", ".join(result.projects) + (f" ({changes(sorted(counts.items()))})" if counts else "")


def changed_definitions(changed: Iterable[Change]) -> Iterator[Line]:
    rows: list[tuple[Cell, ...]] = [
        (
            each.change,
            each.kind,
            definition_name(each),
            _table_kind(each.history),
            Span(f"its next run rebuilds it: {each.rebuild}" if each.rebuild else "", "yellow"),
        )
        for each in changed
    ]
    return indented(table(rows))


def definition_name(change: Change) -> str:
    return f"{change.renamed_from} to {change.name}" if change.renamed_from else change.name


def _remarks(result: Applied) -> Iterator[Line]:
    for project in result.retired:
        yield line(f"The project {project} is gone, and is retired. Its tables stay.")
    for move in result.moved:
        text = (
            f"The data folder of {move.project} has moved from {move.old_folder} to "
            f"{move.new_folder}. Runs read its files and write its exports there. If that folder "
            "will not last, apply from one that does, or give the workers RERAIL_PROJECTS_DIR."
        )
        yield from paragraph(text, "yellow")
    for warning in result.warnings:
        yield from paragraph(warning, "yellow")


def _table_kind(history: bool | None) -> str:
    return {True: "history", False: "derived", None: ""}[history]


def plan(plan: Plan) -> list[Line]:
    has_actions = any(step.why for step in plan.steps)
    steps = [
        (step.stage, step.reason, step.write or "", _action(step) if has_actions else "")
        for step in plan.steps
    ]
    write = "write" if any(step.write for step in plan.steps) else ""
    excluded = [(each.stage, ", ".join(each.cut_off) or "nothing else") for each in plan.excluded]
    return sections(
        table(steps, header=("step", "why it is in", write, "action" if has_actions else "")),
        table(excluded, header=("excluded", "cuts off")) if excluded else [],
        *(paragraph(f"{it.stage}: {it.why}", "red") for it in plan.steps if it.action == "refuse"),
        [line(f"{count(len(steps), 'step')}, each after those that it needs.")],
        batches(plan.batches),
    )


def _action(step: PlannedStage) -> Cell:
    return Span("refuse", "red") if step.action == "refuse" else f"{step.action}: {step.why}"


def redo_preview(preview: RollbackPreview) -> list[Line]:
    return rollback_preview(preview, "The redo would bring back")


def rollback_preview(preview: RollbackPreview, lead: str = "The rollback would undo") -> list[Line]:
    steps = [
        (
            step_name(step),
            f"execution {step.execution}",
            effects(step.outputs, step.stage) if step.stage else "its undo hook",
            "recomputed" if step.recomputed else "",
        )
        for step in preview.steps
    ]
    title = Span(f"{lead} {count(len(steps), 'step')}, in this order:", "bold")
    return sections(
        [line(title), *indented(table(steps))] if steps and not preview.refusal else [],
        map(line, preview.schema_changes),
        *(paragraph(note) for note in preview.notes),
    )


def status(status: Status, *, is_embedded: bool) -> list[Line]:
    if not (status.stages or status.schedules or status.services.live):
        return [line("No stages have been applied. To start a project: rerail init")]
    targets = {execution.id: execution.target for execution in status.active}
    header = ("name", "kind", "table", "rows", "last run", "can undo", "note")
    return sections(
        table([_stage(stage, targets) for stage in status.stages], header=header, right={3}),
        _tracks(status.tracks),
        coverage(status.stages),
        _doubts(status.stages),
        locations(status.destinations),
        schedules(status.schedules),
        services(status.services, is_embedded=is_embedded),
        [line(Span("Under way", "bold")), *history(status.active)] if status.active else [],
        _held(status.held),
    )


def _tracks(tracks: Sequence[TrackStatus]) -> list[Line]:
    # Up to the next second, so that the time can be given to `--to` as it is shown.
    rows = [
        (it.name, moment(it.undoable_since + timedelta(seconds=1)), it.bounded_by or "")
        if it.undoable_since
        else (it.name, "its start", "")
        for it in tracks
    ]
    return [*table(rows, header=("track", "can roll back to", "bounded by"))] if rows else []


def _doubts(stages: Sequence[StageStatus]) -> list[Line]:
    texts = [f"Warning: {text}" for stage in stages for text in stage.warnings]
    texts += (
        f"Not known to hold until {it.name} runs: the check {label}"
        for it in stages
        for label in it.unchecked
    )
    return [spans for text in texts for spans in paragraph(text, "yellow")]


def _held(executions: Sequence[Execution]) -> list[Line]:
    if not executions:
        return []
    which = str(executions[0].id) if len(executions) == 1 else "ID"
    with_children = any(execution.children for execution in executions)
    title = Span("Held: readers do not see this work", "bold")
    return [line(title), *history(executions), line(), *ways_on(which, with_children=with_children)]


def _stage(stage: StageStatus, targets: dict[int, str | None]) -> tuple[Cell, ...]:
    last_run = f"{moment(stage.last_run_at)} (#{stage.last_execution})"
    undoable = count(stage.undoable_runs, "run") if stage.undoable_runs else ""
    if undoable and stage.undoable_since:
        undoable += f", to {stage.undoable_since.astimezone():%Y-%m-%d}"
    target = stage.reserved_by and targets.get(stage.reserved_by)
    holder = f"{stage.reserved_by} ({target})" if target else stage.reserved_by
    notes = (
        stage.branch and "the branch's own",
        stage.published_as and f"as {stage.published_as}",
        stage.lost and f"{stage.lost} by something else; run it to get it back",
        stage.stale and f"stale: {stage.stale}",
        stage.warnings and count(len(stage.warnings), "warning"),
        stage.unchecked and "unchecked",
        holder and f"being written by execution {holder}",
        stage.held_by and f"held by execution {stage.held_by}",
    )
    return (
        stage.name,
        stage.kind,
        _table_kind(stage.history),
        "" if stage.rows is None else "view" if stage.is_view else f"{stage.rows:,}",
        last_run if stage.last_execution else Span("never" if stage.rows is None else "", "dim"),
        undoable,
        Span("; ".join(note for note in notes if note), "yellow"),
    )
