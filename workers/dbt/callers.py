"""Who has dbt render: a step, or a command that tries the local files."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime
from io import BytesIO
from pathlib import Path
from uuid import NAMESPACE_OID, UUID, uuid4, uuid5
from zipfile import ZipFile

from rerail.ledger import bundles, executions
from rerail.workers.hooks.pool import Hooks
from rerail.workers.runtime.context import Attempt


class StepCaller:
    def __init__(self, attempt: Attempt) -> None:
        claim, branch = attempt.claim, attempt.catalog.branch
        self.hooks = attempt.hooks
        self.purpose = ("dbt", claim.project, branch and branch.name)  # of its process
        self.invocation_id = uuid5(NAMESPACE_OID, f"{claim.installation} {claim.execution_id}")
        self.changeset = claim.changeset
        self._attempt = attempt

    async def started_at(self) -> datetime:
        attempt = self._attempt
        found = await executions.created_at(attempt.database, attempt.claim.execution_id)
        return found or datetime.now(UTC)

    async def unpack(self, bundle: str, folder: Path) -> None:
        await bundles.unpack(self._attempt.database, bundle, folder)

    async def log(self, lines: Sequence[str]) -> None:
        if self._attempt.claim.id:
            await self._attempt.log(lines)


@dataclass
class LocalCaller:
    hooks: Hooks
    packed: bytes  # its bundle, which is not stored
    purpose: tuple[str, ...] = ("dbt",)
    invocation_id: UUID = field(default_factory=uuid4)
    changeset: str | None = None
    printed: list[str] = field(default_factory=list)

    async def started_at(self) -> datetime:
        return datetime.now(UTC)

    async def unpack(self, bundle: str, folder: Path) -> None:
        await asyncio.to_thread(ZipFile(BytesIO(self.packed)).extractall, folder)

    async def log(self, lines: Sequence[str]) -> None:
        self.printed += lines


Caller = StepCaller | LocalCaller
