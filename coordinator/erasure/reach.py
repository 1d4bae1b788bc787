"""Follows a table's rows to all that was made from them, in every place where they are."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field

from rerail.coordinator.erasure.sites import records_of
from rerail.coordinator.erasure.traces import Traces
from rerail.coordinator.planning.placing import is_at_hand
from rerail.coordinator.planning.resolution import plan_of, reach
from rerail.coordinator.planning.unread_rows import unread_rows
from rerail.ledger import erasures, rollbacks
from rerail.ledger.warehouses import Warehouses
from rerail.postgres import Database, Executor
from rerail.schemas.addresses import Addresses
from rerail.schemas.catalog import Catalog
from rerail.schemas.destinations import HOME, Placement, Site
from rerail.schemas.errors import RefusedError
from rerail.schemas.records import Dataset, DatasetKey, ExportedFile
from rerail.schemas.stages import Stage
from rerail.schemas.surveys import LastLoad, Survey
from rerail.storage import databases, datasets, descent, erasing, surveys
from rerail.storage.descent import Trace
from rerail.storage.last_params import mislabelled_exports


@dataclass
class Place:
    """The projects' own schemas, or one destination. Tables and exports go by name."""

    addresses: Addresses
    is_current: bool  # otherwise it has what an earlier run of its track left
    reached: set[str]  # the erased table, and all that is derived from it
    stages: list[Stage] = field(default_factory=list)  # that it may pass through, in their order
    derived: list[str] = field(default_factory=list)  # those of them that have stored anything
    recomputed: dict[str, dict[str, str]] = field(default_factory=dict)  # stages, with parameters
    histories: set[str] = field(default_factory=set)  # and others that cannot be computed again
    # Derived tables that nothing writes any more, each with whether its present rows have to go.
    abandoned: list[tuple[Dataset, bool]] = field(default_factory=list)
    rewritten: set[str] = field(default_factory=set)  # paths
    # By export and step, the last file at each path that was made from the rows.
    exported: dict[DatasetKey, dict[int, ExportedFile]] = field(default_factory=dict)

    @property
    def shaped_by_rows(self) -> set[str]:
        """A dbt model or a hook can turn values into columns, and its readers can pass those on."""
        catalog = self.addresses.catalog
        shapers = [it.name for it in self.stages if not it.selects and it.kind != "source"]
        names = [*shapers, *reach(shapers, catalog.readers.__getitem__)]
        return {output for name in names for output in catalog.stages[name].outputs}


@dataclass
class Reach:
    places: list[Place]  # Rerail's own schemas come first
    rejects: set[str]  # the ids of the stores that have, or have had, the table's bad rows
    traced: set[str]  # the ids of all that runs have made from it

    @property
    def stages(self) -> list[Stage]:
        return [*{it.name: it for place in self.places for it in place.stages}.values()]


async def reach_of(warehouses: Warehouses, catalog: Catalog, table: str) -> Reach:
    """By what runs have read, and by what the definitions would have them read next."""
    home, found = warehouses.home, Reach([], set(), set())
    stage = catalog.stages.get(table)
    own = {table, *(stage.outputs if stage else ())}
    found.rejects.update(map(catalog.id_of, own - {table}))
    erasable = [
        catalog.id_of(it) for it, by in catalog.writers.items() if by and not catalog.is_virtual(it)
    ]

    async def traces_at(records: Database, at_home: Sequence[Trace]) -> list[Trace]:
        found.rejects |= await erasing.rejects_of(records, catalog.id_of(table))
        ids = {catalog.id_of(table), *found.rejects}
        traces = await descent.traces(records, ids, erasable, at_home)
        found.traced.update(it.dataset.definition_id for it in traces)
        return traces

    places, at_home = found.places, await traces_at(home, [])
    places.append(Place(Addresses(catalog), is_current=True, reached={*own}))
    await _follow(home, home, places[0], table, at_home)
    await _add_exported(home, places[0], at_home, at_home)
    ids = [catalog.id_of(stage.name) for stage in places[0].stages]
    for placement, is_current in _distinct(await erasures.placements(home, ids, found.traced)):
        if placement.database_name and not await databases.exists(warehouses, placement):
            continue
        places.append(Place(Addresses(catalog, placement), is_current, {*places[0].reached}))
        async with records_of(warehouses, placement) as records:
            traces = at_home if placement.site == HOME else await traces_at(records, at_home)
            await _follow(home, records, places[-1], table, traces)
            await _add_exported(records, places[-1], traces, at_home)
    for place in (it for it in places if not it.is_current):
        shared = (
            it for it in places if it.is_current and it.addresses.site == place.addresses.site
        )
        current = {it.addresses.of(name) for it in shared for name in it.derived}
        place.derived = [name for name in place.derived if place.addresses.of(name) not in current]
    return found


async def in_no_place(
    records: Executor, site: Site, places: Sequence[Place], tables: Collection[str]
) -> set[str]:
    """Those that a site has from runs which a restored ledger has lost."""
    names = {places[0].addresses.catalog.id_of(it): it for it in tables}
    here = [place.addresses for place in places if place.addresses.site == site]
    found = (it for it in await erasing.copies(records, names) if it.kind == "table")
    return {names[it.definition_id] for it in found if not any(at.has(it.key) for at in here)}


