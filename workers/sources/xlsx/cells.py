"""What a cell says, and its type."""

from decimal import Decimal
from typing import NamedTuple

from python_calamine import CellError

from rerail.workers.arrow.spelling import EXACT_IN_A_FLOAT, spell_value
from rerail.workers.sources.batches import WRITTEN

CODE = "code"  # a whole number, as a format that pads it with zeros shows it
ERROR = "error"
UNSAVED = "unsaved formula"
NEGATIVE_DATE = "negative date"
FAULTS = {
    UNSAVED: "a formula has no saved result. Open the file in a spreadsheet and save it.",
    NEGATIVE_DATE: "a date before 1900 or a time below zero cannot be read. Write it as text.",
}


class Row(NamedTuple):
    number: int  # as the spreadsheet shows it
    cells: list[tuple[str | None, str | None]]  # the type and the text of each
    values: tuple[object, ...]  # as stored; the garbage collector soon stops visiting a tuple

    @property
    def is_blank(self) -> bool:
        return not any(text and not text.isspace() for _, text in self.cells)

    @property
    def texts(self) -> list[str]:
        return [(text or "").strip() for _, text in self.cells]

    def with_all_digits(self, index: int) -> tuple[str | None, str | None]:
        """For a cell that holds a number."""
        return spell_value(self.values[index])


def spell_cell(value: object) -> tuple[str | None, str | None]:
    match value:
        case str():
            return WRITTEN, value
        case float() if value.is_integer() and abs(value) <= EXACT_IN_A_FLOAT:
            return "bigint", str(int(value))
        case float():  # a spreadsheet works to 15 digits, and the rest is noise
            text = f"{value:.15g}"
            return "numeric", f"{Decimal(text):f}" if "e" in text else text
        case CellError():
            return ERROR, value.value
    return spell_value(value)
