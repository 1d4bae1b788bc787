"""How much of its work a run has to do."""

from dataclasses import dataclass, field

from rerail.schemas.history import Dataset
from rerail.workers.inputs import all_rows
from rerail.workers.tables.writing import Slice


@dataclass
class Scope:
    selects: dict[str, str] = field(default_factory=dict)  # of the inputs that it sees in part
    slices: dict[str, Slice] = field(default_factory=dict)  # of the outputs, if not all is replaced
    is_idle: bool = False  # nothing is new
    rebuild: str | None = None  # why it starts afresh, though that was not asked for

    def rows_of(self, dataset: Dataset) -> str:
        return self.selects.get(dataset.name) or all_rows(dataset)
