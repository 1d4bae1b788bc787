"""The installation at a glance: its graph, and one stage of it."""

from datetime import datetime

from rerail.schemas.base import Model
from rerail.schemas.definitions import Track
from rerail.schemas.executions import ExecutionStatus, StepStatus
from rerail.schemas.processes import Process
from rerail.schemas.reports import Rows, StageStatus


class Node(Model):
    """A stage or a store."""

    name: str
    project: str
    kind: str
    inputs: tuple[str, ...]  # of a store, the analyses that write it
    history: bool | None  # None for an export
    rows: int | None  # None until it is built
    stale: str | None  # why it no longer follows from its inputs
    last_status: StepStatus | None
    last_run_at: datetime | None
    reserved_by: int | None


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


class StageDetail(Model):
    status: StageStatus
    definition: str  # YAML, with defaults and full names filled in
    sql: str | None
    columns: tuple[Column, ...]
    inputs: tuple[str, ...]
    readers: tuple[str, ...]
    sample: Rows  # empty if it has no table
