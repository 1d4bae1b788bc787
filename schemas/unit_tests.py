"""Unit tests, as they are after validation, and their results."""

from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from rerail.schemas.base import Model
from rerail.schemas.definitions import RowSettings
from rerail.schemas.selects import Place, Sql
from rerail.schemas.tables import Column

TextRow = tuple[str | None, ...]


class Value(NamedTuple):
    text: str | None  # as written; a mapping or a list as JSON
    type: str | None  # that it has by its looks; None for NULL
    line: int
    as_array: str | None = None  # a list as PostgreSQL writes one


@dataclass(frozen=True)
class Fixture:
    """The rows that a test gives or expects. They are in `settings.file`, if that is set."""

    place: Place
    folder: Path
    settings: RowSettings
    rows: tuple[dict[str, Value], ...] = ()


@dataclass(frozen=True)
class LinkedTest:
    """It is no part of a catalog, so it is never stored and no edit of it changes a stage."""

    name: str
    place: Place
    stage: str
    inputs: tuple[str, ...]  # the stage's, and the tables outside Rerail that its SQL names
    selects: dict[str, Sql]  # by output, bound to all of those
    ordered: frozenset[str]  # the outputs whose SQL ends in an ORDER BY
    given: dict[str, Fixture]  # by input
    expect: dict[str, Fixture]  # by output
    params: dict[str, str]


class Difference(Model):
    """Between the rows that a test expects of one table, and those that its stage gave."""

    table: str
    columns: tuple[Column, ...]  # that were compared
    missing: tuple[TextRow, ...]
    unexpected: tuple[TextRow, ...]
    only_order: bool = False  # then these two have the rows that are out of place


class UnitTestResult(Model):
    name: str
    stage: str
    place: str
    passed: bool
    error: str | None = None  # that kept its rows from being compared
    differences: tuple[Difference, ...] = ()
    printed: tuple[str, ...] = ()  # by a Python hook
