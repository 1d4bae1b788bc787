"""Listing and deleting data strategies."""

from rerail.client.installation import Installation
from rerail.ledger import destinations
from rerail.schemas.catalog import Catalog
from rerail.schemas.edits import NEW, check_version, version_of
from rerail.schemas.errors import ConflictError, NotFoundError, suggestion
from rerail.schemas.names import CONSOLE_PROJECT
from rerail.schemas.reports import StrategyInfo


async def search(installation: Installation, text: str | None) -> list[StrategyInfo]:
    _, catalog = await installation.catalog()
    used = await destinations.used_strategies(installation.database)
    found = [
        StrategyInfo(
            name=name,
            project=project.name,
            definition=strategy,
            tracks=_tracks(catalog, name),
            is_used=name in used,
            version=strategy_version(catalog, name),
        )
        for project in catalog.projects.values()
        for name, strategy in project.strategies.items()
    ]
    wanted = " ".join((text or "").lower().split())
    return sorted((it for it in found if wanted in _words(it)), key=lambda it: it.name)


async def delete(
    installation: Installation, name: str, *, force: bool, console_only: bool, version: str | None
) -> list[str]:
    """The tracks that will now fail."""
    tracks: list[str] = []

    def without(catalog: Catalog) -> Catalog:
        if name not in catalog.strategies:
            raise NotFoundError(
                f"There is no data strategy {name}.{suggestion(name, catalog.strategies)}"
            )
        own = catalog.projects.get(CONSOLE_PROJECT)
        if console_only and not (own and name in own.strategies):
            from rerail.client.editing import read_only

            raise read_only(name)
        check_version(f"data strategy {name}", version, strategy_version(catalog, name))
        tracks.extend(_tracks(catalog, name))
        if tracks and not force:
            raise ConflictError(
                f"{name} is used by {', '.join(tracks)}. Give them another strategy, or add "
                "--force: they then fail, and its data stays until it is due."
            )
        return catalog.with_projects(
            it.model_copy(
                update={"strategies": {n: s for n, s in it.strategies.items() if n != name}}
            )
            for it in catalog.projects.values()
        )

    await installation.versions.revise(without)
    return tracks


def strategy_version(catalog: Catalog, name: str) -> str:
    it = catalog.strategies.get(name)
    return version_of(it.fixed, it.periods, _tracks(catalog, name)) if it else NEW


def _tracks(catalog: Catalog, strategy: str) -> list[str]:
    return sorted(name for name, track in catalog.tracks.items() if track.data_strategy == strategy)


def _words(info: StrategyInfo) -> str:
    return " ".join([info.name, *info.tracks, *info.in_words.values()]).lower()
