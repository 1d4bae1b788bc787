"""Definitions after validation: names resolved, SQL read, defaults filled in."""

from collections.abc import Collection, Iterable
from difflib import get_close_matches
from fnmatch import fnmatchcase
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
    other_schemas: tuple[str, ...] = ()  # of those tables; a project may yet take such a name


class BaseStage(Model):
    name: str  # project.name
    place: Place
    inputs: dict[str, Input] = Field(default_factory=dict)  # by full name
    fingerprint: str  # changes with any part of the definition that affects the rows

    @property
    def project(self) -> str:
        return self.name.partition(".")[0]

    @property
    def collects_snapshots(self) -> bool:
        """Whether it piles up what its inputs held at each run, which no rebuild could give."""
        return False


class SourceStage(BaseStage):
    kind: Literal["source"] = "source"
    definition: Source


class QueryStage(BaseStage):
    kind: Literal["query"] = "query"
    definition: Query
    sql: Sql

    @property
    def collects_snapshots(self) -> bool:
        return self.definition.table_strategy in ("append", "merge")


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
    track_places: dict[str, Place] = Field(default_factory=dict)
    sql_files: tuple[str, ...] = ()  # that `sql` keys name, relative to the folder


class Catalog(Model):
    """Every project of an installation, at one version."""

    projects: dict[str, Project] = Field(default_factory=dict)

    @cached_property
    def stages(self) -> dict[str, Stage]:
        return {name: s for p in self.projects.values() for name, s in p.stages.items()}

    @cached_property
    def tracks(self) -> dict[str, Track]:
        return {name: t for p in self.projects.values() for name, t in p.tracks.items()}

    @cached_property
    def readers(self) -> dict[str, list[str]]:
        """For each stage, those that have it as an input."""
        readers: dict[str, list[str]] = {name: [] for name in self.stages}
        for name in sorted(self.stages):
            for read in self.stages[name].inputs:
                readers[read].append(name)
        return readers

    @cached_property
    def names(self) -> set[str]:
        return {*self.stages, *self.tracks}

    def is_virtual(self, name: str) -> bool:
        stage = self.stages[name]
        return stage.kind != "export" and stage.definition.table_strategy == "virtual"


def is_pattern(exclusion: str) -> bool:
    return any(wildcard in exclusion for wildcard in "*?[")


def matching(exclusion: str, names: Collection[str]) -> list[str]:
    """Those of `names` that an exclusion, a full name or a pattern, stands for."""
    if is_pattern(exclusion):
        return [name for name in names if fnmatchcase(name, exclusion)]
    return [exclusion] if exclusion in names else []


def near_name(name: str, full_names: Iterable[str], home: str | None = None) -> str:
    """Like `suggestion`, but a shared project does not make two names alike.

    The answer is spelled as the project `home` would write it.
    """
    project, _, bare = name.lower().rpartition(".")
    preferred = f"{project or home}."
    by_bare_name: dict[str, str] = {}
    for full in full_names:
        other = full.partition(".")[2]
        if other not in by_bare_name or full.startswith(preferred):
            by_bare_name[other] = full
    for other in get_close_matches(bare, by_bare_name, n=1):
        return f" Did you mean {by_bare_name[other].removeprefix(f'{home}.')}?"
    return ""
