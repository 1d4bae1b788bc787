"""Listing and deleting data strategies."""

from rerail.client.installation import Installation
from rerail.ledger import destinations
from rerail.schemas.catalog import CONSOLE_PROJECT, Catalog
from rerail.schemas.errors import ConflictError, NotFoundError, suggestion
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
        )
        for project in catalog.projects.values()
        for name, strategy in project.strategies.items()
    ]
    wanted = (text or "").lower()
    return sorted((it for it in found if wanted in _words(it)), key=lambda it: it.name)


async def delete(
    installation: Installation, name: str, *, force: bool, console_only: bool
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


def _tracks(catalog: Catalog, strategy: str) -> list[str]:
    return sorted(name for name, track in catalog.tracks.items() if track.data_strategy == strategy)


def _words(info: StrategyInfo) -> str:
    settings = (value for value in info.definition.fixed.values() if isinstance(value, str))
    return " ".join([info.name, info.project, *info.tracks, *settings]).lower()
