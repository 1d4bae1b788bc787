"""An analysis's inputs and outputs, as the runner handles them."""

from collections.abc import Iterator, Mapping
from pathlib import Path

import pyarrow as pa

from rerail.schemas.errors import StepError
from rerail.workers.arrow.from_postgres import read_rows
from rerail.workers.arrow.to_postgres import stage_rows
from rerail.workers.hooks.protocol import Tables


class Inputs(Mapping[str, pa.RecordBatchReader]):
    """Each look-up gives a new reader, from the first row."""

    def __init__(self, tables: Tables) -> None:
        self._project = tables["project"]
        self._paths = tables["inputs"]

    def __getitem__(self, name: str) -> pa.RecordBatchReader:
        if path := self._paths.get(_full(name, self._project)):
            return read_rows(Path(path))
        raise KeyError(f"{name} is not among its inputs: {', '.join(self) or 'it has none'}")

    def __iter__(self) -> Iterator[str]:
        return (name.removeprefix(f"{self._project}.") for name in self._paths)

    def __len__(self) -> int:
        return len(self._paths)


def stage_outputs(returned: object, tables: Tables) -> None:
    project, folders = tables["project"], tables["outputs"]
    if not isinstance(returned, Mapping):
        raise StepError(
            f"An analysis returns a dict of rows by store, not {type(returned).__name__}. "
            "For no rows, return {}."
        )
    given = {}
    for name, data in returned.items():
        if (store := _full(name, project)) not in folders:
            raise StepError(f"It returned {name}, but its `outputs` are {', '.join(folders)}.")
        if store in given:
            raise StepError(f"It returned {store} twice.")
        given[store] = data
    # In the hook's order, as one generator may depend on another having run.
    for store in dict.fromkeys([*given, *folders]):
        try:
            stage_rows(given.get(store, ()), Path(folders[store]))
        except StepError as error:
            raise StepError(f"Output {store}: {error}").with_traceback(
                error.__traceback__
            ) from None


def _full(name: object, project: str) -> str:
    return str(name) if "." in str(name) else f"{project}.{name}"
