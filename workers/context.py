"""What the code that carries out a step is given."""

from dataclasses import dataclass
from pathlib import Path

from rerail.postgres import Database
from rerail.schemas.catalog import Catalog, Stage
from rerail.schemas.executions import Location
from rerail.schemas.steps import Claim
from rerail.settings import project_folder


@dataclass(frozen=True)
class Attempt:
    claim: Claim
    catalog: Catalog  # at the step's version
    database: Database

    @property
    def stage(self) -> Stage:
        assert self.claim.stage is not None
        return self.catalog.stages[self.claim.stage]

    @property
    def folder(self) -> Path:
        return project_folder(self.catalog.projects[self.stage.project].folder)

    def location(self, name: str) -> Location:
        schema, table = name.split(".")
        return Location(database=self.database.name, schema_name=schema, table=table)
