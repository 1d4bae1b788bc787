"""The rows of its inputs that a step sees."""

from collections.abc import Iterable

from rerail.schemas.errors import StepError
from rerail.schemas.records import Dataset
from rerail.schemas.surveys import Survey


def built_inputs(survey: Survey, names: Iterable[str]) -> dict[str, Dataset]:
    found = {}
    for name in names:
        if (dataset := survey.input(name)) is None:
            raise StepError(f"Its input {name} has not been built. Run that first.")
        found[name] = dataset
    return found
