"""`load: window`: the rows from the parameter `start` up to, not including, `end`."""

from collections.abc import Sequence
from dataclasses import dataclass

from rerail.postgres import literal, quote
from rerail.schemas.errors import StepError
from rerail.schemas.schedules import TICK_PARAMS
from rerail.schemas.tables import Column
from rerail.storage.columns import require
from rerail.storage.rows import all_rows
from rerail.workers.incremental.extent import Extent, Increment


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


def extent(increment: Increment) -> Extent:
    selects, choices = {}, set()
    for it in increment.inputs:
        wanted, columns = increment.stage.inputs[it.name].column or "", it.dataset.layout.columns
        require("column", [wanted], columns)
        (column,) = (column for column in columns if column.name == wanted)
        selects[it.name] = all_rows(it.dataset, _within(column))
        choices.add(wanted)
    return Extent(selects, Window(choices))


def _within(column: Column) -> str:
    start, end = (f"param({literal(name)})::{column.type}" for name in TICK_PARAMS)
    value = f"heap.{quote(column.name)}"
    return f"({value} >= {start} and {value} < {end})"
