"""A SELECT as `apply` has read it, and the place where it was written."""

from pydantic import Field

from rerail.schemas.base import Model
from rerail.schemas.schedules import TICK_PARAMS


class Place(Model):
    """Where something is written. `file` starts with the project folder's name.

    What was made in the console is in no file, and has the line 0.
    """

    file: str
    line: int

    def __str__(self) -> str:
        return f"{self.file}:{self.line}" if self.line else self.file

    def below(self, lines: int) -> "Place":
        return Place(file=self.file, line=self.line + lines)


class Edit(Model):
    """Send `text` in place of the characters from `start` up to `end`."""

    start: int
    end: int
    text: str


class Sql(Model):
    """One SELECT as it was written, without its closing semicolon.

    It runs as a subquery beneath one common table expression for each of `relations`, so a bare
    name needs no change and PostgreSQL's own scoping applies. `edits` turn each qualified name of
    a stage into the name of its expression.
    """

    text: str
    place: Place  # of the first line of `text`
    relations: dict[str, str] = Field(default_factory=dict)  # expression name -> full name
    edits: tuple[Edit, ...] = ()  # in order
    reads: tuple[str, ...] = ()  # the stages that the text names, in its order
    digest: str = ""  # of the text without those names, its comments and its white space
    reads_unmanaged: bool = False  # it reads, or may read, a table that is not a stage
    outside: tuple[tuple[str, str], ...] = ()  # the schema and name of those that give a schema
    behind_views: tuple[str, ...] = ()  # of a check, the tables that it reads through those
    reads_clock: bool = False  # or anything else that differs from run to run, such as random()
    calls_unknown: bool = False  # a function that may be a user's
    params: tuple[str, ...] | None = ()  # those that it reads; None if that cannot be seen
    by: tuple[str, ...] = ()  # the output columns seen to hold its `by`, or a renamed `column`

    def place_at(self, offset: int) -> Place:
        """Where a character of the text was written."""
        return self.place.below(self.text.count("\n", 0, offset))

    @property
    def reads_window(self) -> bool:
        return not {*TICK_PARAMS}.isdisjoint(self.params or ())

    @property
    def edited_text(self) -> str:
        text = self.text
        for edit in reversed(self.edits):
            text = text[: edit.start] + edit.text + text[edit.end :]
        return text
