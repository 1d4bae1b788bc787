"""What a request takes out of which sources."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from rerail.coordinator.planning.resolution import full_name
from rerail.coordinator.retraction.files import LoadedFiles
from rerail.coordinator.retraction.places import steps_of
from rerail.postgres import Executor
from rerail.schemas.addresses import Addresses
from rerail.schemas.catalog import Catalog
from rerail.schemas.contracts import Contract
from rerail.schemas.destinations import Placement
from rerail.schemas.errors import NotFoundError, RefusedError, UsageError
from rerail.schemas.records import Dataset, Load, Run
from rerail.schemas.requests import Request
from rerail.schemas.retractions import Retraction, retractions_in
from rerail.schemas.stages import SourceStage
from rerail.schemas.steps import Origin
from rerail.schemas.surveys import LastLoad
from rerail.storage import checkpoints, surveys
from rerail.words import some


async def choose(
    home: Executor, database: Executor, addresses: Addresses, request: Request
) -> dict[str, Retraction]:
    """By source. `database` is that of the addresses."""
    catalog, execution = addresses.catalog, request.execution or 0
    named = _source(catalog, full_name(catalog, request.target)) if request.target else None
    if named and request.file:
        return {named.name: await _of_file(database, addresses, named, request.file)}
    loads, steps = defaultdict(list), await steps_of(home, execution)
    for source_id, scope, load in await checkpoints.source_loads(database, execution, steps):
        name = catalog.name_of(source_id)
        if scope == addresses.of(name).key.scope and (named is None or named.name == name):
            loads[name].append(load)
    found = {}
    for name, ids in sorted(loads.items()):
        stage = _source(catalog, name)
        try:
            if retraction := await _of_loads(database, addresses, stage, ids):
                found[name] = retraction
        except RefusedError as error:
            one = f"\nTo retract from one source alone: rerail retract NAME --execution {execution}"
            raise RefusedError(f"{error}{one * (len(loads) > 1)}") from None
    if not found:
        where = named.name if named else "any source"
        raise RefusedError(f"Nothing that execution {execution} loaded is in {where}.")
    return found


def advice_on(runs: Sequence[Run], origins: Mapping[int, Origin]) -> str:
    """For a rollback of these that is refused: a sentence to append, if a retract would serve."""
    serves = {
        run.execution_id
        for run in runs
        if not run.is_held and (origin := origins.get(run.step_id))
        for load in run.loads[:1]
        if load.contract and load.contract.shape.origin and load.counts
        if not (_why_not(load.contract, origin.placement) or _is_retract(run, load))
    }
    if len(serves) != 1:
        return ""
    (execution,) = serves
    return (
        f" To take out only what execution {execution} loaded, and keep the later loads: "
        f"rerail retract --execution {execution}"
    )


def _why_not(contract: Contract, placement: Placement | None) -> str | None:
    """What keeps any load from being taken out of a source, as a clause with the way on."""
    shape = contract.shape
    if _keeps_only_last_load(contract):
        return "holds only what its last load gave. Mend or remove that and run it, or roll it back"
    if placement and placement.expires and shape.appends:
        return "has rows that expire there, and some could come back. Roll it back, or rebuild it"
    if shape.origin != "file" and shape.strategy == "scd2":
        return "keeps versions of what it fetches, which cannot be replayed. Roll it back instead"
    if shape.origin != "file" and not contract.history:
        return "is derived from what it fetches. Mend that, and rebuild it"
    # Whether a dlt resource has a cursor shows only in its state, which the rehearsal reads.
    if shape.origin not in ("file", "dlt") and shape.strategy == "merge" and not shape.cursor:
        return (
            "merges with no cursor, so it is not on record which rows later runs gave again. "
            "Mend them where they come from, and run it"
        )
    return None


def _keeps_only_last_load(contract: Contract) -> bool:
    shape = contract.shape
    return not shape.keeps_rows or (shape.delete_missing and shape.strategy == "merge")


def _is_retract(run: Run, load: Load) -> bool:
    return any(it.by == load.id for it in retractions_in(run.state))


def _source(catalog: Catalog, name: str) -> SourceStage:
    stage = catalog.stages.get(name)
    if not isinstance(stage, SourceStage):
        raise UsageError(
            f"{name} is not a source. Retract from the source that its rows came from."
        )
    return stage


async def _standing(
    database: Executor, addresses: Addresses, stage: SourceStage
) -> tuple[Dataset, LastLoad] | None:
    survey = await surveys.survey(database, addresses, [stage], (), surveys.EVERYTHING)
    dataset, last = survey.table(stage.name), survey.standing(stage.name, stage.name).own
    return (dataset, last) if dataset and last else None


def _check(addresses: Addresses, stage: SourceStage, last: LastLoad) -> None:
    now = stage.contracts[stage.name]
    then = last.contract.as_seen_by(now)
    if why := _why_not(then, addresses.placement):
        raise RefusedError(f"{stage.name} {why}.")
    if (then.shape, then.history) != (now.shape, now.history):
        raise RefusedError(f"{stage.name} has been edited to load in another way. Run it first.")


async def _of_file(
    database: Executor, addresses: Addresses, stage: SourceStage, path: str
) -> Retraction:
    if not stage.definition.file:
        raise UsageError(f"{stage.name} loads no files. Give --execution ID.")
    if not (standing := await _standing(database, addresses, stage)):
        where = "its project's own schema. For a destination, add --track"
        raise NotFoundError(
            f"{stage.name} has loaded nothing in {'that track' if addresses.placement else where}."
        )
    dataset, last = standing
    _check(addresses, stage, last)
    first, *others = (await _files(database, stage, dataset, last)).named(path)
    if others:
        ids = await checkpoints.executions_of(database, [it.loads[0] for it in (first, *others)])
        raise RefusedError(
            f"Several files have been loaded as {first.files[0].label}, by the executions "
            f"{some([str(it) for it in reversed(ids)], 10)}. Choose one with --execution ID."
        )
    return first


async def _of_loads(
    database: Executor, addresses: Addresses, stage: SourceStage, ids: Sequence[int]
) -> Retraction | None:
    """None if nothing is left of them."""
    if not (standing := await _standing(database, addresses, stage)):
        return None
    dataset, last = standing
    later = await checkpoints.loads_from(database, dataset.id, ids[0])
    loads = [it for it in later if it.id in ids]
    if _keeps_only_last_load(last.contract):
        if not _is_last_change(loads, later):
            return None
    elif stage.definition.file:
        files = await _files(database, stage, dataset, last)
        brought = {it.id: [*files.brought_by(it)] for it in loads}
        if not (retracted := [file for some_ in brought.values() for file in some_]):
            return None
        _check(addresses, stage, last)
        whole_by = [it for it in ("bad_rows", "delete_missing") if getattr(stage.definition, it)]
        if whole_by and (parts := [it for it in retracted if not it.is_whole]):
            raise RefusedError(
                f"That execution loaded only {parts[0].label}, and under `{whole_by[0]}` a file "
                f"goes whole: rerail retract {stage.name} --file {parts[0].record.path}"
            )
        return Retraction(loads=[id_ for id_ in brought if brought[id_]], files=retracted)
    gone = {load for it in retractions_in(last.state) for load in it.loads}
    if not (changed := [it.id for it in loads if it.counts and it.id not in gone]):
        return None
    _check(addresses, stage, last)
    return Retraction(loads=changed)


def _is_last_change(loads: Sequence[Load], later: Sequence[Load]) -> bool:
    return next((it for it in reversed(later) if it.counts), None) in loads


async def _files(
    database: Executor, stage: SourceStage, dataset: Dataset, last: LastLoad
) -> LoadedFiles:
    versions = await checkpoints.file_versions(database, dataset.id)
    return LoadedFiles(stage.name, versions, retractions_in(last.state))
