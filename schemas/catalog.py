"""Definitions after validation: names resolved, SQL read, defaults filled in."""

from functools import cached_property
from typing import Annotated, Literal

from pydantic import Field

from rerail.schemas.base import Model
from rerail.schemas.definitions import Export, Input, Query, Source, Track


class Place(Model):
    """Where something is written. `file` starts with the project folder's name."""

    file: str
    line: int

    def __str__(self) -> str:
        return f"{self.file}:{self.line}"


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
    reads_unmanaged: bool = False  # it reads, or may read, a table that is not a stage


class BaseStage(Model):
    name: str  # project.name
    place: Place
    inputs: dict[str, Input] = Field(default_factory=dict)  # by full name
    fingerprint: str  # changes with any part of the definition that affects the rows

    @property
    def project(self) -> str:
        return self.name.partition(".")[0]


class SourceStage(BaseStage):
    kind: Literal["source"] = "source"
    definition: Source


class QueryStage(BaseStage):
    kind: Literal["query"] = "query"
    definition: Query
    sql: Sql


class ExportStage(BaseStage):
    kind: Literal["export"] = "export"
    definition: Export


Stage = SourceStage | QueryStage | ExportStage


class Project(Model):
    name: str
    folder: str  # absolute, on the machine that applied it
    digest: str  # of its definition files, to notice that they changed
    stages: dict[str, Annotated[Stage, Field(discriminator="kind")]]  # by full name
    tracks: dict[str, Track]  # by full name; roots and exclusions are full names too


class Catalog(Model):
    """Every project of an installation, at one version."""

    projects: dict[str, Project] = Field(default_factory=dict)

    @cached_property
    def stages(self) -> dict[str, Stage]:
        return {name: s for p in self.projects.values() for name, s in p.stages.items()}

    @cached_property
    def tracks(self) -> dict[str, Track]:
        return {name: t for p in self.projects.values() for name, t in p.tracks.items()}

    def is_virtual(self, name: str) -> bool:
        stage = self.stages[name]
        return stage.kind != "export" and stage.definition.table_strategy == "virtual"
