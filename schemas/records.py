"""The records kept beside the data: what exists, and which run wrote what."""

from collections.abc import Mapping
from datetime import datetime
from functools import reduce
from operator import or_
from typing import Literal, NamedTuple

from pydantic import ConfigDict, Field, JsonValue

from rerail.schemas.base import Model
from rerail.schemas.contracts import Contract
from rerail.schemas.destinations import Expiry
from rerail.schemas.executions import Location, Output, RowCounts, StepResult, Write
from rerail.schemas.tables import Layout, ViewInput

DatasetKind = Literal["table", "virtual", "file"]


class DatasetKey(NamedTuple):
    definition_id: str
    kind: DatasetKind = "table"
    scope: str = ""  # tells apart the destinations of a table, and the executions of a virtual one


def input_key(it: ViewInput) -> DatasetKey:
    return DatasetKey(it.definition_id, "table", it.scope)


class Writer(NamedTuple):
    """A stage in one place. Each destination has its own runs."""

    stage_id: str
    scope: str = ""


class Positions(Model):
    """How far tables had come when they were read, by their ids."""

    tables: dict[int, int] = Field(default_factory=dict)
    originals: dict[int, int] = Field(default_factory=dict)  # of copies, in Rerail's own database

    def __or__(self, other: "Positions") -> "Positions":
        """Of two positions in one table the later, which a rollback is the first to reach."""
        return Positions(
            tables=dict(sorted([*self.tables.items(), *other.tables.items()])),
            originals=dict(sorted([*self.originals.items(), *other.originals.items()])),
        )


class Dataset(Model):
    """Something that stages write: a table, a virtual table or an export's files."""

    model_config = ConfigDict(extra="ignore")

    id: int
    definition_id: str
    kind: DatasetKind
    scope: str = ""
    branch: str | None = None  # that it belongs to
    forked_from: int | None = None  # production's table, if it began as a copy of that
    forked_at: int = 0  # a position there
    name: str  # as of its last run, or the last apply
    view: str = ""  # what a table is published as: schema.table
    position: int = 0  # the serial of its last change, be that a load or an undo
    built: bool = False  # some load of it stands
    has_view: bool = False
    heap: int | None = None  # the physical table that holds its rows
    layout: Layout = Layout()
    rows: int = 0
    made_from: Positions | None = None  # of a virtual table, whose readers inherit them
    original: tuple[int, int] | None = None  # of a copy: the id and position in Rerail's database
    grants: tuple[str, ...] = ()  # the roles that its definition lets read it
    comments: dict[str, str] = Field(default_factory=dict)  # see `TableSettings.comments`
    expiry: Expiry | None = None
    keep_runs: int = 0
    keep_for: float = 0
    keep_size: int | None = None
    pruned_to: int = 0  # loads up to this one can no longer be undone
    undos_pruned_to: int = 0  # undos up to this one have lost the rows that they took out
    standing_bytes: int = 0  # of undo data, that its standing loads have ever written

    changeset: str | None = None  # whose work in it is not yet published
    published_position: int = 0
    published_heap: int | None = None  # None while nobody may read its view
    view_is_behind: bool = False  # the commit that publishes it has to replace its view
    granted: tuple[str, ...] = ()  # `grants`, as far as they are published
    commented: dict[str, str] = Field(default_factory=dict)  # likewise `comments`

    # Set when `position`, `built`, `heap`, `layout` and `rows` are not those of its last load.
    is_past: bool = False
    reads_archive: bool = False  # some of its rows of that time have been archived
    # Of a view: its inputs, as its reader sees them. See `over`.
    behind: tuple["Dataset", ...] = Field(default=(), exclude=True)

    @property
    def view_inputs(self) -> list[DatasetKey]:
        view = self.layout.view
        return [*dict.fromkeys(map(input_key, view.inputs.values()))] if view else []

    def over(
        self, tables: Mapping[DatasetKey, "Dataset"], above: tuple[int, ...] = ()
    ) -> "Dataset":
        """Ready to be read. A view finds its inputs among `tables`."""
        if self.layout.view is None or self.id in above:
            return self
        found = filter(None, map(tables.get, self.view_inputs))
        behind = tuple(it.over(tables, (*above, self.id)) for it in found)
        return self.model_copy(update={"behind": behind})

    @property
    def as_stored(self) -> "Dataset":
        """With the rows that it keeps, so a view with none."""
        return self.model_copy(update={"layout": self.layout.model_copy(update={"view": None})})

    @property
    def is_volatile(self) -> bool:
        """Whether it is a view whose rows can change while no table does."""
        view = self.layout.view
        return view is not None and (view.is_volatile or any(it.is_volatile for it in self.behind))

    @property
    def is_outdated(self) -> bool:
        """Whether it is a view over a column that has since gone, or has another type."""
        types = {it.key: {*it.layout.types} for it in self.behind}
        inputs = self.layout.view.inputs.values() if self.layout.view else ()
        return any(it.is_outdated for it in self.behind) or any(
            (column.name, column.type) not in types[key]
            for it in inputs
            if (key := input_key(it)) in types
            for column in it.columns
        )

    @property
    def is_readable(self) -> bool:
        """Whether all its rows at this position are still kept."""
        is_kept = self.position >= max(self.pruned_to, self.undos_pruned_to)
        return is_kept or not self.is_past or self.position == self.published_position

    @property
    def key(self) -> DatasetKey:
        return DatasetKey(self.definition_id, self.kind, self.scope)

    def location(self, database: str) -> Location:
        schema, table = self.view.split(".")
        return Location(database=database, schema_name=schema, table=table)

    @property
    def positions(self) -> Positions:
        """What a run has read when it reads this."""
        if self.original:
            return Positions(originals=dict([self.original]))
        own = self.made_from or Positions(tables={self.id: self.position})
        return reduce(or_, (it.positions for it in self.behind), own)


