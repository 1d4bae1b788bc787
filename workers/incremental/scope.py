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
    is_rebuild: bool = False
    why_rebuild: str | None = None  # if that was not asked for
    # Why it replaces all of its rows. To its readers that is no rebuild.
    recompute: str | None = None
    rereads: bool = False  # its input may give rows that it has had before

    @property
    def notes(self) -> list[str]:
        reasons = {"Rebuilt": self.why_rebuild, "Recomputed in full": self.recompute}
        notes = [f"{what}, since {why}." for what, why in reasons.items() if why]
        again = "It read an input from the start again, and appends no row that it has already."
        return [*notes, again] if self.rereads else notes

    def rows_of(self, dataset: Dataset) -> str:
        return self.selects.get(dataset.name) or all_rows(dataset)
