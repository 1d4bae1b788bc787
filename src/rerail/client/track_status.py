"""How far back each track can be rolled back, by undo data or by computing tables again."""

from collections.abc import Iterable, Mapping
from datetime import datetime
from typing import NamedTuple

from rerail.coordinator.planning.resolution import stages_run_by
from rerail.definitions.graphs import in_order
from rerail.ledger import rollbacks
from rerail.postgres import Executor
from rerail.schemas.catalog import Catalog
from rerail.schemas.destinations import Placement
from rerail.schemas.recipes import why_not_repeatable
from rerail.schemas.reports import TrackStatus
from rerail.storage import reach
from rerail.storage.reach import Expired
from rerail.storage.retention import Activity


class _Bound(NamedTuple):
    at: datetime  # no run that had ended by then can be undone
    table: str


async def track_statuses(
    ledger: Executor,
    records: Executor,
    catalog: Catalog,
    activity: Activity,
    placement: Placement | None = None,
) -> list[TrackStatus]:
    """Of the track that has this placement, or else of those without a destination."""
    at_home = (
        name for name, it in catalog.tracks.items() if not (it.data_strategy or it.replicate)
    )
    names = [catalog.name_of(placement.track_id)] if placement else sorted(at_home)
    expired = await reach.expired(records, activity, placement) if names else {}
    bounds = _bounds(catalog, placement, expired, activity[0]) if expired else {}
    statuses = []
    for name in names:
        status = TrackStatus(name=name)
        if bounds and (bound := _latest(map(bounds.get, _stored_by(catalog, name)))):
            since = await rollbacks.first_end_from(ledger, catalog.id_of(name), bound.at)
            status = TrackStatus(name=name, undoable_since=since, bounded_by=bound.table)
        statuses.append(status)
    return statuses


def _bounds(
    catalog: Catalog, placement: Placement | None, expired: Mapping[str, Expired], now: datetime
) -> dict[str, _Bound]:
    """Of the tables and exports that cannot go back to before their first run."""
    found: dict[str, _Bound] = {}
    for stage in map(catalog.stages.__getitem__, in_order(catalog.upstream)):
        behind = _latest(map(found.get, stage.inputs))
        for table in stage.outputs:
            contract = catalog.contract(stage.name, table, placement)
            is_repeatable = not why_not_repeatable(catalog, stage.name, table, contract)
            if catalog.is_virtual(table):
                bound = behind if is_repeatable else _Bound(now, table)
            else:
                own = expired.get(catalog.id_of(table))
                bound = _of_table(table, own, behind, is_repeatable=is_repeatable) if own else None
            if bound := _latest([found.get(table), bound]):
                found[table] = bound
    return found


def _of_table(
    table: str, own: Expired, behind: _Bound | None, *, is_repeatable: bool
) -> _Bound | None:
    by_undo_data = _Bound(own.up_to, table)
    if own.is_opaque or not is_repeatable:
        return by_undo_data
    edited = _Bound(own.repeatable_from, table) if own.repeatable_from else None
    by_computing = _latest([behind, edited])
    return by_undo_data if by_computing and by_computing.at > own.up_to else by_computing


def _latest(candidates: Iterable[_Bound | None]) -> _Bound | None:
    return max(filter(None, candidates), key=lambda it: it.at, default=None)


def _stored_by(catalog: Catalog, track: str) -> list[str]:
    stages = map(catalog.stages.__getitem__, stages_run_by(catalog, track))
    return [it for stage in stages for it in stage.outputs if not catalog.is_virtual(it)]
