"""Applying and testing definitions, and editing those that have no file."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from rerail.client.operations.base import Operations
from rerail.schemas.errors import UsageError

if TYPE_CHECKING:
    from rerail.schemas.reports import (
        Applied,
        StrategyInfo,
    )
    from rerail.schemas.unit_tests import UnitTestResult


class Definitions(Operations):
    async def apply(
        self,
        *dirs: Path | str,
        dry_run: bool = False,
        accept: Sequence[str] | str = (),
        branch: str | None = None,
    ) -> Applied:
        """Validate the projects in or just below `dirs`, and store them as a new version.

        A dry run only says what would change. An edit that would harm a history is refused, unless
        `accept` names that. With `branch`, they are applied to that alone.
        """
        if branch:
            from rerail.client.branching import apply_to_branch

            if accept:
                raise UsageError("A branch needs no --accept. Give that to `rerail promote`.")
            folders = [*map(Path, dirs)] or self._projects
            return await apply_to_branch(self._installation, branch, folders, dry_run=dry_run)
        names = [accept] if isinstance(accept, str) else accept
        return await self._installation.apply([*map(Path, dirs)], names, dry_run=dry_run)

    async def unapplied(self) -> list[Path]:
        """The local projects whose files differ from what the servers' services will use."""
        return [] if self._installation.is_embedded else await self._installation.unapplied()

    async def test(self, name: str | None = None) -> list[UnitTestResult]:
        """Run the unit tests in the local files: all, one, or those of one stage."""
        from rerail.client.testing import test

        return await test(self._installation, self._projects, name)

    async def strategies(self, search: str | None = None) -> list[StrategyInfo]:
        from rerail.client import strategies

        await self._installation.refresh()
        return await strategies.search(self._installation, search)

    async def save_strategy(self, name: str, strategy: Mapping[str, object]) -> str:
        """Create one in the console's project, or edit its periods and name (`renamed_from`)."""
        from rerail.client import editing

        return await editing.save_strategy(await self._current(), name, strategy)

    async def delete_strategy(
        self, name: str, *, force: bool = False, console_only: bool = False
    ) -> list[str]:
        """Its data stays. Gives the tracks that still name it, which will fail."""
        from rerail.client import strategies

        await self._installation.refresh()
        return await strategies.delete(
            self._installation, name, force=force, console_only=console_only
        )

    async def save_track(self, name: str, track: Mapping[str, object]) -> str:
        """Create or replace one in the console's project. Gives its full name."""
        from rerail.client import editing

        return await editing.save_track(await self._current(), name, track)

    async def delete_track(self, name: str) -> None:
        from rerail.client import editing

        await editing.delete_track(await self._current(), name)

    async def as_yaml(self, name: str) -> str:
        """A track or a strategy, to paste into a rerail.yaml."""
        from rerail.client import editing

        return editing.as_yaml((await self._installation.catalog())[1], name)

    async def connections(self) -> list[str]:
        """Those that strategies and replications in files declare, as they are written."""
        from rerail.client import editing

        return editing.connections((await self._installation.catalog())[1])
