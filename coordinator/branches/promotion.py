"""Plans `rerail promote`: a run in production, whose commit also changes the definitions."""

from collections.abc import Collection
from dataclasses import dataclass, replace

from rerail.coordinator.branches.params import with_last_params
from rerail.coordinator.branches.steps import clearing
from rerail.coordinator.planning.changesets import as_changeset
from rerail.coordinator.planning.edits import Edits, stages_by_place
from rerail.coordinator.planning.footprint import of_stages
from rerail.coordinator.planning.resolution import plan_of, reach, stages_run_by
from rerail.coordinator.planning.stage_steps import Occasion, stage_steps
from rerail.ledger import versions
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
from rerail.storage.last_params import mislabelled_exports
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
    return Promotion(latest, before, after, await _plan(database, own, branch))


async def promotion_graph(warehouses: Warehouses, catalogs: Versions, asked: Occasion) -> Graph:
    database, branch = warehouses.home, asked.catalog.branch
    assert branch is not None
    promotion = await plan_promotion(warehouses, catalogs, asked.catalog, asked.request.accept)
    catalog, names = promotion.after, [step.stage for step in promotion.plan.steps]
    async with database.transaction() as session:
        version = await versions.store_aside(session, branch.name, catalog)
        await versions.create_schemas(session, catalog)
    occasion = replace(asked, catalog=catalog, version=version, takes_over=asked.version)
    steps = stage_steps(occasion, promotion.plan)
    given = asked.request.params
    steps = await with_last_params(database, asked.catalog, steps, given, promotion.before)
    params = {step.stage or "": step.params for step in steps}
    left = await mislabelled_exports(database, database, Addresses(catalog), params)
    steps = [step for step in steps if step.stage not in left]
    change = Redefinition(expected=promotion.latest, wanted=version)
    steps = as_changeset(occasion, steps, continues=False, redefines=change)
    last = clearing(ClearBranch(branch=branch.name, why="promoted"), version, [steps[-1].key])
    graph = Graph(branch.scope, [*steps, last.model_copy(update={"optional": True})])
    graph.turns = of_stages(catalog, names, None).turns | Turns({branch.scope, DEFINITIONS})
    if left:
        why = "since their inputs have run with other parameters"
        graph.notes.append(f"These exports are left to their next run, {why}: {some([*left])}.")
    graph.basis = promotion.basis(asked.version)
    graph.halts_on_failure = True  # or a later run could take over what it holds
    return graph


async def _plan(database: Database, own: Catalog, branch: Branch) -> Plan:
    """What it leaves out follows with its next run in production, as after an apply."""
    catalog, stages = own.without_branch, branch.reasons.keys()
    outputs = {table for name in stages for table in catalog.stages[name].outputs}
    built = await datasets.built(database, catalog, outputs)
    unbuilt = {name for name in stages if built.isdisjoint(catalog.stages[name].outputs)}
    wanted = stages - (_only_placed(catalog) & unbuilt) - await _never_run(database, own, branch)
    wanted.update(reach(wanted, lambda it: unbuilt.intersection(catalog.upstream[it])))
    return plan_of(catalog, {name: why for name, why in branch.reasons.items() if name in wanted})


def _only_placed(catalog: Catalog) -> set[str]:
    """The stages that tracks run, but only with a destination."""
    placed = {name for track, names in stages_by_place(catalog) if track for name in names}
    for name, track in catalog.tracks.items() if placed else ():
        if not (track.data_strategy or track.replicate):
            placed -= {*stages_run_by(catalog, name)}
    return placed


async def _never_run(database: Database, own: Catalog, branch: Branch) -> set[str]:
    """The unedited histories and exports that the branch has not run. Nobody asked for a run."""
    stages = [
        own.stages[name]
        for name in branch.reasons.keys() - {*branch.edited}
        if own.stages[name].kind == "export" or own.is_history(name)
    ]
    standings = (await surveys.survey(database, Addresses(own), stages)).standings
    have_run = {name for (name, _), it in standings.items() if it.own and it.own.execution_id}
    return {stage.name for stage in stages} - have_run


def why_outdated(branch: Branch) -> str:
    name = branch.name
    text = f"Production's definitions have changed under the branch {name}."
    if not branch.lacks:
        return f"{text} Merge those changes into its files, and then: rerail run --branch {name}"
    return (
        f"{text} It lacks the edits of {some([*branch.lacks])}. Merge them into its files and run "
        f"it again. If it is to change them further, first: rerail branch delete {name}"
    )
