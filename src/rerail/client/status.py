"""How every table stands."""

from collections.abc import Callable, Iterable, Sequence
from datetime import timedelta
from graphlib import TopologicalSorter

from rerail.client.installation import Installation
from rerail.coordinator.placing import existing_placement
from rerail.coordinator.records import records_at
from rerail.ledger import (
    datasets,
    destinations,
    executions,
    history,
    reservations,
    runs,
    schedules,
    services,
    steps,
)
from rerail.ledger.datasets import LastRun
from rerail.ledger.upkeep import Activity
from rerail.ledger.warehouses import Warehouses
from rerail.postgres import Executor, Record
from rerail.schemas.catalog import Catalog
from rerail.schemas.destinations import Area, Placement
from rerail.schemas.history import originals
from rerail.schemas.reports import RunLocation, StageStatus, Status
from rerail.schemas.services import Services
from rerail.schemas.step_settings import DEFAULT_QUEUE

_RUNS_SHOWN = 10


async def status(installation: Installation, track: str | None) -> Status:
    database, (version, catalog) = installation.database, await installation.catalog()
    activity = as_of, active = await executions.active_ids(database)
    if placement := await existing_placement(database, catalog, track):
        stages = await _in_destination(installation.warehouses, catalog, placement, activity)
    else:
        stages = await stage_statuses(
            database, catalog, await datasets.status(database, as_of, active)
        )
    return Status(
        version=version,
        stages=stages,
        active=reversed(await history.public(database, active)),
        services=await services_of(database, catalog),
        schedules=await schedules.status(database),
        destinations=await _locations(database, catalog),
    )


async def stage_statuses(
    database: Executor, catalog: Catalog, records: Iterable[Record], names: Sequence[str] = ()
) -> list[StageStatus]:
    """`records` are what is known of their datasets. By default, of all stages and stores."""
    last_runs = await datasets.last_runs(database, catalog.stages)
    holders = await reservations.holders(database)
    return _statuses(
        catalog, names or [*catalog.stages, *catalog.stores], records, last_runs, holders
    )


async def _in_destination(
    warehouses: Warehouses, catalog: Catalog, placement: Placement, activity: Activity
) -> list[StageStatus]:
    def names_by(rename: Callable[[str, Area], str]) -> dict[str, str]:
        return {rename(it, catalog.area(it)): it for it in (*catalog.stages, *catalog.stores)}

    histories, resources = names_by(placement.history_of), names_by(placement.resource)
    async with records_at(warehouses, placement.site) as there:
        schemas = map(placement.schema_of, placement.schemas)
        records = await datasets.status(there, *activity, schemas=schemas)
        last_runs = {
            histories[k]: it for k, it in (await datasets.last_runs(there, histories)).items()
        }
        last_runs |= await _with_moved_originals(warehouses.home, there, last_runs)
    holders = await reservations.holders(warehouses.home)
    held = {name: holders[it] for it, name in resources.items() if it in holders}
    present = {*last_runs, *(record["name"] for record in records)} & {*histories.values()}
    return _statuses(catalog, present, records, last_runs, held)


async def _with_moved_originals(
    home: Executor, there: Executor, last_runs: dict[str, LastRun]
) -> dict[str, LastRun]:
    """The runs whose copied inputs have moved, which their own database does not know."""
    names = {run.step_id: name for name, run in last_runs.items() if not run.moved_input}
    moved = {}
    for run in await runs.standing(there, list(names)):
        if (copied := originals(run.reads)) and (move := await datasets.first_move(home, copied)):
            name = names[run.step_id]
            moved[name] = last_runs[name]._replace(
                moved_input=move["input"], is_undone=move["is_undone"]
            )
    return moved


def _statuses(
    catalog: Catalog,
    names: Iterable[str],
    records: Iterable[Record],
    last_runs: dict[str, LastRun],
    holders: dict[str, int],
) -> list[StageStatus]:
    stored = {(record["name"], record["kind"] == "file"): record for record in records}
    stale = _staleness(catalog, last_runs)

    def of(name: str) -> StageStatus:
        kind = catalog.stages[name].kind if name in catalog.stages else "store"
        writers = catalog.writers.get(name, [name])
        theirs = [last_runs[writer] for writer in writers if writer in last_runs]
        run = max(theirs, key=lambda run: run.ended_at, default=None)
        return StageStatus(
            **dict(stored.get((name, kind == "export"), {}), name=name, kind=kind),
            last_execution=run.execution_id if run else None,
            last_run_at=run.ended_at if run else None,
            stale=next((stale[writer] for writer in writers if writer in stale), None),
            reserved_by=holders.get(name),
        )

    return [of(name) for name in sorted(names)]


async def services_of(database: Executor, catalog: Catalog) -> Services:
    live, ready = await services.live(database), await steps.open_queues(database)
    needed = {
        *ready,
        *(stage.definition.queue or DEFAULT_QUEUE for stage in catalog.stages.values()),
    }
    served = {queue for service in live for queue in service.queues}
    return Services(live=live, ready=ready, unserved=sorted(needed - served))


async def _locations(database: Executor, catalog: Catalog) -> list[RunLocation]:
    tracks = [name for name, it in catalog.tracks.items() if it.data_strategy or it.replicate]
    found: dict[object, RunLocation] = {}
    for row in await destinations.recent(database, tracks, _RUNS_SHOWN):
        placement, strategy = Placement(**row["placement"]), catalog.strategies.get(row["strategy"])
        periods = strategy.periods if strategy and row["finished_at"] else {}
        schemas = placement.schema_of("extracted"), placement.schema_of("processed")
        location = RunLocation(
            execution=row["id"],
            track=placement.track,
            connection=placement.connection,
            database=placement.database_name,
            extracted=schemas[0],
            processed=schemas[1],
            deletes_at={
                part: row["finished_at"] + timedelta(days=days)
                for part, days in periods.items()
                if days is not None and part not in row["deleted"]
            },
            deleted=row["deleted"],
        )
        found.setdefault((placement.track, placement.site, schemas), location)
    return list(found.values())


def _staleness(catalog: Catalog, last_runs: dict[str, LastRun]) -> dict[str, str]:
    reasons: dict[str, str] = {}
    for name in TopologicalSorter(catalog.upstream).static_order():
        stage, run = catalog.stages[name], last_runs.get(name)
        behind = [writer for writer in catalog.upstream[name] if writer in reasons]
        if run and run.moved_input:
            what = "was rolled back" if run.is_undone else "has changed"
            reasons[name] = f"{run.moved_input} {what}"
        elif run and run.fingerprint is None:
            reasons[name] = "its rows have been deleted"
        elif run and run.fingerprint != stage.fingerprint:
            reasons[name] = "its definition has changed"
        elif behind and (run or catalog.leaves_no_table(name)):
            reasons[name] = f"{behind[0]} is stale"
    return reasons
