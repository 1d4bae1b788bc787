"""Where in a file something is, for the errors that point at it."""

import json
from collections.abc import Callable
from dataclasses import dataclass, field, replace

from rerail.schemas.errors import StepError

HIDDEN = "[hidden by `exclude_columns`]"
_SHOWN_CHARACTERS = 60


@dataclass(frozen=True)
class Place:
    file: str
    line: int
    unit: str = "line"
    text: str | None = field(default=None, compare=False, repr=False)  # of its row, as written
    hides_text: bool = field(default=False, compare=False, repr=False)

    def __str__(self) -> str:
        return f"{self.file}, {self.unit} {self.line}"

    def at(self, line: int) -> "Place":
        return Place(self.file, line, self.unit, hides_text=self.hides_text)

    def holding(self, text: bytes) -> "Place":
        return replace(self, text=text.decode(errors="replace").rstrip("\r\n"))

    def below(self, lines: int) -> "Place":
        return self.at(self.line + lines)

    def quote(self, text: str | bytes) -> str:
        """Of a line that is not read as a row, in which an excluded value may be anywhere."""
        if self.hides_text:
            return HIDDEN
        if isinstance(text, bytes):  # which may be cut inside a character
            text = text[: 5 * _SHOWN_CHARACTERS].decode(errors="ignore").rstrip()
        return shown(text)

    def error(self, problem: str, *, column: str | None = None) -> StepError:
        within = f", column {column}" if column else ""
        return StepError(f"{self}{within}: {problem}")


@dataclass(frozen=True)
class Cell:
    place: Place
    column: str
    value: str

    def error(self, problem: str) -> StepError:
        """`problem` goes on from the value, as in "is not a date"."""
        return self.place.error(f"{shown(self.value)} {problem}", column=self.column)


SetAside = Callable[[Place, str], None]  # takes a line that is no row, and the reason
Witness = Callable[[], Cell]  # finding a line is slow, and most witnesses are never called


def shown(value: str) -> str:
    """A value in quotes, on one short line."""
    return json.dumps(shortened(value, _SHOWN_CHARACTERS), ensure_ascii=False)


def shortened(text: str, length: int) -> str:
    return text if len(text) <= length else text[:length] + "..."
