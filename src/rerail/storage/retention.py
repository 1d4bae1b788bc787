"""Finding what is no longer needed: undo data past its horizon, old heaps, virtual tables."""

from datetime import datetime
from typing import NamedTuple

from rerail.postgres import Executor, Session
from rerail.queries import Queries
from rerail.schemas.catalog import Catalog
from rerail.schemas.definitions import Retention
from rerail.schemas.records import Dataset

_sql = Queries("storage", "retention")

Activity = tuple[datetime, list[int]]  # a time, and the executions that had not ended by then
Horizons = dict[int, tuple[int, int]]  # by dataset: its `pruned_to` and its `undos_pruned_to`


class Overdue(NamedTuple):
    """The tables and exports that have undo data whose time is up."""

    names: list[str]
    horizons: Horizons  # once that has gone


class Snapshots(NamedTuple):
    """By their xmin."""

    open: list[int]
    all_from: int  # a standby's, and those yet to be taken, may have any from here on
    has_silent_standby: bool  # one that does not report its own, so heaps stay for a while


class Spent(NamedTuple):
    """The undo data that a move of the horizons has let go."""

    after: int
    up_to: int  # the standing loads between these two
    undone: list[int]  # undos, and the loads that they undid
    heaps: list[int]  # from which all those took rows


async def open_snapshots(database: Executor) -> Snapshots:
    (row,) = await database.fetch(_sql.open_snapshots)
    return Snapshots(*row)


async def due(database: Executor, since: datetime | None, activity: Activity) -> list[int]:
    return [dataset for (dataset,) in await database.fetch(_sql.due, since, *activity)]


async def due_exports(database: Executor, since: datetime | None, activity: Activity) -> list[int]:
    return [dataset for (dataset,) in await database.fetch(_sql.due_exports, since, *activity)]


async def overdue(database: Executor, catalog: Catalog, activity: Activity) -> Overdue:
    """By the settings of this catalog."""
    rows = await database.fetch(_sql.overdue, _settings(catalog), *activity)
    return Overdue([row[0] for row in rows], {id_: (loads, undos) for _, id_, loads, undos in rows})


async def follow_settings(database: Executor, catalog: Catalog, read_after: datetime) -> None:
    """Of a catalog that was the latest at some moment after that time."""
    await database.fetch(_sql.follow_settings, _settings(catalog), read_after)


def _settings(catalog: Catalog) -> dict[str, object]:
    definitions = {**{name: it.definition for name, it in catalog.stages.items()}, **catalog.stores}
    return {
        catalog.id_of(name): {key: getattr(it, key) for key in Retention.model_fields}
        for name, it in definitions.items()
        if isinstance(it, Retention)
    }


async def lock(session: Session, dataset: int) -> Dataset | None:
    """None if a step is writing it."""
    row = await session.fetchval(_sql.lock, dataset)
    return Dataset(**row) if row else None


async def lock_withdrawn(session: Session, dataset: int) -> str | None:
    """Its view, if that is of no more use."""
    view: str | None = await session.fetchval(_sql.lock_withdrawn, dataset)
    return view


async def note_view_dropped(session: Session, dataset: int) -> None:
    await session.fetch(_sql.note_view_dropped, dataset)


async def move_horizons(session: Session, dataset: int, activity: Activity) -> Spent:
    (row,) = await session.fetch(_sql.move_horizons, dataset, *activity)
    return Spent(*row)


async def start_archiving(session: Session, dataset: int) -> int | None:
    """Up to which load its removed rows are to be archived, if they are worth it."""
    up_to: int | None = await session.fetchval(_sql.start_archiving, dataset)
    return up_to


async def unseen_heaps(session: Session, dataset: int, snapshots: Snapshots) -> dict[int, bool]:
    """Those that nobody is reading, each with whether it is of no use for an undo either."""
    rows = await session.fetch(_sql.unseen_heaps, dataset, *snapshots)
    return {row["id"]: row["is_spent"] for row in rows}


async def unpin_ended(database: Executor, activity: Activity) -> None:
    await database.fetch(_sql.unpin_ended, *activity)


async def take_ended_virtual(session: Session, activity: Activity) -> list[int | None]:
    """Forget some virtual tables of executions that have ended. Their heaps."""
    return [heap for (heap,) in await session.fetch(_sql.take_ended_virtual, *activity)]
