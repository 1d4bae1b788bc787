"""Finds the published names under which something else stands than Rerail's view."""

from collections.abc import Collection, Iterable
from typing import Literal, NamedTuple

from rerail.postgres import Executor
from rerail.queries import Queries
from rerail.schemas.catalog import Catalog
from rerail.storage.views import view_name
from rerail.words import some

_sql = Queries("storage", "handover")


class Occupied(NamedTuple):
    name: str  # of the stage or store
    view: str
    is_built: bool  # Rerail has rows of its own, which readers no longer see
    is_view: bool


async def occupied(database: Executor, catalog: Catalog, names: Iterable[str]) -> list[Occupied]:
    """Of these tables in production."""
    tables = [it for it in names if catalog.table(it) and not catalog.is_virtual(it)]
    arguments = [*map(catalog.id_of, tables)], [*map(catalog.published_name, tables)]
    # A commit that replaces a view during the first look can make that seem a stranger.
    if not (tables and await database.fetch(_sql.occupied, *arguments)):
        return []
    rows = await database.fetch(_sql.occupied, *arguments)
    return [Occupied(catalog.name_of(id_), *rest) for id_, *rest in rows]


async def losses(
    database: Executor, datasets: Collection[int]
) -> dict[int, Literal["replaced", "dropped"]]:
    """Of the tables whose views are gone."""
    rows = await database.fetch(_sql.losses, [*datasets]) if datasets else []
    return {id_: loss for id_, loss in rows if loss}


def advice(found: Collection[Occupied]) -> str:
    """How to get on, for those who wanted to run these."""
    if replaced := [it for it in found if it.is_built]:
        return (
            f"{how_to_get_back([it.view for it in replaced])} To keep the other rows instead: "
            f"`rerail drop {replaced[0].name}`, and then `rerail adopt`."
        )
    return (
        f"What stands under these names is not Rerail's: {some([it.view for it in found])}. "
        "Take that over with `rerail adopt`, or rename it."
    )


def how_to_get_back(views: list[str]) -> str:
    table = views[0].partition(".")[2].encode()[:48].decode(errors="ignore")
    aside = view_name(f"{table}_replaced")
    return (
        f"Something else has replaced {some(views)}. Rerail still has its own rows. To get them "
        f"back, move {'each' if views[1:] else 'that'} aside and ask again: "
        f"`alter table {view_name(views[0])} rename to {aside}`."
    )
