"""Where in a file something is, for the errors that point at it."""

import json
from collections.abc import Callable
from dataclasses import dataclass, field

from rerail.schemas.errors import StepError

_SHOWN_CHARACTERS = 60


@dataclass(frozen=True)
class Place:
    file: str
    line: int
    unit: str = "line"
    text: str | None = field(default=None, compare=False, repr=False)  # of its row, as written

    def __str__(self) -> str:
        return f"{self.file}, {self.unit} {self.line}"

    def at(self, line: int) -> "Place":
        return Place(self.file, line, self.unit)

    def holding(self, text: bytes) -> "Place":
        return Place(self.file, self.line, self.unit, text.decode(errors="replace").rstrip("\r\n"))

    def below(self, lines: int) -> "Place":
        return self.at(self.line + lines)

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


def excerpt(text: bytes) -> str:
    """The start of some UTF-8, which may have been cut inside a character."""
    return shown(text[: 5 * _SHOWN_CHARACTERS].decode(errors="ignore").rstrip())


def shortened(text: str, length: int) -> str:
    return text if len(text) <= length else text[:length] + "..."