def _distinct(newest_first: Sequence[tuple[Placement, bool]]) -> list[tuple[Placement, bool]]:
    """One for each pair of schemas, with whether that is where its track last published."""
    current: dict[str, Placement] = {}
    for placement in (it for it, is_shown in newest_first if is_shown):
        current.setdefault(placement.track_id, placement)
    found: dict[object, tuple[Placement, bool]] = {}
    for it in (*current.values(), *(it for it, _ in newest_first)):
        where = (it.track_id, it.site, *map(it.schema_of, it.schemas))
        found.setdefault(where, (it, current.get(it.track_id) is it))
    return [*found.values()]


async def _follow(
    home: Database, records: Database, place: Place, table: str, traces: Sequence[Trace]
) -> None:
    catalog, placement = place.addresses.catalog, place.addresses.placement
    on_record = Traces(place.addresses, traces)
    readers = on_record.stages - {*catalog.writers[table]}
    roots = [*catalog.writers[table], *sorted(readers)]
    wanted = dict.fromkeys([*roots, *reach(roots, catalog.readers.__getitem__)], "after an erase")
    stages = place.stages = [catalog.stages[it.stage] for it in plan_of(catalog, wanted).steps]
    survey = await surveys.survey(records, place.addresses, stages)
    inputs = {name for stage in stages for name in stage.inputs}
    at_home = await datasets.built(home, catalog, inputs) if placement else set()
    paths = {}  # of the exports' last files
    for stage in (it for it in stages if it.name in readers or place.reached & it.inputs.keys()):
        stored = {it: found for it in stage.outputs if (found := survey.table(it))}
        lasts = (survey.standing(stage.name, it).own for it in stored if place.is_current)
        last = max(filter(None, lasts), key=lambda it: it.id, default=None)
        needed = catalog.with_virtual_inputs(stage.name)
        params = await _params_of(home, last) if last else {}
        can_run = params is not None and all(_can_run(survey, it, at_home) for it in needed)
        if _writes_history(survey, stage) or (last and not can_run):
            tables = (name for name, it in stored.items() if it.kind != "file")
            place.histories.update(name for name in tables if not stored[name].layout.view)
            continue
        place.reached.update(stage.outputs)
        place.derived += (name for name in stored if name not in place.derived)
        if last:
            place.recomputed |= {it.name: params or {} for it in needed}
        file = last and last.file
        if stage.kind == "export" and file and _fits(file.path, stage.definition.file):
            paths[stage.name] = file.path
    for name in await mislabelled_exports(home, records, place.addresses, place.recomputed):
        del place.recomputed[name]  # its last file is dealt with as its earlier ones are
    place.rewritten.update(path for name, path in paths.items() if name in place.recomputed)
    histories = [it.name for it in stages if not place.histories.isdisjoint(it.outputs)]
    if why := unread_rows(survey, histories, place.recomputed):
        raise RefusedError(why)
    _add_unwritten(place, on_record)


def _add_unwritten(place: Place, on_record: Traces) -> None:
    catalog = place.addresses.catalog
    written = (it for name in place.recomputed for it in catalog.stages[name].outputs)
    for it in on_record.unwritten(written):
        if on_record.is_derived_table(it):
            place.abandoned.append((it.dataset, it.until is None))
        elif it.dataset.kind != "file":
            place.histories.add(on_record.name(it.dataset))


async def _add_exported(
    records: Database, place: Place, traces: Sequence[Trace], at_home: Sequence[Trace]
) -> None:
    exports = {it.dataset.key: it.dataset.id for it in traces if it.dataset.kind == "file"}
    for key in filter(place.addresses.has, exports):
        place.exported[key] = await descent.last_files(records, exports[key], traces, at_home)


async def _params_of(ledger: Database, last: LastLoad) -> dict[str, str] | None:
    """Those of its run. None if it needed some, and `keep_history` has pruned them."""
    if origin := (await rollbacks.origins(ledger, [last.step_id])).get(last.step_id):
        return origin.params
    return None if last.contract.params or last.contract.window else {}


def _fits(path: str, pattern: str) -> bool:
    """Whether an export's `file` is still the one that gave this path."""
    return bool(re.fullmatch(".*".join(map(re.escape, re.split(r"\{.*?\}+", pattern))), path))


def _writes_history(survey: Survey, stage: Stage) -> bool:
    """Or a table that it shares with one, or whose present rows were loaded as one."""
    catalog, placement = survey.addresses.catalog, survey.addresses.placement
    for table in (it for it in stage.outputs if not catalog.is_virtual(it)):
        standing = survey.standing(stage.name, table)
        then = standing.own.contract if standing.own else None
        now = catalog.contract(stage.name, table, placement, then)
        if any(it and it.history for it in (now, then, *standing.others.values())):
            return True
    return False


def _can_run(survey: Survey, stage: Stage, at_home: set[str]) -> bool:
    return not _writes_history(survey, stage) and all(
        name in at_home if (is_here := is_at_hand(survey, name)) is None else is_here
        for name in stage.inputs
        if not survey.addresses.catalog.is_virtual(name)
    )
