"""Applying and testing definitions, and editing those that have no file."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from rerail.client.operations.base import Operations
from rerail.schemas.errors import UsageError

if TYPE_CHECKING:
    from rerail.schemas.dbt_tests import Freshness
    from rerail.schemas.definitions import Track
    from rerail.schemas.overview import ProcessInfo, TrackInfo
    from rerail.schemas.reports import Applied, Plan, StrategyInfo, StrategyPreview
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

    async def freshness(self, name: str | None = None) -> list[Freshness]:
        """Measure the sources of the local dbt projects: all, a `SOURCE`, or a `SOURCE.TABLE`."""
        from rerail.client.testing import freshness

        return await freshness(self._installation, self._projects, name)

    async def strategies(self, search: str | None = None) -> list[StrategyInfo]:
        from rerail.client import strategies

        return await strategies.search(await self._current(), search)

    async def save_strategy(
        self,
        name: str,
        strategy: Mapping[str, object],
        *,
        version: str | None = None,
        confirmed: Sequence[int] | None = None,
    ) -> str:
        """Create one in the console's project, or edit its periods and name (`renamed_from`).

        It is refused if the strategy no longer has this `version`, which is "new" for one that must
        not exist yet, or if `confirmed` is no longer the basis of its preview.
        """
        from rerail.client import editing

        return await editing.save_strategy(
            await self._current(), name, strategy, version, confirmed
        )

    async def preview_strategy(
        self, name: str, strategy: Mapping[str, object], *, version: str | None = None
    ) -> StrategyPreview:
        """What saving it would delete."""
        from rerail.client import editing

        return await editing.preview_strategy(await self._current(), name, strategy, version)

    async def delete_strategy(
        self,
        name: str,
        *,
        force: bool = False,
        console_only: bool = False,
        version: str | None = None,
    ) -> list[str]:
        """Its data stays until it is due. Gives the tracks that still name it, which will fail."""
        from rerail.client import strategies

        return await strategies.delete(
            await self._current(), name, force=force, console_only=console_only, version=version
        )

    async def tracks(self) -> list[TrackInfo]:
        from rerail.client import tracks

        return await tracks.tracks(await self._current())

    async def processes(self) -> list[ProcessInfo]:
        from rerail.client import tracks

        return await tracks.processes(await self._current())

    async def plan_track(self, track: Track) -> Plan:
        """The stages of one that need not have been saved. Its names are full ones."""
        from rerail.coordinator.planning.resolution import resolve_roots

        _, catalog = await (await self._current()).catalog()
        return resolve_roots(catalog, track)

    async def save_track(
        self, name: str, track: Mapping[str, object], *, version: str | None = None
    ) -> str:
        """Create or replace one in the console's project. Gives its full name.

        It is refused if the track no longer has this `version`, which is "new" for one that must
        not exist yet.
        """
        from rerail.client import editing

        return await editing.save_track(await self._current(), name, track, version)

    async def delete_track(self, name: str, *, version: str | None = None) -> None:
        from rerail.client import editing

        await editing.delete_track(await self._current(), name, version)

    async def as_yaml(self, name: str) -> str:
        """A track or a strategy, to paste into a rerail.yaml."""
        from rerail.client import editing

        return editing.as_yaml((await self._installation.catalog())[1], name)

    async def connections(self) -> list[str]:
        """Those that strategies and replications in files declare, as they are written."""
        from rerail.client import editing

        return editing.connections((await self._installation.catalog())[1])
