"""How far a stage has read each of its inputs."""

from rerail.ledger.datasets import Since
from rerail.schemas.history import Dataset
from rerail.workers.incremental.memory import Memory
from rerail.workers.transaction import Transaction


class Progress:
    def __init__(self, within: Transaction, memory: Memory) -> None:
        self.memory = memory
        self.attempt = within.attempt
        self.session = within.session
        self.stage = within.attempt.stage
        self.previous = within.opened.previous
        self.inputs = within.inputs
        self.outputs = {name: dataset for name, (dataset, _) in within.opened.outputs.items()}
        self.since: dict[str, Since] = {}  # what has happened to those that have moved

    def position(self, name: str) -> int:
        """0 for one that it has never read, as a virtual one always is."""
        return self.previous.reads.get(self.inputs[name].id, 0) if self.previous else 0

    @property
    def moved(self) -> dict[str, Dataset]:
        return {n: it for n, it in self.inputs.items() if it.position > self.position(n)}

    def loaded_as(self, load: str) -> dict[str, Dataset]:
        return {n: it for n, it in self.inputs.items() if self.stage.inputs[n].load == load}

    def may_repeat_rows(self, name: str) -> bool:
        """It has expired and been loaded again, or is another table than was last read."""
        if (since := self.since.get(name)) is None:
            return False
        is_another = not self.position(name)
        return since.has_expired or (is_another and not self.attempt.catalog.is_overwritten(name))

    def is_rebuilt(self, name: str) -> bool:
        """To a reader of new rows, so is a table that was overwritten though it is kept up."""
        if (since := self.since.get(name)) is None:
            return False
        takes_new = self.stage.inputs[name].load == "new"
        is_usual = self.attempt.catalog.is_overwritten(name) or name in self.memory.overwritten
        return since.is_rebuilt or (since.is_overwritten and takes_new and not is_usual)
