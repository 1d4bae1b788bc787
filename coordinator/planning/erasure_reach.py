"""Follows a table's rows to all that was made from them, in every place where they are."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field

from rerail.coordinator.planning.erasure_sites import records_of
from rerail.coordinator.planning.resolution import reach, resolve
from rerail.coordinator.planning.unread_rows import unread_rows
from rerail.ledger import erasures, rollbacks
from rerail.ledger.warehouses import Warehouses
from rerail.postgres import Database, Executor
from rerail.schemas.addresses import Addresses
from rerail.schemas.catalog import Catalog, Stage
from rerail.schemas.destinations import Placement, Site
from rerail.schemas.errors import RefusedError
from rerail.schemas.surveys import LastLoad, Survey
from rerail.storage import databases, datasets, erasing, surveys


@dataclass
class Place:
    """The projects' own schemas, or one destination. Tables and exports go by name."""

    addresses: Addresses
    is_current: bool  # otherwise it has what an earlier run of its track left
    reached: set[str]  # the erased table, and all that is derived from it
    derived: list[str] = field(default_factory=list)  # those of them that have stored anything
    recomputed: dict[str, dict[str, str]] = field(default_factory=dict)  # stages, with parameters
    histories: set[str] = field(default_factory=set)  # and others that cannot be computed again
    rewritten: set[str] = field(default_factory=set)  # paths
    exported: set[str] = field(default_factory=set)


def downstream(catalog: Catalog, table: str) -> list[Stage]:
    """In dependency order, with its writers and with all virtual inputs."""
    return [catalog.stages[step.stage] for step in resolve(catalog, catalog.writers[table]).steps]


async def places_of(warehouses: Warehouses, catalog: Catalog, tables: Sequence[str]) -> list[Place]:
    """`tables` are the erased one and its rejects. Rerail's own schemas come first."""
    stages = downstream(catalog, tables[0])
    places = [Place(Addresses(catalog), is_current=True, reached={*tables})]
    await _follow(warehouses.home, warehouses.home, places[0], stages)
    ids = [catalog.id_of(stage.name) for stage in stages]
    for placement, is_current in _distinct(await erasures.placements(warehouses.home, ids)):
        if placement.database_name and not await databases.exists(warehouses, placement):
            continue
        places.append(Place(Addresses(catalog, placement), is_current, {*places[0].reached}))
        async with records_of(warehouses, placement) as records:
            await _follow(warehouses.home, records, places[-1], stages)
    for place in (it for it in places if not it.is_current):
        shared = (
            it for it in places if it.is_current and it.addresses.site == place.addresses.site
        )
        current = {it.addresses.of(name) for it in shared for name in it.derived}
        place.derived = [name for name in place.derived if place.addresses.of(name) not in current]
    return places


async def in_no_place(
    records: Executor, site: Site, places: Sequence[Place], tables: Collection[str]
) -> set[str]:
    """Those that a site has from runs which a restored ledger has lost."""
    names = {places[0].addresses.catalog.id_of(it): it for it in tables}
    known = {
        place.addresses.of(name).key
        for place in places
        for name in tables
        if place.addresses.site == site
    }
    found = await erasing.copies(records, names)
    return {names[it.definition_id] for it in found if it.kind == "table" and it.key not in known}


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


async def _follow(home: Database, records: Database, place: Place, stages: Sequence[Stage]) -> None:
    catalog, placement = place.addresses.catalog, place.addresses.placement
    survey = await surveys.survey(records, place.addresses, stages)
    inputs = {name for stage in stages for name in stage.inputs}
    at_home = await datasets.built(home, catalog, inputs) if placement else set()
    for stage in (it for it in stages if not place.reached.isdisjoint(it.inputs)):
        stored = {it: found for it in stage.outputs if (found := survey.table(it))}
        lasts = (survey.standing(stage.name, it).own for it in stored if place.is_current)
        last = max(filter(None, lasts), key=lambda it: it.id, default=None)
        needed = with_virtual_inputs(catalog, stage)
        params = await _params_of(home, last) if last else {}
        can_run = params is not None and all(_can_run(survey, it, at_home) for it in needed)
        if _writes_history(survey, stage) or (last and not can_run):
            place.histories.update(stored)
            continue
        place.reached.update(stage.outputs)
        place.derived += (name for name in stored if name not in place.derived)
        if last:
            place.recomputed |= {it.name: params or {} for it in needed}
        if stage.kind == "export" and stored:
            files = await erasing.exported_files(records, stored[stage.name].id)
            place.exported.update(file.path for _, file, stands in files if stands)
            if last and last.file and _fits(last.file.path, stage.definition.file):
                place.rewritten.add(last.file.path)
    histories = [it.name for it in stages if not place.histories.isdisjoint(it.outputs)]
    if why := unread_rows(survey, histories, place.recomputed):
        raise RefusedError(why)
    await _add_former_readers(records, place, survey)


async def _add_former_readers(records: Database, place: Place, survey: Survey) -> None:
    """A table that is no longer defined has no erase of its own, so its readers count too."""
    catalog, seen = place.addresses.catalog, set[int]()
    read = {found.id for name in place.reached if (found := survey.table(name))}
    while read:
        seen |= read
        readers = await erasing.former_readers(records, read)
        names = {id_: catalog.name_of(definition) for id_, definition in readers.items()}
        place.histories |= {*names.values()} - place.reached
        read = {id_ for id_, name in names.items() if name not in catalog.writers} - seen


async def _params_of(ledger: Database, last: LastLoad) -> dict[str, str] | None:
    """Those of its run. None if it needed some, and `keep_history` has pruned them."""
    if origin := (await rollbacks.origins(ledger, [last.step_id])).get(last.step_id):
        return origin.params
    return None if last.contract.params or last.contract.window else {}


def _fits(path: str, pattern: str) -> bool:
    """Whether an export's `file` is still the one that gave this path."""
    return bool(re.fullmatch(".*".join(map(re.escape, re.split(r"\{.*?\}+", pattern))), path))


def with_virtual_inputs(catalog: Catalog, stage: Stage) -> list[Stage]:
    names = reach([stage.name], lambda it: filter(catalog.leaves_no_table, catalog.upstream[it]))
    return [stage, *(catalog.stages[name] for name in names)]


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
    """An input that has expired in a destination is not to be read from elsewhere."""
    return not _writes_history(survey, stage) and all(
        found.built if (found := survey.table(name)) else name in at_home
        for name in stage.inputs
        if not survey.addresses.catalog.is_virtual(name)
    )
