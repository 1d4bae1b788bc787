"""Plans `rerail promote`: a run in production, whose commit also changes the definitions."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace

from rerail.coordinator.branches.steps import clearing
from rerail.coordinator.planning.changesets import as_changeset
from rerail.coordinator.planning.edits import Edits, stages_by_place
from rerail.coordinator.planning.footprint import of_stages
from rerail.coordinator.planning.resolution import plan_of, reach, resolve_track
from rerail.coordinator.planning.stage_steps import Occasion, stage_steps
from rerail.ledger import rollbacks, versions
from rerail.ledger.versions import Versions
from rerail.ledger.warehouses import Warehouses
from rerail.postgres import Database
from rerail.schemas.acceptance import accepted_id, accepting
from rerail.schemas.addresses import Addresses
from rerail.schemas.branches import DEFINITIONS, Branch, Redefinition
from rerail.schemas.catalog import Catalog
from rerail.schemas.confirmations import fingerprint
from rerail.schemas.errors import RefusedError
from rerail.schemas.jobs import Graph, Turns
from rerail.schemas.reports import Plan
from rerail.schemas.steps import ClearBranch
from rerail.storage import datasets, surveys
from rerail.words import some


@dataclass
class Promotion:
    latest: int | None  # production's version
    before: Catalog
    after: Catalog
    plan: Plan

    def basis(self, branch_version: int | None) -> tuple[int, ...]:
        return fingerprint(self.latest, branch_version, self.plan.basis)


async def plan_promotion(
    warehouses: Warehouses, catalogs: Versions, own: Catalog, accept: Collection[str]
) -> Promotion:
    """`own` are the branch's definitions. Raises RefusedError."""
    database, branch = warehouses.home, own.branch
    assert branch is not None
    (latest, before), after = await catalogs.latest(), own.without_branch
    is_based = await versions.are_same(database, latest, branch.base)
    if not is_based and before.model_dump_json() != after.model_dump_json():
        raise RefusedError(why_outdated(branch))
    accepted = {accepted_id(name, before, after) for name in accept}
    after = accepting(before, after, accepted, (latest or 0) + 1)
    edits = Edits(warehouses, before, after, accepted)
    if harms := await edits.harms():
        text = "\n".join(f"{place}: {harm}" for place, harm in harms)
        raise RefusedError(text.replace("rerail apply --", f"rerail promote {branch.name} --"))
    return Promotion(latest, before, after, await _plan(database, after, branch))


async def promotion_graph(warehouses: Warehouses, catalogs: Versions, asked: Occasion) -> Graph:
    database, branch = warehouses.home, asked.catalog.branch
    assert branch is not None
    promotion = await plan_promotion(warehouses, catalogs, asked.catalog, asked.request.accept)
    catalog, names = promotion.after, [step.stage for step in promotion.plan.steps]
    async with database.transaction() as session:
        version = await versions.store_aside(session, branch.name, catalog)
        await versions.create_schemas(session, catalog)
    occasion = replace(asked, catalog=catalog, version=version, takes_over=asked.version)
    params = await _last_params(database, asked.catalog, names)
    steps = [
        step.model_copy(update={"params": {**params.get(name, {}), **asked.request.params}})
        for name, step in zip(names, stage_steps(occasion, promotion.plan), strict=True)
    ]
    change = Redefinition(expected=promotion.latest, wanted=version)
    steps = as_changeset(occasion, steps, continues=False, redefines=change)
    last = clearing(ClearBranch(branch=branch.name, why="promoted"), version, [steps[-1].key])
    graph = Graph(branch.scope, [*steps, last.model_copy(update={"optional": True})])
    graph.turns = of_stages(catalog, names, None).turns | Turns({branch.scope, DEFINITIONS})
    graph.basis = promotion.basis(asked.version)
    graph.halts_on_failure = True  # or a later run could take over what it holds
    return graph


async def _plan(database: Database, catalog: Catalog, branch: Branch) -> Plan:
    """A stage that only tracks with a destination run is left to their next runs."""
    placed = {name for track, names in stages_by_place(catalog) if track for name in names}
    placed &= branch.reasons.keys()
    for track in catalog.tracks if placed else ():
        if not (catalog.tracks[track].data_strategy or catalog.tracks[track].replicate):
            placed -= {step.stage for step in resolve_track(catalog, track).steps}
    outputs = {table for name in placed for table in catalog.stages[name].outputs}
    built = await datasets.built(database, catalog, outputs)
    placed = {name for name in placed if built.isdisjoint(catalog.stages[name].outputs)}
    wanted = branch.reasons.keys() - placed
    wanted.update(reach(wanted, lambda it: placed.intersection(catalog.upstream[it])))
    return plan_of(catalog, {name: why for name, why in branch.reasons.items() if name in wanted})


async def _last_params(
    database: Database, own: Catalog, names: Collection[str]
) -> dict[str, Mapping[str, str]]:
    """Those that each stage last ran with in the branch."""
    survey = await surveys.survey(database, Addresses(own), [own.stages[it] for it in names])
    lasts = {name: it.own for (name, _), it in survey.standings.items() if it.own}
    origins = await rollbacks.origins(database, [it.step_id for it in lasts.values()])
    return {name: origins[it.step_id].params for name, it in lasts.items() if it.step_id in origins}


def why_outdated(branch: Branch) -> str:
    what = f" It lacks the edits of {some([*branch.lacks])}." if branch.lacks else ""
    return (
        f"Production's definitions have changed under the branch {branch.name}.{what} Merge those "
        f"changes into its files, and then: rerail run --branch {branch.name}"
    )
