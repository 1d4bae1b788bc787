"""Taking over tables that something else has built, and handing tables back."""

from __future__ import annotations

from typing import TYPE_CHECKING, Unpack

from rerail.client.handle import Handle
from rerail.client.operations.base import Operations
from rerail.client.options import ConfirmedOptions
from rerail.schemas.requests import Request

if TYPE_CHECKING:
    from rerail.schemas.handover import HandoverPreview


class Handover(Operations):
    async def adopt(self, name: str | None = None, **options: Unpack[ConfirmedOptions]) -> Handle:
        """Take over the existing tables of a project, track or stage."""
        return await self.submit(Request.of("adopt", name, options))

    async def preview_adopt(self, name: str | None = None) -> HandoverPreview:
        return await self._preview_handover(Request.of("adopt", name, {}))

    async def eject(self, project: str, **options: Unpack[ConfirmedOptions]) -> Handle:
        """Hand a project's tables back as plain ones, and retire it."""
        return await self.submit(Request.of("eject", project, options))

    async def preview_eject(self, project: str) -> HandoverPreview:
        return await self._preview_handover(Request.of("eject", project, {}))

    async def _preview_handover(self, request: Request) -> HandoverPreview:
        from rerail.coordinator.planning.handover import preview

        await self._installation.refresh_for(request)
        _, catalog = await self._installation.catalog()
        return await preview(self._installation.database, catalog, request)
