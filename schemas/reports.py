"""Answers to the commands that only look: plan, status and the preview of a rollback."""

from datetime import datetime
from typing import Literal

from rerail.schemas.base import Model
from rerail.schemas.confirmations import Preview, fingerprint
from rerail.schemas.decisions import Action
from rerail.schemas.executions import Execution, Output, Step
from rerail.schemas.requests import Request
from rerail.schemas.schedules import Schedule
from rerail.schemas.services import Services
from rerail.schemas.strategies import DataStrategy, Part


class PlannedStage(Model):
    stage: str
    after: tuple[str, ...]  # its inputs' writers that are in the plan
    reason: str
    write: str | None = None  # for a source under a data strategy
    action: Action | Literal["unknown"] = "unknown"
    why: str = ""  # the reason for that


class Exclusion(Model):
    stage: str
    cut_off: tuple[str, ...]  # what would be in the plan, but is reached only through it


class Batch(Model):
    start: str
    end: str


class Plan(Model):
    steps: tuple[PlannedStage, ...]  # in dependency order
    excluded: tuple[Exclusion, ...] = ()
    batches: tuple[Batch, ...] = ()  # of a backfill, each of which has these steps

    @property
    def basis(self) -> tuple[int, ...]:
        return fingerprint(
            [it.stage for it in self.steps], [(it.start, it.end) for it in self.batches]
        )


class Change(Model):
    name: str
    kind: str
    change: Literal["added", "changed", "renamed", "removed"]
    renamed_from: str | None = None
    history: bool | None = None  # of a table or an analysis
    rebuild: str | None = None  # why its next run will be a rebuild


class Move(Model):
    """A project that is applied from another folder, where its data files are from then on."""

    project: str
    old_folder: str
    new_folder: str


class Applied(Model):
    version: int | None  # None in a dry run before the first
    branch: str | None = None
    changed: bool  # False when this version was already applied
    projects: tuple[str, ...]
    retired: tuple[str, ...] = ()  # the projects that are gone
    moved: tuple[Move, ...] = ()
    changes: tuple[Change, ...] = ()
    warnings: tuple[str, ...] = ()


class PromotionPreview(Preview):
    changes: tuple[Change, ...] = ()
    stages: tuple[str, ...] = ()  # that are taken over or run, in dependency order


class PublishPreview(Preview):
    left: tuple[Step, ...] = ()  # that did not succeed


class ResumePreview(Preview):
    execution: Execution  # that goes on, which may be the automatic rollback of the one named
    skippable: tuple[Step, ...] = ()


class CancelPreview(Preview):
    undoes: tuple[int, ...] = ()  # the executions that would then be rolled back, with children


NextAction = Literal["cancel", "resume", "publish", "rollback", "redo", "retract"]


class Options(Model):
    """What applies to an execution now. A preview may still find something in the way."""

    actions: tuple[NextAction, ...]
    request: Request | None  # to ask again; None if it could not be read


class Verified(Model):
    """A table beside a fresh rebuild of it."""

    stage: str
    table: str
    rows: int  # in the rebuild
    missing: int  # rows that only the rebuild has
    extra: int  # rows that only the table has
    missing_rows: tuple[str, ...] = ()  # a few of each, as text
    extra_rows: tuple[str, ...] = ()
    columns: str | None = None  # how they differ, if they do

    @property
    def matches(self) -> bool:
        return not (self.missing or self.extra or self.columns)


class UndoStep(Model):
    step: int
    execution: int
    stage: str | None
    task: str | None = None
    outputs: tuple[Output, ...]  # the rows that the undo will insert, update and delete
    recomputed: bool = False  # its undo data has expired, so what stood before is computed again


class RollbackPreview(Preview):
    target: str | None
    steps: tuple[UndoStep, ...] = ()  # in the order in which they will be undone
    blockers: tuple[int, ...] = ()  # execution ids
    schema_changes: tuple[str, ...] = ()  # a sentence for each table or column that would go
    has_effect: bool = True  # False if it would only be recorded


class WindowRange(Model):
    """Windows that meet. A bound is None where a rebuild has loaded all that lies beyond."""

    start: str | None
    end: str | None


class StageStatus(Model):
    name: str
    kind: str
    branch: str | None = None  # whose own table this is
    history: bool | None = None  # None for an export
    rows: int | None = None  # None until it is built
    is_view: bool = False  # and so keeps no rows
    last_execution: int | None = None
    last_run_at: datetime | None = None
    stale: str | None = None  # why it no longer follows from its inputs
    published_as: str | None = None  # if that is not its name
    lost: Literal["replaced", "dropped"] | None = None  # its view, by something else than Rerail
    covered: tuple[WindowRange, ...] | None = None  # None unless it loads windows
    gaps: tuple[WindowRange, ...] = ()  # that ticks have left
    warnings: tuple[str, ...] = ()  # that still hold
    unchecked: tuple[str, ...] = ()  # its checks that are not known to hold
    undoable_runs: int = 0
    undoable_since: datetime | None = None
    reserved_by: int | None = None  # the execution whose turn it is to write it
    held_by: int | None = None  # the one that has ended with rows here that are not published


class TrackStatus(Model):
    name: str
    undoable_since: datetime | None = None  # the earliest time for `--to`; None if any will do
    bounded_by: str | None = None  # the table or export that cannot go further back


class RunLocation(Model):
    """Where one run of a track with a data strategy has its data."""

    execution: int
    track: str
    connection: str | None  # as it is written; None for Rerail's own server
    database: str | None  # None for the connection's own
    extracted: str  # schemas
    processed: str
    deletes_at: dict[str, datetime]  # by part
    deleted: tuple[str, ...]


class StrategyInfo(Model):
    name: str
    project: str  # that declares it
    definition: DataStrategy
    tracks: tuple[str, ...]
    is_used: bool
    version: str  # for an edit to say what it was made from; it changes with its tracks too

    @property
    def in_words(self) -> dict[str, str]:
        """What an overview shows, and so what a search covers."""
        it = self.definition
        return {
            "Database": it.extracted.database,
            "Connection": it.extracted.connection or "Rerail's own server",
            "Extracted mode": it.extracted_mode or "once",
            "Extracted schema": it.extracted.schema_name or "default",
            "Extracted deleted": it.deleted_when("extracted"),
            "Processed mode": it.processed_mode,
            "Processed schema": it.processed.schema_name or "default",
            "Processed deleted": it.deleted_when("processed"),
            "Database deleted": it.deleted_when("database"),
            "Project": self.project,
        }


class StrategyPreview(Preview):
    """Of an edit. Its `notes` say what would be deleted at once."""

    shortened: tuple[Part, ...] = ()  # the periods that would be, if it has ever been used
    runs: tuple[int, ...] = ()  # that would lose data at once
    files: tuple[str, ...] = ()  # the places of the tracks that would need its new name


TickOutcome = Literal["waiting", "started", "skipped", "missed", "paused"]


class Tick(Model):
    at: datetime
    outcome: TickOutcome
    execution: int | None


class ScheduleStatus(Model):
    name: str
    schedule: Schedule
    is_paused: bool
    next_tick: datetime | None
    last_success: datetime | None
    ticks: tuple[Tick, ...]  # the latest, newest first


class Status(Model):
    version: int | None
    stages: tuple[StageStatus, ...]
    tracks: tuple[TrackStatus, ...] = ()
    active: tuple[Execution, ...]  # queued or running, without their steps
    held: tuple[Execution, ...] = ()  # that can be resumed, published or discarded
    services: Services
    schedules: tuple[ScheduleStatus, ...]
    destinations: tuple[RunLocation, ...] = ()  # the latest runs of each such track
