"""The records kept beside the data: what exists, and which run wrote what."""

from collections.abc import Mapping
from datetime import datetime
from typing import Literal, NamedTuple

from pydantic import ConfigDict, Field, JsonValue

from rerail.schemas.base import Model
from rerail.schemas.destinations import Expiry
from rerail.schemas.executions import Output, RowCounts, StepResult, Write
from rerail.schemas.tables import Layout

DatasetKind = Literal["table", "virtual", "file"]


class DatasetKey(NamedTuple):
    name: str
    kind: DatasetKind = "table"
    scope: str = ""  # in a destination, its view; of a virtual table, its execution and task


def abroad(dataset_id: int) -> int:
    """What the records of another database call a dataset of Rerail's own, and the way back."""
    return -dataset_id


def originals(reads: Mapping[int, int]) -> dict[int, int]:
    """The positions that were read through copies, by the datasets' ids in Rerail's database."""
    return {abroad(id_): position for id_, position in reads.items() if id_ < 0}


class Spoiled(NamedTuple):
    """The positions at which a dataset held rows that were rolled back, or rows made from such."""

    dataset_id: int
    first: int
    until: int | None  # None while it still does
    origin: str  # the dataset that was rolled back


class Dataset(Model):
    """Something that stages write: a table, a virtual table or an export's files."""

    model_config = ConfigDict(extra="ignore")

    id: int
    name: str
    kind: DatasetKind
    scope: str = ""
    position: int = 0  # the tick of its last change, be that a load or an undo
    built: bool = False  # some load of it stands
    published: bool = False  # its view exists
    heap: int | None = None  # the physical table that holds its rows
    layout: Layout = Layout()
    rows: int = 0
    undo: int | None = None  # the table that takes removed rows of this layout
    # Of a virtual table or a copy: the positions that it read, which its readers inherit.
    made_from: dict[int, int] = Field(default_factory=dict)
    grants: tuple[str, ...] = ()  # the roles that its definition has let read it
    expiry: Expiry | None = None
    keep_runs: int = 0
    keep_for: float = 0
    keep_size: int | None = None
    pruned_to: int = 0  # loads up to this one can no longer be undone

    @property
    def view(self) -> str:
        """What a table is published as."""
        return (self.kind == "table" and self.scope) or self.name


class RetiredHeap(Model):
    """A physical table that was replaced, kept for undo or for older snapshots."""

    id: int
    layout: Layout
    rows: int
    in_view: bool


class ExportedFile(Model):
    path: str  # as the definition gives it, with parameters filled in
    sha256: str
    earlier_sha256: str | None  # of the file that it replaced
    staged_as: str  # its name, in the same folder, until it is put in place


class Load(Model):
    """One run's write to one dataset. Its id is a tick, and tags the rows that it put in."""

    model_config = ConfigDict(extra="ignore")

    id: int
    dataset_id: int
    write: Write
    rebuild: bool = False
    is_whole: bool = False  # it left no earlier row, whoever had written that
    counts: RowCounts = RowCounts()
    changed: bool  # False when only the run's position moved
    layout_before: Layout | None = None  # if it changed the layout
    undo: int | None = None  # where the rows that it took out are
    undo_bytes: int = 0
    file: ExportedFile | None = None


class Run(Model):
    """A step's commit record. A run that failed has no result, and changed nothing."""

    model_config = ConfigDict(extra="ignore")

    step_id: int
    execution_id: int
    stage: str | None = None  # in a destination, followed by " as " and its name there
    task: str | None = None  # of a hook or a notification
    tick: int
    ended_at: datetime
    changed: bool  # data or position
    fingerprint: str | None = None
    state: dict[str, JsonValue] = Field(default_factory=dict)
    result: StepResult | None = None
    tainted_by: str | None = None  # a dataset whose rolled-back rows it read, at any remove
    loads: tuple[Load, ...] = ()
    reads: dict[int, int] = Field(default_factory=dict)  # dataset id -> its position

    @property
    def undoing(self) -> tuple[Output, ...]:
        """What undoing it does to each output."""
        outputs = self.result.outputs if self.result and self.changed else ()
        return tuple(
            output.model_copy(update={"write": "undo", "rows": output.rows.reversed()})
            for output in outputs
        )
