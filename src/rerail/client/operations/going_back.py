"""Taking work back, deleting data, and going on after a restore."""

from __future__ import annotations

from collections.abc import Mapping
from datetime import datetime
from typing import TYPE_CHECKING, Unpack

from rerail.client.handle import Handle
from rerail.client.operations.base import Operations
from rerail.client.options import (
    CommonOptions,
    ConfirmedOptions,
    RetractOptions,
    RollbackOptions,
)
from rerail.schemas.requests import Request

if TYPE_CHECKING:
    from rerail.schemas.erasures import ErasurePreview
    from rerail.schemas.reports import (
        RollbackPreview,
    )
    from rerail.schemas.retractions import RetractPreview


class GoingBack(Operations):
    async def rollback(self, name: str | None = None, **options: Unpack[RollbackOptions]) -> Handle:
        return await self.submit(Request.of("rollback", name, options))

    async def preview_rollback(
        self, name: str | None = None, **options: Unpack[RollbackOptions]
    ) -> RollbackPreview:
        """What a rollback would undo if it started now, or why it would be refused."""
        return await self._preview_reversal(Request.of("rollback", name, options))

    async def redo(self, execution: int, **options: Unpack[ConfirmedOptions]) -> Handle:
        """Take back a rollback, from undo data alone."""
        return await self.submit(Request.of("redo", None, {**options, "execution": execution}))

    async def preview_redo(self, execution: int) -> RollbackPreview:
        return await self._preview_reversal(Request.of("redo", None, {"execution": execution}))

    async def retract(self, name: str | None = None, **options: Unpack[RetractOptions]) -> Handle:
        """Take a file, or what an execution loaded, out of sources, and keep the later loads."""
        return await self.submit(Request.of("retract", name, options))

    async def preview_retract(
        self, name: str | None = None, **options: Unpack[RetractOptions]
    ) -> RetractPreview:
        from rerail.client import retracting

        return await retracting.preview(await self._current(), Request.of("retract", name, options))

    async def erase(
        self, name: str, *, match: Mapping[str, object], **options: Unpack[CommonOptions]
    ) -> Handle:
        """Remove the rows that have one column's value, and all that came of them, for good."""
        return await self.submit(Request.of("erase", name, {**options, "match": match}))

    async def preview_erase(self, name: str, *, match: Mapping[str, object]) -> ErasurePreview:
        from rerail.client import erasing

        return await erasing.preview(
            self._installation, Request.of("erase", name, {"match": match})
        )

    async def drop(self, name: str, *, track: str | None = None) -> Handle:
        """Delete a table and its undo data, for good."""
        return await self.submit(Request.of("drop", name, {"track": track}))

    async def cleanup(self, *, as_of: datetime | None = None) -> Handle:
        """Delete the data whose period has passed, or will have by `as_of`."""
        return await self.submit(Request.of("cleanup", None, {"as_of": as_of}))

    async def preview_cleanup(self, *, as_of: datetime | None = None) -> list[str]:
        from rerail.client import dry_runs

        await self._installation.refresh()
        return await dry_runs.of_cleanup(
            self._installation, Request.of("cleanup", None, {"as_of": as_of})
        )

    async def reconcile(self, execution: int) -> Handle:
        """After a restore, go on from an execution's destination as it stands."""
        return await self.submit(Request.of("reconcile", None, {"execution": execution}))

    async def _preview_reversal(self, request: Request) -> RollbackPreview:
        from rerail.client import dry_runs

        await self._installation.refresh_for(request)
        return await dry_runs.of_rollback(self._installation, request)
