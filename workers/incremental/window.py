"""`load: window`: the rows from the parameter `start` up to, not including, `end`."""

from collections.abc import Sequence
from dataclasses import dataclass

from rerail.postgres import literal, quote
from rerail.schemas.errors import StepError
from rerail.schemas.schedules import TICK_PARAMS
from rerail.schemas.tables import Column
from rerail.workers.incremental.progress import Progress
from rerail.workers.incremental.scope import Scope
from rerail.workers.inputs import all_rows
from rerail.workers.tables.columns import require


@dataclass(frozen=True)
class Window:
    choices: set[str]  # each input's `column`
    outside = (
        "is outside the window, so the next run would not replace it. Choose windows that hold "
        "whole groups, or filter the result by param('start') and param('end')."
    )

    def conditions(self, columns: Sequence[Column]) -> list[str]:
        found = [column for column in columns if column.name in self.choices]
        if not found:
            raise StepError(
                f"The result must have the window's column, {' or '.join(sorted(self.choices))}, "
                "so that it is clear which rows to replace."
            )
        return [_within(found[0])]


def scope(progress: Progress) -> Scope:
    if missing := [name for name in TICK_PARAMS if name not in progress.attempt.claim.params]:
        flags = " ".join(f"--param {name}=VALUE" for name in missing)
        raise StepError(
            f"It loads a window, so it needs {flags}. To start it afresh instead: "
            f"rerail rebuild {progress.attempt.as_typed(progress.stage.name)}"
        )
    selects, choices = {}, set()
    for name, dataset in progress.loaded_as("window").items():
        wanted = progress.stage.inputs[name].column or ""
        require("column", [wanted], dataset.layout.columns)
        (column,) = (column for column in dataset.layout.columns if column.name == wanted)
        selects[name] = f"{all_rows(dataset)} heap where {_within(column)}"
        choices.add(wanted)
    return Scope(selects, dict.fromkeys(progress.stage.outputs, Window(choices)))


def _within(column: Column) -> str:
    start, end = (f"param({literal(name)})::{column.type}" for name in TICK_PARAMS)
    value = f"heap.{quote(column.name)}"
    return f"({value} >= {start} and {value} < {end})"
