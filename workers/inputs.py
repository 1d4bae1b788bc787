"""The rows of its inputs that a step sees."""

from collections.abc import Iterable

from rerail.postgres import column_list
from rerail.schemas.errors import StepError
from rerail.schemas.records import Dataset
from rerail.schemas.surveys import Survey
from rerail.storage.naming import heap_name


def built_inputs(survey: Survey, names: Iterable[str]) -> dict[str, Dataset]:
    found = {}
    for name in names:
        if (dataset := survey.input(name)) is None:
            raise StepError(f"Its input {name} has not been built. Run that first.")
        found[name] = dataset
    return found


def all_rows(dataset: Dataset) -> str:
    """A SELECT. It reads the heap, which plans better than a view over several."""
    return f"select {column_list(dataset.layout.names)} from {heap_name(dataset.heap or 0)}"
