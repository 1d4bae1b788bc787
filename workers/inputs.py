"""The rows of its inputs that a step sees."""

from collections.abc import Iterable, Mapping

from rerail.postgres import column_list
from rerail.schemas.errors import StepError
from rerail.schemas.history import Dataset
from rerail.workers.tables.naming import heap_name


def require_built(names: Iterable[str], found: Mapping[str, Dataset]) -> None:
    for name in names:
        if name not in found:
            raise StepError(f"Its input {name} has not been built. Run that first.")


def all_rows(dataset: Dataset) -> str:
    """A SELECT. It reads the heap, which plans better than a view over several."""
    return f"select {column_list(dataset.layout.names)} from {heap_name(dataset.heap or 0)}"
