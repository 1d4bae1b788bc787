"""Stages after validation: names resolved, SQL read, defaults filled in."""

from collections.abc import Collection, Iterable
from typing import Literal

from pydantic import Field

from rerail.schemas.base import Model
from rerail.schemas.contracts import Contract
from rerail.schemas.dbt import Node
from rerail.schemas.definitions import (
    Analysis,
    Export,
    Input,
    LoadKind,
    Query,
    Source,
)
from rerail.schemas.schedules import TICK_PARAMS
from rerail.schemas.selects import Place, Sql


class BaseStage(Model):
    name: str  # project.name
    place: Place
    published_as: str | None = None  # schema.table, if that is not its name
    inputs: dict[str, Input] = Field(default_factory=dict)  # by full name
    contracts: dict[str, Contract] = Field(default_factory=dict)  # by output
    view_inputs: tuple[str, ...] = ()  # those that it reads only through views

    @property
    def project(self) -> str:
        return self.name.partition(".")[0]

    @property
    def outputs(self) -> tuple[str, ...]:
        return (self.name,)

    @property
    def named_inputs(self) -> dict[str, Input]:
        return {name: it for name, it in self.inputs.items() if name not in self.view_inputs}

    @property
    def selects(self) -> dict[str, Sql]:
        """By output."""
        return {}

    def params_read(self, output: str, given: Collection[str]) -> set[str]:
        """A hook that reads in part is taken to read all but the two that every tick changes."""
        if sql := self.selects.get(output):
            return {*(given if sql.params is None else sql.params)}
        return {*given} if self.load == "all" else {*given} - {*TICK_PARAMS}

    def may_load_by_tick(self, output: str, contract: Contract) -> bool:
        """Whether it is a history that may pick each run's rows by `start`, with no window load."""
        shape = contract.shape
        piles_up = contract.history and shape.keeps_rows and not shape.delete_missing
        sql = self.selects.get(output)
        read = (sql.params or ()) if sql else self.params_read(output, TICK_PARAMS)
        return piles_up and shape.load == "all" and "start" in read

    @property
    def load(self) -> LoadKind:
        """Its inputs have at most one load configuration besides `all`."""
        return next((it.load for it in self.inputs.values() if it.load != "all"), "all")


class SourceStage(BaseStage):
    kind: Literal["source"] = "source"
    definition: Source

    @property
    def rejects(self) -> str | None:
        """The store for its bad rows."""
        bad_rows = self.definition.bad_rows
        return f"{self.project}.{bad_rows.to}" if bad_rows else None

    @property
    def outputs(self) -> tuple[str, ...]:
        return (self.name, self.rejects) if self.rejects else (self.name,)

    def params_read(self, output: str, given: Collection[str]) -> set[str]:
        return {*given} if self.definition.hook else set()


class QueryStage(BaseStage):
    kind: Literal["query"] = "query"
    definition: Query
    sql: Sql

    @property
    def selects(self) -> dict[str, Sql]:
        return {self.name: self.sql}


class ModelStage(BaseStage):
    """A model, seed or snapshot of a dbt project. Its SQL is rendered just before each step."""

    kind: Literal["model"] = "model"
    definition: Query  # with no SQL
    node: Node
    reads_unmanaged: bool = False  # one of its sources is not a stage

    def params_read(self, output: str, given: Collection[str]) -> set[str]:
        return set()


class AnalysisStage(BaseStage):
    kind: Literal["analysis"] = "analysis"
    definition: Analysis  # its outputs are full names
    sql: dict[str, Sql] = Field(default_factory=dict)  # by output; empty for Python

    @property
    def outputs(self) -> tuple[str, ...]:
        return tuple(self.definition.outputs)

    @property
    def selects(self) -> dict[str, Sql]:
        return self.sql


class ExportStage(BaseStage):
    kind: Literal["export"] = "export"
    definition: Export

    def params_read(self, output: str, given: Collection[str]) -> set[str]:
        return set()  # they only choose its file, and that is looked at anyway


Stage = SourceStage | QueryStage | ModelStage | AnalysisStage | ExportStage


def published_elsewhere(stages: Iterable[Stage]) -> dict[str, str]:
    """The stages whose published name is not their own, by that name."""
    return {it.published_as: it.name for it in stages if it.published_as}