class RetiredHeap(Model):
    """A physical table that a load has replaced, as it then was."""

    id: int
    layout: Layout
    rows: int


class ExportedFile(Model):
    project_id: str = ""
    path: str  # as the definition gives it, with parameters filled in
    sha256: str
    earlier_sha256: str | None  # of the file that it replaced
    staged_as: str  # its name, in the same folder, until it is put in place


class Load(Model):
    """One run's write to one dataset. Its id is a serial, and tags the rows that it put in."""

    model_config = ConfigDict(extra="ignore")

    id: int
    dataset_id: int
    write: Write
    contract: Contract | None = None  # None for a deletion or an undo, which no stage makes
    rebuild: bool = False  # it owes nothing to its writer's earlier loads
    is_whole: bool = False  # it left no earlier row, whoever had written that
    swept: tuple[str, ...] = ()  # the former writers whose rows it removed
    restates: int | None = None  # the oldest load whose rows it may have written again
    counts: RowCounts = RowCounts()
    changed: bool  # False when only the run's position moved
    layout_before: Layout | None = None  # if it changed the layout
    undo: int | None = None  # the heap whose undo tables have the rows that it took out
    undo_bytes: int = 0
    heap_before: int | None = None  # if it changed the heap
    undoes: int | None = None  # a load, if this is its undo or its redo
    undo_serial: int | None = None  # while it is undone
    file: ExportedFile | None = None
    taken_from: int | None = None  # the position of the branch's table whose rows it took over


class Run(Model):
    """A step's commit record. A run that failed has no result, and changed nothing."""

    model_config = ConfigDict(extra="ignore")

    step_id: int
    execution_id: int
    stage_id: str | None = None
    scope: str = ""
    task: str | None = None  # of a hook or a notification
    serial: int
    ended_at: datetime
    changed: bool  # data or position
    changeset: str | None = None
    is_adopted: bool = False  # by `reconcile` or by a fork: the ledger has no step for it
    is_held: bool = False  # its loads are not published
    is_discarded: bool = False  # it was undone before they were
    undone_by: int | None = None  # a step
    state: dict[str, JsonValue] = Field(default_factory=dict)
    result: StepResult | None = None
    loads: tuple[Load, ...] = ()
    reads: dict[int, int] = Field(default_factory=dict)  # dataset id -> its position

    @property
    def has_file(self) -> bool:
        return any(load.file for load in self.loads)

    @property
    def is_history(self) -> bool:
        return any(load.contract and load.contract.history and not load.file for load in self.loads)

    @property
    def loads_a_window(self) -> bool:
        return any(load.contract and load.contract.window for load in self.loads)

    @property
    def undoing(self) -> tuple[Output, ...]:
        """What undoing it does to each output."""
        outputs = self.result.outputs if self.result and self.changed else ()
        return tuple(
            output.model_copy(update={"write": "undo", "rows": output.rows.reversed()})
            for output in outputs
        )

    @property
    def redoing(self) -> tuple[Output, ...]:
        return tuple(
            output.model_copy(update={"write": "redo", "rows": output.rows.reversed()})
            for output in self.undoing
        )
