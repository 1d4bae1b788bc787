"""Runs whose undo data has expired. They are undone together, by computing what stood before."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import groupby

from rerail.coordinator.rollback import saga
from rerail.ledger.versions import Versions
from rerail.ledger.warehouses import Warehouses
from rerail.schemas.catalog import Catalog
from rerail.schemas.destinations import Site
from rerail.schemas.errors import RefusedError
from rerail.schemas.records import Dataset, Run
from rerail.schemas.steps import Origin
from rerail.storage.recipes import NoRecipeError, Recipes
from rerail.storage.retention import Activity


@dataclass(eq=False)
class Group:
    """One step undoes these runs, since the states between them are not to be had."""

    site: Site
    runs: list[Run] = field(default_factory=list)  # newest first
    expired: set[int] = field(default_factory=set)  # the datasets that are computed again


def grouped(
    runs: Sequence[Run], origins: Mapping[int, Origin], expired: set[tuple[int, int]]
) -> list[Group]:
    """In the order in which they are undone. `expired` has the steps and datasets of such loads.

    They follow the other runs of their commit, inputs first, so that most inputs are back by then.
    """
    groups = []
    for _, stretch in groupby(runs, key=lambda run: bool(run.task)):
        # An export's later runs can be undone one by one, as its file needs no record of rows.
        candidates = [
            run
            for run in stretch
            if not run.has_file or (run.step_id, run.loads[0].dataset_id) in expired
        ]
        found = []
        for site, joined in _sharing_outputs(candidates, origins):
            loads = {(run.step_id, load.dataset_id) for run in joined for load in run.loads}
            if datasets := {dataset for _, dataset in loads & expired}:
                found.append(Group(site, joined, datasets))
        groups += sorted(found, key=lambda it: (it.runs[0].has_file, it.runs[-1].serial))
    return groups


def _sharing_outputs(
    runs: Iterable[Run], origins: Mapping[int, Origin]
) -> list[tuple[Site, list[Run]]]:
    by_place: dict[tuple[Site, object], tuple[Site, list[Run]]] = {}
    for run in runs:
        site = origins[run.step_id].site
        places = [(site, saga.place_of(load)) for load in run.loads]
        met = {id(by_place[it]): by_place[it] for it in places if it in by_place}
        joined, *merged = [*met.values()] or [(site, [])]
        for member in (run, *(it for _, others in merged for it in others)):
            joined[1].append(member)
            by_place |= {(site, saga.place_of(load)): joined for load in member.loads}
    distinct = {id(it): it for it in by_place.values()}.values()
    return [(site, saga.in_undo_order(joined)) for site, joined in distinct]


async def check(
    warehouses: Warehouses,
    catalog: Catalog,
    runs: Sequence[Run],
    groups: Sequence[Group],
    written: Mapping[int, Sequence[Dataset]],
    activity: Activity,
) -> None:
    """Raises RefusedError, unless each group will find all that it needs when its turn comes."""
    versions, undone = Versions(warehouses.home), set[int]()
    in_groups = {run.step_id for group in groups for run in group.runs}
    for _, stretch in groupby(runs, key=lambda run: bool(run.task)):
        steps = {run.step_id for run in stretch}
        undone |= steps - in_groups
        for group in (it for it in groups if it.runs[0].step_id in steps):
            async with warehouses.at(group.site) as records:
                recipes = Recipes(warehouses.home, records, versions, group.runs, undone, activity)
                await _check_group(recipes, catalog, group, written)
            undone |= {run.step_id for run in group.runs}


async def _check_group(
    recipes: Recipes, catalog: Catalog, group: Group, written: Mapping[int, Sequence[Dataset]]
) -> None:
    oldest = {it.id: (it, run) for run in group.runs for it in written[run.step_id]}
    for dataset, run in map(oldest.__getitem__, sorted(group.expired)):
        try:
            if file := run.loads[0].file:
                await recipes.of_file(file)
            else:
                await recipes.of_table(dataset)
        except NoRecipeError as why:
            raise RefusedError(
                f"The undo data of {catalog.name_of(dataset.definition_id)} in execution "
                f"{run.execution_id} is no longer kept, and it cannot be computed again: {why}. "
                "`rerail status` shows how far back each track goes."
            ) from None
