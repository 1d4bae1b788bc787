"""The installation at a glance: its graph, and one stage of it."""

from datetime import datetime
from typing import Literal

from rerail.schemas.base import Model
from rerail.schemas.definitions import Track
from rerail.schemas.executions import ExecutionStatus, RowCounts, StepStatus
from rerail.schemas.processes import Process
from rerail.schemas.reports import StageStatus
from rerail.schemas.rows import Rows

# In a project's own schema. Of several that apply, the first.
State = Literal["running", "failed", "held", "warned", "stale", "fresh", "not built"]


class LastFailure(Model):
    """Of the last step that has run a stage, or one of a store's analyses."""

    stage: str
    execution: int
    root: int  # the execution that can be resumed
    at: datetime
    error: str


class BareNode(Model):
    """A stage or a store."""

    name: str
    kind: str
    inputs: tuple[str, ...]  # of a store, the analyses that write it


class Node(BareNode):
    """With how it stands."""

    project: str
    state: State
    description: str | None
    is_virtual: bool
    history: bool | None  # None for an export
    rows: int | None  # None until it is built
    stale: str | None  # why it no longer follows from its inputs
    warnings: tuple[str, ...]
    failure: LastFailure | None
    last_status: StepStatus | None  # these three of the last step that has run it
    last_execution: int | None
    last_run_at: datetime | None
    reserved_by: int | None
    held_by: int | None


class _Runnable(Model):
    name: str
    is_editable: bool = False  # it was made in the console
    last_execution: int | None = None
    last_status: ExecutionStatus | None = None


class TrackInfo(_Runnable):
    definition: Track
    version: str  # for an edit to say what it was made from
    broken: str | None = None  # what it names that is gone


class ProcessInfo(_Runnable):
    definition: Process


class Pipeline(Model):
    nodes: tuple[Node, ...]
    tracks: tuple[TrackInfo, ...]
    processes: tuple[ProcessInfo, ...]


class Column(Model):
    name: str
    type: str


class CheckInfo(Model):
    label: str
    sql: str | None
    severity: Literal["warn", "error"]
    state: Literal["passed", "warned", "unchecked"]  # of the rows that readers see
    problem: str | None


class StageRun(Model):
    """A step that has run it in its project's own schema."""

    execution: int
    status: StepStatus
    at: datetime
    seconds: float
    rows: RowCounts


class Commit(Model):
    """One that has changed what readers see of a table."""

    id: int
    execution: int
    at: datetime
    rows: int | None  # that it left there; None if it left no table


class TableRows(Model):
    """Some rows of a table, as it is or as a commit left it."""

    table: str
    commit: Commit | None  # None for the present
    key: tuple[str, ...]  # what the versions of one row share; empty if nothing is known to
    rows: Rows
    has_more: bool


class StageDetail(Model):
    node: Node
    status: StageStatus
    key: tuple[str, ...]
    checks: tuple[CheckInfo, ...]
    runs: tuple[StageRun, ...]  # the latest, oldest first
    rejects: TableRows | None  # of a source with `bad_rows`, once it has loaded
    rejected: int  # how many there are
    definition: str  # YAML, with defaults and full names filled in
    sql: str | None
    columns: tuple[Column, ...]
    inputs: tuple[str, ...]
    readers: tuple[str, ...]
    sample: Rows  # empty if it has no table
