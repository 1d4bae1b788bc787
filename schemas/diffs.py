"""What an execution changed, or what a branch would."""

from dataclasses import dataclass
from typing import Literal

from rerail.schemas.base import Model
from rerail.schemas.errors import UsageError
from rerail.schemas.executions import RowCounts
from rerail.schemas.reports import Change
from rerail.schemas.rows import Rows


@dataclass(frozen=True)
class Excerpt:
    """Which rows a diff gives of those inserted, of those updated and of those deleted."""

    limit: int
    offset: int = 0
    table: str | None = None  # the only one that is compared

    def __post_init__(self) -> None:
        for name, number in ("limit", self.limit), ("offset", self.offset):
            if not 0 <= number < 2**63:
                raise UsageError(f"The {name} is a number of rows, from 0 up.")

    def includes(self, *names: str) -> bool:
        """The table that goes by these."""
        return self.table in (None, *names)


class ColumnChange(Model):
    name: str
    before: str | None  # its type; None if it was added
    after: str | None  # None if it was removed


class Updates(Model):
    """The same keys on both sides, in the same order."""

    before: Rows
    after: Rows


class TableDiff(Model):
    table: str
    created: bool
    key: tuple[str, ...]  # without one, a changed row is one deleted and one inserted
    columns: tuple[ColumnChange, ...]
    counts: RowCounts  # of all the rows that differ; those below are an excerpt
    inserted: Rows
    updated: Updates
    deleted: Rows


class UnknownDiff(Model):
    """A table whose rows from then are no longer kept, or that a branch has yet to build."""

    table: str
    reason: Literal["expired", "not built"]

    @property
    def explanation(self) -> str:
        if self.reason == "not built":
            return "the branch has yet to build it"
        return "the run's undo data has expired, so its rows are no longer known"


class WrittenFile(Model):
    export: str
    path: str
    rows: int
    sha256: str
    undone: bool


class DefinitionDiff(Change):
    patch: str | None = None  # a unified diff of its SQL


class Diff(Model):
    execution: int | None = None
    branch: str | None = None  # that is compared with production, in place of an execution
    definitions: tuple[DefinitionDiff, ...] = ()
    # A table is here more than once only if another execution wrote to it in between.
    tables: tuple[TableDiff, ...] = ()
    unknown: tuple[UnknownDiff, ...] = ()
    files: tuple[WrittenFile, ...] = ()
    notes: tuple[str, ...] = ()

    @property
    def is_empty(self) -> bool:
        """Nothing differs, as opposed to nothing being known."""
        return not (self.definitions or self.tables or self.unknown or self.files or self.notes)
