"""Which rows of its inputs a run sees for one table, and which rows of the table it replaces."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from rerail.postgres import Session
from rerail.schemas.decisions import Change
from rerail.schemas.records import Dataset
from rerail.schemas.stages import Stage
from rerail.schemas.surveys import Read, Survey
from rerail.storage.rows import all_rows
from rerail.workers.writes.writing import Slice


@dataclass
class Extent:
    selects: dict[str, str] = field(default_factory=dict)  # of the inputs that it sees in part
    slice: Slice | None = None  # None if it replaces all of its rows, or none
    is_empty: bool = False  # it sees no row
    params: dict[str, str] = field(default_factory=dict)  # laid over the run's, for one of `parts`
    parts: Sequence["Extent"] = ()  # that make it up, if each has to be computed on its own

    @property
    def rows_seen(self) -> object:
        """The same for the outputs of a hook that one call can serve."""
        return tuple((*it.selects.items(), *it.params.items()) for it in self.parts or [self])

    def is_one_part(self, params: dict[str, str]) -> bool:
        """Whether it can be computed in one go, with these parameters of the run."""
        return not self.parts[1:] and all(params | it.params == params for it in self.parts)

    def rows_of(self, name: str, dataset: Dataset) -> str:
        return self.selects.get(name) or all_rows(dataset)


@dataclass(frozen=True)
class PartialInput:
    """An input that is not loaded as `all`, and how far a table has come in it."""

    name: str
    dataset: Dataset
    read: Read | None  # None if it has never been read

    @property
    def change(self) -> Change:
        if self.read is None:
            return Change.UNREAD
        return self.read.change

    @property
    def position(self) -> int:
        """The rows with a later tag are new."""
        return self.read.position if self.read else 0


@dataclass(frozen=True)
class Increment:
    """What the extent of one table's increment is worked out from."""

    session: Session
    survey: Survey
    stage: Stage
    table: str

    @property
    def inputs(self) -> list[PartialInput]:
        return [
            PartialInput(name, dataset, self.survey.read_of(self.stage.name, self.table, name))
            for name, it in self.stage.inputs.items()
            if it.load != "all" and (dataset := self.survey.input(name))
        ]
