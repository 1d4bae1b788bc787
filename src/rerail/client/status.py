"""How every table stands."""

from collections.abc import Iterable, Sequence
from datetime import timedelta
from functools import reduce
from typing import Any

from rerail.client.check_status import check_statuses
from rerail.client.installation import Installation
from rerail.client.track_status import track_statuses
from rerail.coordinator.planning.placing import existing_placement
from rerail.coordinator.planning.resolution import reach
from rerail.definitions.graphs import in_order
from rerail.ledger import destinations, executions, listing, schedules, services, steps, turns
from rerail.ledger.warehouses import Warehouses
from rerail.postgres import Database, Executor, Record
from rerail.schemas.addresses import Addresses
from rerail.schemas.branches import Branch
from rerail.schemas.catalog import Catalog
from rerail.schemas.coverage import Coverage
from rerail.schemas.decisions import Situation, why_stale
from rerail.schemas.destinations import Placement
from rerail.schemas.reports import RunLocation, StageStatus, Status, WindowRange
from rerail.schemas.services import Services
from rerail.schemas.stages import Stage
from rerail.schemas.step_settings import DEFAULT_QUEUE
from rerail.schemas.surveys import WARNINGS, Survey
from rerail.schemas.windows import merged, within
from rerail.storage import datasets, published_names
from rerail.storage.retention import Activity
from rerail.storage.sites import records_at
from rerail.storage.situations import Situations

_RUNS_SHOWN = 10
_HELD_SHOWN = 100


async def status(installation: Installation, track: str | None, branch: str | None) -> Status:
    database, (version, catalog) = installation.database, await installation.catalog(branch)
    activity = as_of, active = await executions.active_ids(database)
    if placement := await existing_placement(database, catalog, track):
        stages = await _in_destination(installation.warehouses, catalog, placement, activity)
        async with installation.warehouses.at(placement.site) as there:
            tracks = await track_statuses(database, there, catalog, activity, placement)
    elif catalog.branch:
        tracks, stages = [], await _in_branch(database, catalog, catalog.branch, activity)
    else:
        tracks = await track_statuses(database, database, catalog, activity)
        stages = await stage_statuses(
            database, catalog, await datasets.status(database, as_of, active)
        )
    return Status(
        version=version,
        stages=stages,
        tracks=tracks,
        active=reversed(await listing.public(database, active)),
        held=await listing.public(database, await executions.held(database, _HELD_SHOWN, branch)),
        services=await services_of(database, catalog),
        schedules=await schedules.status(database),
        destinations=await _locations(database, catalog),
    )


async def stage_statuses(
    database: Database, catalog: Catalog, records: Iterable[Record], names: Sequence[str] = ()
) -> list[StageStatus]:
    """`records` are what is known of their datasets. By default, of all stages and stores."""
    stages = _behind(catalog, names) if names else [*catalog.stages.values()]
    found = await Situations.before_run(database, database, Addresses(catalog), stages)
    statuses = await _statuses(database, found, stages, records, await turns.holders(database))
    return [statuses[name] for name in sorted(names or statuses)]


def _behind(catalog: Catalog, tables: Sequence[str]) -> list[Stage]:
    """The stages on which it depends whether these are stale."""
    writers = {writer for table in tables for writer in catalog.writers.get(table, [table])}
    return [catalog.stages[it] for it in (*writers, *reach(writers, catalog.upstream.__getitem__))]


async def _in_branch(
    database: Database, catalog: Catalog, branch: Branch, activity: Activity
) -> list[StageStatus]:
    schemas, own = [*map(branch.schema_of, catalog.projects)], {*map(catalog.id_of, branch.tables)}
    shared = (it for it in await datasets.status(database, *activity) if it[0] not in own)
    records = [*shared, *await datasets.status(database, *activity, schemas=schemas)]
    return await stage_statuses(database, catalog, records)


async def _in_destination(
    warehouses: Warehouses, catalog: Catalog, placement: Placement, activity: Activity
) -> list[StageStatus]:
    addresses, holders = Addresses(catalog, placement), await turns.holders(warehouses.home)
    async with records_at(warehouses, placement.site) as there:
        schemas = [*map(placement.schema_of, placement.schemas)]
        records = await datasets.status(there, *activity, schemas=schemas)
        stages = [*catalog.stages.values()]
        found = await Situations.before_run(warehouses.home, there, addresses, stages)
        statuses = await _statuses(there, found, stages, records, holders)
    stored = {catalog.name_of(record["definition_id"]) for record in records}
    return [it for name, it in sorted(statuses.items()) if it.last_execution or name in stored]


