"""What the code that carries out a step is given."""

from dataclasses import dataclass
from pathlib import Path

from rerail.ledger.versions import Versions
from rerail.postgres import Database, Executor
from rerail.schemas.catalog import Catalog, Stage
from rerail.schemas.executions import Location
from rerail.schemas.steps import Claim
from rerail.settings import project_folder


@dataclass(frozen=True)
class Attempt:
    claim: Claim
    catalog: Catalog  # at the step's version
    database: Database
    versions: Versions

    @property
    def stage(self) -> Stage:
        assert self.claim.stage is not None
        return self.catalog.stages[self.claim.stage]

    async def folder(self, on: Executor | None = None) -> Path:
        """Where the project's files are now. It may have moved since the step's version."""
        _, latest = await self.versions.latest(on)
        name = self.stage.project
        return project_folder(latest.projects.get(name, self.catalog.projects[name]).folder)

    def location(self, name: str) -> Location:
        schema, table = name.split(".")
        return Location(database=self.database.name, schema_name=schema, table=table)
