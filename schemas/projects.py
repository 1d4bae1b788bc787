"""One project after validation."""

from typing import Annotated

from pydantic import Field

from rerail.schemas.base import Model
from rerail.schemas.dbt import DbtProject
from rerail.schemas.definitions import (
    Store,
    Track,
)
from rerail.schemas.processes import Process
from rerail.schemas.project_files import ProjectFiles
from rerail.schemas.selects import Place, Sql
from rerail.schemas.stages import Stage
from rerail.schemas.strategies import DataStrategy


class ProcessModel(Model):
    name: str
    place: Place
    definition: Process  # with full names; its tasks are in an order that respects `after`
    conditions: dict[str, Sql] = Field(default_factory=dict)  # each task's `when`


class Project(ProjectFiles):
    name: str
    stages: dict[str, Annotated[Stage, Field(discriminator="kind")]]  # by full name
    tracks: dict[str, Track]  # by full name; roots and exclusions are full names too
    track_places: dict[str, Place] = Field(default_factory=dict)
    stores: dict[str, Store] = Field(default_factory=dict)
    store_places: dict[str, Place] = Field(default_factory=dict)
    checks: dict[str, tuple[Sql, ...]] = Field(default_factory=dict)  # each table's `sql` checks
    processes: dict[str, ProcessModel] = Field(default_factory=dict)
    strategies: dict[str, DataStrategy] = Field(default_factory=dict)  # that it declares
    strategy_places: dict[str, Place] = Field(default_factory=dict)
    keep_history: float | None = None  # seconds
    on_problem: tuple[str, ...] = ()
    pools: dict[str, int] = Field(default_factory=dict)  # by full name
    dbt: DbtProject | None = None
    code: dict[str, str] = Field(default_factory=dict)  # its Python files, by relative path
    variables: tuple[str, ...] = ()  # each ${NAME} that it mentions
    former_folders: tuple[str, ...] = ()  # that it was applied from, the latest first
