"""Listing, comparing, promoting and deleting branches."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Unpack

from rerail.client.handle import Handle
from rerail.client.operations.base import Operations
from rerail.client.options import ConfirmedOptions
from rerail.schemas.requests import Request

if TYPE_CHECKING:
    from rerail.schemas.branches import BranchInfo
    from rerail.schemas.reports import PromotionPreview


class Branches(Operations):
    async def promote(
        self,
        branch: str,
        *,
        accept: Sequence[str] = (),
        params: Mapping[str, object] | None = None,
        **options: Unpack[ConfirmedOptions],
    ) -> Handle:
        """Make a branch's definitions and tables production's, in one commit."""
        what = {"branch": branch, "accept": accept, "params": params}
        return await self.submit(Request.of("promote", None, {**options, **what}))

    async def preview_promote(self, branch: str, *, accept: Sequence[str] = ()) -> PromotionPreview:
        """What a promote would change if it started now, or why it would be refused."""
        from rerail.client import dry_runs

        return await dry_runs.of_promote(self._installation, branch, accept)

    async def branches(self) -> list[BranchInfo]:
        from rerail.ledger import branches
        from rerail.schemas.branches import LIFETIME, BranchInfo
        from rerail.storage.branches import views

        await self._installation.check()
        database = self._installation.database
        tables = await views(database)
        return [
            BranchInfo(**it, tables=tables.get(it["name"], ()), expires_at=it["used_at"] + LIFETIME)
            for it in await branches.every(database)
        ]

    async def branch(self, name: str) -> BranchInfo:
        from rerail.ledger import branches

        found = {it.name: it for it in await self.branches()}
        if name not in found:
            raise branches.unknown(name, found)
        return found[name]

    async def delete_branch(self, branch: str) -> Handle:
        """With its tables and exports."""
        return await self.submit(Request.of("drop", None, {"branch": branch}))
