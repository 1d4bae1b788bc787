"""Calls the hook of a Python analysis for a test, from the local files and with no execution."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from rerail.ledger.versions import Versions
from rerail.ledger.warehouses import Warehouses
from rerail.schemas.steps import Claim, RunStage
from rerail.schemas.unit_tests import LinkedTest
from rerail.storage.arrival import Arrival
from rerail.storage.scratch import Scratch
from rerail.workers.hooks.calls import call_analysis
from rerail.workers.hooks.pool import Hooks
from rerail.workers.runtime.context import Attempt
from rerail.workers.sandbox import Sandbox


@dataclass(frozen=True)
class _Unrecorded(Attempt):
    printed: list[str] = field(default_factory=list)

    async def folder(self, project_id: str | None = None) -> Path:
        return Path(self.project.folder)

    async def log(self, lines: Sequence[str]) -> None:
        self.printed.extend(lines)


@dataclass(frozen=True)
class HookCaller:
    hooks: Hooks
    warehouses: Warehouses

    async def call(
        self, box: Sandbox, test: LinkedTest, inputs: Mapping[str, Arrival], printed: list[str]
    ) -> dict[str, Arrival]:
        stage, home = box.catalog.stages[test.stage], self.warehouses.home
        assert stage.kind == "analysis" and stage.definition.python
        claim = Claim(
            work=RunStage(),
            project=stage.project,
            stage=stage.name,
            params=test.params,
            version_id=0,
        )
        attempt = _Unrecorded(
            claim, box.catalog, home, self.warehouses, Versions(home), self.hooks, printed=printed
        )
        outputs = {name: Scratch(box.session, next(box.serials)) for name in stage.outputs}
        result = await call_analysis(attempt, stage.definition.python, box.session, inputs, outputs)
        return result.outputs
