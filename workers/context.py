"""What the code that carries out a step is given."""

from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path

from rerail.ledger.versions import Versions
from rerail.ledger.warehouses import Warehouses
from rerail.postgres import Database
from rerail.schemas.catalog import Catalog, Project, Stage
from rerail.schemas.destinations import HOME
from rerail.schemas.executions import Location
from rerail.schemas.history import Dataset, DatasetKey
from rerail.schemas.steps import Claim, RunStage
from rerail.settings import project_folder
from rerail.workers.hooks.pool import Hooks


@dataclass(frozen=True)
class Attempt:
    claim: Claim
    catalog: Catalog  # at the step's version
    warehouse: Database  # where its data and its commit record are
    warehouses: Warehouses
    versions: Versions
    hooks: Hooks
    connections_at_claim: int = 0

    @property
    def database(self) -> Database:
        """The ledger's."""
        return self.warehouses.home

    @property
    def stage(self) -> Stage:
        assert self.claim.stage is not None
        return self.catalog.stages[self.claim.stage]

    @property
    def stage_work(self) -> RunStage:
        assert isinstance(self.claim.work, RunStage)
        return self.claim.work

    @property
    def project(self) -> Project:
        return self.catalog.projects[self.claim.project]

    async def folder(self) -> Path:
        """Where the project's files are now. It may have moved since the step's version."""
        _, latest = await self.versions.latest()
        return project_folder(latest.projects.get(self.claim.project, self.project).folder)

    def dataset(self, name: str) -> DatasetKey:
        """Where the step writes it."""
        claim, placement = self.claim, self.claim.placement
        if self.catalog.is_virtual(name):
            return DatasetKey(name, "virtual", f"{claim.execution_id} {claim.resumes} {claim.task}")
        scope = placement.view(name, self.catalog.area(name)) if placement else ""
        return DatasetKey(name, "table" if self.catalog.table(name) else "file", scope)

    def copy_of(self, name: str) -> DatasetKey:
        """Of a table in a project's own schema, for a destination in another database."""
        return DatasetKey(name, "virtual", f"{self.claim.execution_id} copy")

    def inputs(self, names: Collection[str]) -> list[DatasetKey]:
        """Where the step may find each, in order of preference."""
        keys = [*map(self.dataset, names)]
        if placement := self.claim.placement:
            keys += map(DatasetKey if placement.site == HOME else self.copy_of, names)
        return keys

    def as_typed(self, name: str) -> str:
        """How a command names a stage or a store where the step writes it."""
        placement = self.claim.placement
        return f"{name} --track {placement.track}" if placement else name

    def location(self, dataset: Dataset) -> Location:
        schema, table = dataset.view.split(".")
        return Location(database=self.warehouse.name, schema_name=schema, table=table)
