"""Settles many steps that have nothing to do in one transaction, with no worker.

It is only quicker. A step that it leaves comes to the same decision on a worker.
"""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

from rerail.ledger import steps
from rerail.ledger.steps import Progress, Skippable
from rerail.ledger.versions import Versions
from rerail.postgres import Database, Session
from rerail.schemas.addresses import Addresses
from rerail.schemas.catalog import Catalog
from rerail.schemas.checks import CheckResult, TableCheck
from rerail.schemas.decisions import decide
from rerail.schemas.executions import Output, StepResult
from rerail.schemas.records import Dataset
from rerail.schemas.stages import Stage
from rerail.schemas.surveys import Survey
from rerail.storage import check_results, runs, surveys
from rerail.storage.situations import Situations
from rerail.storage.surveys import Reader

# Batches grow, so that little is looked at in vain when the very next step has work.
_FIRST_BATCH, _GROWTH, _LARGEST_BATCH = 16, 8, 2048

_Standing = Mapping[str, Sequence[tuple[TableCheck, CheckResult]]]


async def skip_idle_steps(database: Database, versions: Versions, execution: int) -> list[Progress]:
    """What has followed from each batch of them."""
    followed, limit = list[Progress](), _FIRST_BATCH
    while await _skip_batch(database, versions, execution, limit):
        followed += filter(None, [await steps.pass_on(database, execution)])
        limit = min(limit * _GROWTH, _LARGEST_BATCH)
    return followed


async def _skip_batch(database: Database, versions: Versions, execution: int, limit: int) -> bool:
    """Whether there may be more."""
    async with database.transaction(on_users_tables=False) as session:
        if not (candidates := await steps.skippable(session, execution, limit)):
            return False
        changeset = candidates[0].changeset
        candidates = [step for step in candidates if step.changeset == changeset]
        catalog = await versions.catalog(candidates[0].version_id, session)
        stages = [catalog.stages[step.stage] for step in candidates]
        survey = await surveys.survey(session, Addresses(catalog), stages, (), Reader(changeset))
        written = (survey.table(name) for stage in stages for name in stage.outputs)
        tables = [*filter(None, written)]
        unready = await surveys.without_view(session, (it.id for it in tables))
        unready |= {it.id for it in tables if it.changeset or it.view_is_behind}
        unchecked, standing = await _as_checked(session, catalog, tables)
        situations = Situations(survey, session, session)
        idle, due = await _sorted_out(situations, candidates, unready | unchecked)
        results = {
            it.id: _result(survey, catalog.stages[it.stage], database, standing) for it in idle
        }
        keys = {step.key for step in idle}
        told = [step.id for step in idle if keys.issuperset(step.dependants)]
        await steps.settle_skips(session, results, told, [step.id for step in due])
        await runs.record_skips(session, [*results])
    return bool(idle or (due and len(candidates) == limit))


async def _as_checked(
    session: Session, catalog: Catalog, tables: Sequence[Dataset]
) -> tuple[set[int], _Standing]:
    """The ids of the tables whose checks are due, and by name the results of the others."""
    checks = [(table, it) for table in tables for it in catalog.checks.in_step(table.name)]
    known = await check_results.of_tables(session, {table.id for table, _ in checks})
    due, standing = set(), defaultdict(list)
    for table, check in checks:
        result = known.get(table.id, check.digest, {table.id: table.position})
        if not check.is_settled_by(result):
            due.add(table.id)
        elif result:
            standing[table.name].append((check, result))
    return due, standing


async def _sorted_out(
    situations: Situations, candidates: Sequence[Skippable], unready: set[int]
) -> tuple[list[Skippable], list[Skippable]]:
    """Those with nothing to do, and those with work. The rest wait for another step."""
    idle, due, released = [], [], Counter[str]()
    survey = situations.survey
    for step in (it for it in candidates if it.waiting_for == released[it.key]):
        stage = survey.addresses.catalog.stages[step.stage]
        found = await situations.of(stage, step.params)
        if all(
            decide(situation).action == "skip" and _is_as_defined(survey, stage, table, unready)
            for table, situation in found.items()
        ):
            idle.append(step)
            released.update(step.dependants)
        else:
            due.append(step)
    return idle, due


def _is_as_defined(survey: Survey, stage: Stage, table: str, unready: set[int]) -> bool:
    """Whether the settings that change no rows have taken effect too."""
    catalog, dataset = survey.addresses.catalog, survey.table(table)
    settings, standing = catalog.table(table), survey.standing(stage.name, table)
    assert dataset and settings and standing.own
    return (
        dataset.id not in unready
        and survey.addresses.of(table).labels(dataset)
        and dataset.layout.indexes == catalog.indexes(table, dataset.layout)
        and dataset.comments == settings.comments(dataset.layout.names)
        and (dataset.grants, dataset.keep_runs, dataset.keep_for, dataset.keep_size)
        == (settings.grants, settings.keep_runs, settings.keep_for, settings.keep_size)
    )


def _result(survey: Survey, stage: Stage, database: Database, standing: _Standing) -> StepResult:
    outputs = [
        Output(write=contract.shape.write, location=dataset.location(database.name))
        for table, contract in stage.contracts.items()
        if (dataset := survey.table(table))
    ]
    results = [it for table in stage.outputs for it in standing.get(table, ())]
    return StepResult(
        action="skip",
        outputs=outputs,
        warnings=[check.message(it.problem) for check, it in results if it.problem],
        tests=[outcome for check, it in results for outcome in check.outcomes(it)],
    )
