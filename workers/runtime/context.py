"""What the code that carries out a step is given."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Self
from uuid import uuid5

from rerail.ledger import logs
from rerail.ledger.versions import Versions
from rerail.ledger.warehouses import Warehouses
from rerail.postgres import Database
from rerail.schemas.addresses import Addresses
from rerail.schemas.catalog import Catalog
from rerail.schemas.destinations import HOME
from rerail.schemas.projects import Project
from rerail.schemas.stages import Stage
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
    only_verifies: bool = False

    def with_params(self, params: dict[str, str]) -> Self:
        """A call for another window is other work, so it gets another idempotency key too."""
        claim = self.claim
        if claim.params | params == claim.params:
            return self
        changes = {"params": claim.params | params, "hook_key": uuid5(claim.hook_key, str(params))}
        return replace(self, claim=claim.model_copy(update=changes))

    @property
    def may_have_side_effects(self) -> bool:
        """Whether its SQL may change anything besides its own tables."""
        return not (self.only_verifies or self.catalog.branch)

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

    @property
    def skips_disk(self) -> bool:
        """Whether its commit returns before it is on disk.

        The commit that publishes it, or that ends its execution, takes it there. A crash before
        that takes back its report and all later steps too, so it is simply run again. That suits
        SQL in the ledger's database, unless a pooler hides the crash.
        """
        claim = self.claim
        if not isinstance(claim.work, RunStage) or claim.site != HOME or self.database.is_pooled:
            return False
        return self.stage.kind in ("query", "model")

    @cached_property
    def addresses(self) -> Addresses:
        claim = self.claim
        part = f"{claim.resumes} {claim.task}"
        if isinstance(claim.work, RunStage) and claim.work.part:
            part += f" {claim.work.part}"
        return Addresses(self.catalog, claim.placement, claim.execution_id, part)

    async def folder(self, project_id: str | None = None) -> Path:
        """Where a project's files are now, by default the step's. It may have moved since."""
        _, latest = await self.versions.latest()
        project_id = project_id or self.catalog.id_of(self.claim.project)
        found = (it.projects.get(it.name_of(project_id)) for it in (latest, self.catalog))
        return project_folder((next(filter(None, found), None) or self.project).folder)

    async def log(self, lines: Sequence[str]) -> None:
        """Keep what its hook has printed."""
        await logs.add(self.database, self.claim.id, self.claim.attempt, lines)

    def as_typed(self, name: str) -> str:
        """How a command names a stage or a store where the step writes it."""
        placement = self.claim.placement
        return f"{name} --track {placement.track}" if placement else name