async def _statuses(
    database: Executor,
    found: Situations,
    stages: Sequence[Stage],
    records: Iterable[Record],
    holders: dict[str, int],
) -> dict[str, StageStatus]:
    """Of these stages, and of the stores that no other writes."""
    survey = found.survey
    catalog, placement = survey.addresses.catalog, survey.addresses.placement
    stored = {(it["definition_id"], it["kind"] == "file"): dict(it) for it in records}
    situations = {stage.name: await found.of(stage, params=None) for stage in stages}
    built = {
        name: it.id for name in catalog.checks.by_table if (it := survey.table(name)) and it.built
    }
    stale, checked = _staleness(survey, situations), await check_statuses(database, catalog, built)

    tables = {name: it.id for name in catalog.writers if (it := survey.table(name))}
    losses = await published_names.losses(database, tables.values())

    def of(name: str) -> StageStatus:
        kind = catalog.stages[name].kind if name in catalog.stages else "store"
        if kind == "store":
            written = [(writer, name) for writer in catalog.writers[name]]
        else:
            written = [(name, table) for table in catalog.stages[name].outputs]
        loads = filter(None, (survey.standing(*it).last for it in written))
        last = max(loads, key=lambda load: load.id, default=None)
        kinds = (situations[stage][table].now.history for stage, table in written)
        record = stored.get((catalog.id_of(name), kind == "export"), {})
        warned = last.state.get(WARNINGS) if last and kind != "store" else None
        return StageStatus(
            **{key: value for key, value in record.items() if key not in ("definition_id", "kind")},
            **_windows([it for s, table in written if (it := situations[s][table].coverage)]),
            name=name,
            kind=kind,
            branch=next(filter(None, (survey.addresses.of(it).branch for _, it in written)), None),
            history=None if kind == "export" else any(kinds),
            is_view=catalog.is_view(name),
            last_execution=(last.execution_id or None) if last else None,  # a fork has none
            last_run_at=last.ended_at if last else None,
            stale=next((stale[it] for it in written if it in stale), None),
            published_as=_published_as(survey.addresses, name),
            lost=losses.get(tables.get(name, 0)),
            warnings=[*(warned if isinstance(warned, list) else ()), *checked[name].warnings],
            unchecked=checked[name].unchecked,
            reserved_by=holders.get(catalog.resource(name, placement)),
        )

    stores = (it for it in catalog.stores if situations.keys() >= {*catalog.writers[it]})
    return {name: of(name) for name in (*situations, *stores)}


def _published_as(addresses: Addresses, name: str) -> str | None:
    view = addresses.of(name).view
    return view if view in addresses.catalog.published_elsewhere else None


def _windows(coverages: Sequence[Coverage]) -> dict[str, Any]:
    """Of several tables or writers, what all of them cover, and what any of them lacks."""
    alike = [it for it in coverages if it.column_type == coverages[0].column_type]
    if not alike:
        return {}
    found = {
        "covered": reduce(within, (it.covered for it in alike)),
        "gaps": merged(*(it.open for it in alike)),
    }
    return {
        name: [WindowRange(start=start.text, end=end.text) for start, end in windows]
        for name, windows in found.items()
    }


async def services_of(database: Executor, catalog: Catalog) -> Services:
    live, ready = await services.live(database), await steps.open_queues(database)
    needed = {
        *ready,
        *(stage.definition.queue or DEFAULT_QUEUE for stage in catalog.stages.values()),
    }
    served = {queue for service in live for queue in service.queues}
    return Services(live=live, ready=ready, unserved=sorted(needed - served))


async def _locations(database: Executor, catalog: Catalog) -> list[RunLocation]:
    tracks = [
        catalog.id_of(name)
        for name, it in catalog.tracks.items()
        if it.data_strategy or it.replicate
    ]
    found: dict[object, RunLocation] = {}
    for row in await destinations.recent(database, tracks, _RUNS_SHOWN):
        placement = Placement(**row["placement"])
        periods = (row["finished_at"] and row["periods"]) or {}
        schemas = placement.schema_of("extracted"), placement.schema_of("processed")
        location = RunLocation(
            execution=row["id"],
            track=catalog.name_of(placement.track_id),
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
        found.setdefault((placement.track_id, placement.site, schemas), location)
    return list(found.values())


def _staleness(
    survey: Survey, situations: dict[str, dict[str, Situation]]
) -> dict[tuple[str, str], str]:
    """Why, by stage and table."""
    catalog, reasons, stale_tables = survey.addresses.catalog, {}, set[str]()
    for name in in_order({name: catalog.upstream[name] for name in situations}):
        stale_inputs = [it for it in catalog.stages[name].inputs if it in stale_tables]
        for table, situation in situations[name].items():
            behind = next(filter(situation.heeds, stale_inputs), None)
            last = survey.standing(name, table).last
            why = "its rows have been deleted" if last and last.is_cleared else why_stale(situation)
            if behind and (last or catalog.is_virtual(table)):
                why = why or f"{behind} is stale"
            if why:
                reasons[name, table] = why
                stale_tables.add(table)
    return reasons
