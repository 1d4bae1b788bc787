"""Data strategies that have been used, what was created for them, and when that expires."""

from collections.abc import Collection, Mapping
from datetime import datetime, timedelta
from typing import NamedTuple

from rerail.postgres import Executor, Record, Session
from rerail.queries import Queries
from rerail.schemas.destinations import HOME, Placement, Site
from rerail.schemas.strategies import DataStrategy, Part

_sql = Queries("ledger", "destinations")


class Due(NamedTuple):
    execution: int
    part: Part
    placement: Placement


class UsedStrategy(NamedTuple):
    """The one that an execution ran under, as it now stands."""

    name: str
    periods: dict[Part, int | None]
    is_deleted: bool
    placement: Placement


async def use_strategy(
    database: Executor, name: str, strategy: DataStrategy, version: int | None
) -> int | None:
    found: int | None = await database.fetchval(
        _sql.use_strategy, name, strategy.fixed, version, strategy.periods
    )
    return found


async def used_strategies(database: Executor) -> dict[str, dict[str, object]]:
    """What is fixed about each."""
    return {row["name"]: row["fixed"] for row in await database.fetch(_sql.used_strategies)}


async def has_deleted_strategies(database: Executor) -> bool:
    return bool(await database.fetchval(_sql.has_deleted_strategies))


async def strategies_of(database: Executor, executions: Collection[int]) -> dict[int, UsedStrategy]:
    """A replication has none."""
    rows = await database.fetch(_sql.strategies_of, list(executions))
    return {
        execution: UsedStrategy(name, periods, is_deleted, Placement(**placement))
        for execution, name, periods, is_deleted, placement in rows
    }


async def follow_catalog(session: Session, strategies: Mapping[str, DataStrategy]) -> None:
    """Take over renames and periods. The data of a strategy that is gone still expires."""
    for name, strategy in strategies.items():
        if strategy.renamed_from and strategy.renamed_from not in strategies:
            await session.fetch(_sql.rename_strategy, strategy.renamed_from, name)
    await session.fetch(_sql.follow_catalog, {name: it.periods for name, it in strategies.items()})


async def kept_database(database: Executor, track_id: str, strategy: str | None) -> str | None:
    found: str | None = await database.fetchval(_sql.kept_database, track_id, strategy)
    return found


async def intend_database(database: Executor, owner: str, name: str) -> str:
    """The name of the owner's database: this one, unless it has one already."""
    return str(await database.fetchval(_sql.intend_database, owner, name))


async def note_database(database: Executor, name: str, *, ready: bool, dropped: bool) -> None:
    await database.fetch(_sql.note_database, name, ready, dropped)


async def database_state(database: Executor, name: str | None) -> tuple[bool, bool]:
    """Whether it is ready for use, and whether it has been dropped."""
    row = await database.fetchrow(_sql.database, name) if name else None
    return (row["is_ready"], row["is_dropped"]) if row else (True, False)


async def place(database: Executor, placement: Placement, strategy: int | None) -> None:
    parts = ["extracted", "processed", *(["database"] if placement.database == "new" else [])]
    await database.fetch(_sql.place, placement.execution, placement, strategy, parts)


async def last_placement(database: Executor, track_id: str) -> Placement | None:
    found = await database.fetchval(_sql.last_placement, track_id)
    return Placement(**found) if found else None


async def last_placements_of(
    database: Executor, stage_ids: Collection[str]
) -> list[tuple[str, Placement]]:
    rows = await database.fetch(_sql.last_placements_of, [*stage_ids])
    return [(id_, Placement(**placement)) for id_, placement in rows]


async def prepared_site(database: Executor, execution: int) -> Site | None:
    """None if the execution could not prepare its destination, or has been undone."""
    found = await database.fetchval(_sql.prepared, execution)
    return Placement(**found).site if found else None


async def prepared_sites(database: Executor) -> dict[Site, int]:
    """Those besides Rerail's own, each with the last execution that prepared it."""
    found = {Placement(**it).site: id_ for it, id_ in await database.fetch(_sql.prepared_sites)}
    return {site: execution for site, execution in found.items() if site != HOME}


async def copiers(
    database: Executor, ids: Collection[str], since: datetime
) -> dict[Site, set[int]]:
    found: dict[Site, set[int]] = {}
    for execution, placement in await database.fetch(_sql.copiers, list(ids), since):
        found.setdefault(Placement(**placement).site, set()).add(execution)
    return {site: executions for site, executions in found.items() if site != HOME}


async def has_expired(database: Executor, execution: int) -> bool:
    """Any part of it."""
    return bool(await database.fetchval(_sql.has_expired, execution))


async def is_in_use(database: Executor, placement: Placement) -> bool:
    return bool(await database.fetchval(_sql.is_in_use, placement.execution, placement))


async def due(
    database: Executor,
    as_of: datetime | None = None,
    *,
    even_postponed: bool = False,
    strategy: str | None = None,
    periods: Mapping[Part, int | None] | None = None,
) -> list[Due]:
    """Of all, or of one `strategy` as if it had these `periods`."""
    rows = await database.fetch(_sql.due, as_of, even_postponed, strategy, periods)
    return [Due(execution, part, Placement(**placement)) for execution, part, placement in rows]


async def touched(database: Executor, executions: Collection[int]) -> list[str]:
    return [name for (name,) in await database.fetch(_sql.touched, list(executions))]


async def note_expired(
    database: Executor, executions: Collection[int], part: Part, *, again_in: timedelta | None
) -> None:
    await database.fetch(_sql.note_expired, list(executions), part, again_in is None, again_in)


async def recent(database: Executor, tracks: Collection[str], limit: int) -> list[Record]:
    return await database.fetch(_sql.recent, list(tracks), limit)


async def expire_again(database: Executor, executions: Collection[int], part: Part) -> None:
    await database.fetch(_sql.expire_again, list(executions), part)
