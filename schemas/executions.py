"""Executions and their steps, as users see them."""

from collections.abc import Mapping
from datetime import datetime
from typing import Literal

from pydantic import ConfigDict, Field, JsonValue

from rerail.schemas.base import Model
from rerail.schemas.dbt_tests import DbtTestResult
from rerail.schemas.requests import RUNS
from rerail.schemas.tables import LoadedFile

ExecutionStatus = Literal["queued", "running", "succeeded", "failed", "cancelled", "rejected"]
StepStatus = Literal[
    "pending", "running", "succeeded", "failed", "skipped", "cancelled", "rolled_back"
]
Write = Literal[
    "overwrite",
    "append",
    "merge",
    "scd2",
    "replace",
    "once",
    "delete",
    "erase",
    "layout",
    "view",
    "discard",
    "export",
    "undo",
    "redo",
]


class RowCounts(Model):
    inserted: int = 0
    updated: int = 0
    deleted: int = 0

    def __add__(self, other: "RowCounts") -> "RowCounts":
        return RowCounts(**{name: count + getattr(other, name) for name, count in self})

    def __bool__(self) -> bool:
        return bool(self.inserted or self.updated or self.deleted)

    def reversed(self) -> "RowCounts":
        return RowCounts(inserted=self.deleted, updated=self.updated, deleted=self.inserted)


class Location(Model):
    model_config = ConfigDict(serialize_by_alias=True, validate_by_name=True)

    database: str
    schema_name: str = Field(alias="schema")
    table: str


class Output(Model):
    write: Write
    rows: RowCounts = RowCounts()
    location: Location | None = None  # None for a file, or for rows that were discarded
    file: str | None = None
    track: str | None = None  # whose destination the location is, if not the project's own schema


class Sample(Model):
    """A few rows that show a step's error, or one of its warnings."""

    warning: str | None = None  # None if they show the error
    rows: tuple[str, ...]


class StepResult(Model):
    """What a step did. Its commit record holds this, so that a retry can report it."""

    action: Literal["skip", "increment", "rebuild"] | None = None  # of a stage
    changed: bool = False  # its rows, columns or file
    recomputed: bool = False  # it has undone runs whose undo data had expired
    discarded: bool = False  # what it has undone was held, so readers never saw it
    outputs: tuple[Output, ...] = ()
    files: tuple[LoadedFile, ...] = ()
    notes: tuple[str, ...] = ()
    warnings: tuple[str, ...] = ()  # what is wrong, though the step has succeeded
    samples: tuple[Sample, ...] = Field((), exclude=True)  # only the step's own column stores them
    tests: tuple[DbtTestResult, ...] = ()  # of dbt, whether it made them or they still hold
    result: JsonValue = None  # what a Python task returned
    published: datetime | None = None  # if it made the commit that readers see


class Step(StepResult):
    id: int
    stage: str | None
    task: str | None = None
    status: StepStatus
    error: str | None = None
    samples: tuple[Sample, ...] = ()
    attempts: int = 0
    child: int | None = None  # the execution of the process that it runs
    started_at: datetime | None = None
    finished_at: datetime | None = None

    def rows_behind(self, warning: str | None = None) -> list[str]:
        """The sample rows of that warning, or of its error."""
        return [row for it in self.samples if it.warning == warning for row in it.rows]

    def own_error(self, tree: Mapping[int, "Execution"]) -> str | None:
        """None if it only passes on that of a step of its child."""
        below = tree[self.child].steps if self.child and self.child in tree else ()
        return None if any(step.status == "failed" for step in below) else self.error


class Execution(Model):
    id: int
    action: str
    target: str | None
    branch: str | None = None  # that it works in
    status: ExecutionStatus
    error: str | None = None
    # Why it was rejected: a request that makes no sense, or a rollback that cannot be done.
    rejection: Literal["invalid", "refused"] | None = None
    undone: Literal["none", "partial", "all"] = "none"
    published: datetime | None = None  # when readers came to see its work, or the last of it
    held: bool = False  # it has ended with work that can still be resumed, published or discarded
    taken_over_by: int | None = None  # the execution that has since dealt with its held work
    waiting_for: tuple[int, ...] = ()  # the execution whose turn comes before its own
    waiting: str | None = None  # what it waits for, in words
    parent: int | None = None
    children: tuple[int, ...] = ()
    compensation: int | None = None  # the rollback that it started when it failed
    compensates: int | None = None  # for such a rollback, the execution that failed
    undoes: tuple[int, ...] = ()  # of a rollback or a redo, the executions whose runs it reverses
    expired: tuple[str, ...] = ()  # the parts of its destination that have been deleted since
    notes: tuple[str, ...] = ()
    params: dict[str, str] = Field(default_factory=dict)
    track: str | None = None  # these three as the request gave them
    exclude: tuple[str, ...] = ()
    upstream: bool = False
    requester: str | None = None
    idempotency_key: str | None = None
    reason: str | None = None
    version: int | None = None
    created_at: datetime
    started_at: datetime | None = None
    finished_at: datetime | None = None
    idle_seconds: float = 0  # between its failures and their resumes
    steps: tuple[Step, ...] = ()

    @property
    def has_ended(self) -> bool:
        return self.status not in ("queued", "running")

    @property
    def runs_stages(self) -> bool:
        return self.action in RUNS

    @property
    def can_be_redone(self) -> bool:
        """Of a rollback."""
        return any(step.outputs and not step.discarded for step in self.steps)

    @property
    def expiry(self) -> str | None:
        """A sentence, if its data strategy has deleted some of its data."""
        if not self.expired:
            return None
        what = "database" if "database" in self.expired else f"{' and '.join(self.expired)} data"
        return f"Its {what} has expired and been deleted."

    @property
    def exit_status(self) -> int:
        if self.rejection:
            return 3 if self.rejection == "refused" else 2
        return int(self.status in ("failed", "cancelled"))
