"""The tables of a deleted data strategy stay as it left them. No other may cut their life short."""

from collections.abc import Collection

from rerail.ledger import destinations
from rerail.ledger.destinations import UsedStrategy
from rerail.postgres import Database
from rerail.schemas.destinations import Area, Placement
from rerail.schemas.errors import StepError
from rerail.schemas.strategies import is_shorter
from rerail.storage import placed
from rerail.words import count, some
from rerail.workers.runtime.context import Attempt


async def protect_orphans(
    attempt: Attempt, warehouse: Database, placement: Placement, tables: Collection[str]
) -> None:
    """`tables` are those that the run is about to write."""
    if not await destinations.has_deleted_strategies(attempt.database):
        return
    areas = {name: attempt.catalog.area(name) for name in tables}
    names = {placement.view(name, area): name for name, area in areas.items()}
    found = await placed.in_schemas(warehouse, {*map(placement.schema_of, areas.values())})
    last_runs = {
        names[it.view]: it.expiry.execution for it in found if it.expiry and it.view in names
    }
    used = await destinations.strategies_of(
        attempt.database, {placement.execution, *last_runs.values()}
    )
    own = used.get(placement.execution)
    harms = {
        name: (former, harm)
        for name, execution in sorted(last_runs.items())
        if (former := used.get(execution)) and former.is_deleted
        if (harm := _harm(former, placement, own, areas[name]))
    }
    for name, (former, harm) in harms.items():
        views = some([placement.view(it, areas[it]) for it in harms])
        track = attempt.catalog.name_of(former.placement.track_id)
        raise StepError(
            f"The deleted data strategy {former.name} has left {views}, and this run would {harm}. "
            "Give the track a strategy with another schema, or first drop each table: "
            f"rerail drop {name} --track {track}"
        )


def _harm(
    former: UsedStrategy, placement: Placement, own: UsedStrategy | None, area: Area
) -> str | None:
    if former.placement.has_schema_per_run(area):
        is_kept = former.placement.execution != placement.execution
    else:
        is_kept = placement.overwrites(area) and not former.placement.overwrites(area)
    if is_kept:
        return "overwrite that data"
    days = own.periods.get(area) if own else None
    if days is not None and is_shorter(days, former.periods.get(area)):
        return f"have that data deleted after {count(days, 'day')}"
    return None
