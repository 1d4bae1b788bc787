"""What the code that carries out a step is given."""

from dataclasses import dataclass
from pathlib import Path

from rerail.ledger.versions import Versions
from rerail.postgres import Database, Executor
from rerail.schemas.catalog import Catalog, Project, Stage
from rerail.schemas.executions import Location
from rerail.schemas.history import DatasetKey
from rerail.schemas.steps import Claim, Compensate
from rerail.settings import project_folder
from rerail.workers.hooks.pool import Hooks


@dataclass(frozen=True)
class Attempt:
    claim: Claim
    catalog: Catalog  # at the step's version
    database: Database
    versions: Versions
    hooks: Hooks

    @property
    def stage(self) -> Stage:
        assert self.claim.stage is not None
        return self.catalog.stages[self.claim.stage]

    @property
    def project(self) -> Project:
        return self.catalog.projects[self.claim.project]

    @property
    def idempotency_key(self) -> str:
        """The same for every attempt at a step, and for its undo."""
        work = self.claim.work
        step = work.step if isinstance(work, Compensate) else self.claim.id
        return f"{self.claim.installation}-{step}"

    async def folder(self, on: Executor | None = None) -> Path:
        """Where the project's files are now. It may have moved since the step's version."""
        _, latest = await self.versions.latest(on)
        return project_folder(latest.projects.get(self.claim.project, self.project).folder)

    def dataset(self, name: str) -> DatasetKey:
        if self.catalog.is_virtual(name):
            return DatasetKey(name, "virtual", f"{self.claim.execution_id} {self.claim.task}")
        return DatasetKey(name, "table" if self.catalog.table(name) else "file")

    def location(self, name: str) -> Location:
        schema, table = name.split(".")
        return Location(database=self.database.name, schema_name=schema, table=table)
