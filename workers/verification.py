"""Compares a stage's tables with a fresh rebuild, in a transaction that is then rolled back."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import asyncpg

from rerail.ledger import datasets, runs
from rerail.postgres import Session, describe_error
from rerail.schemas.destinations import HOME
from rerail.schemas.errors import StepError
from rerail.schemas.history import Dataset
from rerail.schemas.reports import Verified
from rerail.workers.context import Attempt
from rerail.workers.destinations.borrowing import copy_into
from rerail.workers.incremental.scope import Scope
from rerail.workers.inputs import require_built
from rerail.workers.stages.run import StageRun
from rerail.workers.stages.runner import fill
from rerail.workers.stages.shares import share_of
from rerail.workers.tables.columns import converted
from rerail.workers.tables.naming import heap_name, tagged
from rerail.workers.tables.table import Table
from rerail.workers.transaction import Transaction, transaction

_ROWS_SHOWN = 5


async def verify(attempt: Attempt, virtual: Sequence[str]) -> list[Verified]:
    """It locks nothing: the rebuild goes into tables of its own.

    `virtual` are the stages that make its virtual inputs, in dependency order.
    """
    stage, catalog = attempt.stage, attempt.catalog
    if catalog.leaves_no_table(stage.name):
        raise StepError(f"{stage.name} cannot be verified, since it leaves no table.")
    read = {name for each in (*virtual, stage.name) for name in catalog.stages[each].inputs}
    async with transaction(
        attempt, [], [*attempt.inputs(read), *map(attempt.dataset, stage.outputs)]
    ) as reading:
        session, found = reading.session, dict(reading.opened.inputs)
        if unbuilt := [name for name in stage.outputs if name not in found]:
            raise StepError(f"{unbuilt[0]} has not been built, so there is nothing to verify.")
        if attempt.claim.site != HOME:
            lacking = [name for name in read - found.keys() if not catalog.is_virtual(name)]
            for name in await datasets.built(attempt.database, lacking):
                copy = Table(session, _unrecorded(name), await datasets.next_tick(session))
                found[name] = await copy_into(copy, attempt.database)
        for name in virtual:
            of_it = {"stage": name, "project": catalog.stages[name].project}
            claim = attempt.claim.model_copy(update=of_it)
            made = await _rebuilt(replace(attempt, claim=claim), session, found)
            for output, target in made.targets.items():
                found[output] = target.table.after.model_copy(update={"built": True})
        run = await _rebuilt(attempt, session, found)
        reports = []
        for name, target in run.targets.items():
            share = await share_of(reading, found[name])
            rows = "true" if share.own is None else tagged([*share.own, *share.swept])
            reports.append(await _compare(session, stage.name, found[name], rows, target.table))
        await session.execute("rollback; begin")
    return reports


async def _rebuilt(attempt: Attempt, session: Session, found: Mapping[str, Dataset]) -> StageRun:
    stage = attempt.stage
    require_built(stage.inputs, found)
    begun = {name: it for name, it in found.items() if it.kind == "virtual"}  # by other analyses
    fresh = {
        name: (begun.get(name) or _unrecorded(name), await datasets.next_tick(session))
        for name in stage.outputs
    }
    opened = runs.Opened(fresh, {name: found[name] for name in stage.inputs}, None)
    run = await StageRun.begin(Transaction(attempt, session, opened), Scope(is_rebuild=True))
    await fill(run)
    return run


def _unrecorded(name: str) -> Dataset:
    return Dataset(id=0, name=name, kind="virtual")


async def _compare(
    session: Session, stage: str, dataset: Dataset, own_rows: str, rebuilt: Table
) -> Verified:
    layout = dataset.layout
    lacking = [name for name in rebuilt.layout.names if name not in layout.names]
    in_layout = converted(layout, rebuilt.layout.columns, "fresh")
    try:
        rows = await session.select(
            f"""
            select surplus > 0, sum(abs(surplus)),
                   (array_agg(left(text, 200) order by text))[:{_ROWS_SHOWN}]
            from (
                select text, sum(side) as surplus from (
                    select row(it.*)::text as text, 1 as side from (
                        select {converted(layout, layout.columns, "heap")}
                        from {heap_name(dataset.heap or 0)} heap where {own_rows}
                    ) it
                    union all
                    select row(it.*)::text, -1
                    from (select {in_layout} from {rebuilt.name} fresh) it
                ) sides group by text having sum(side) <> 0
            ) differences group by 1
            """
        )
    except asyncpg.DataError as error:
        raise StepError(f"A rebuild does not fit the table: {describe_error(error)}") from None
    found = {is_extra: (int(count), shown) for is_extra, count, shown in rows}
    (extra, extra_rows), (missing, missing_rows) = (found.get(it, (0, ())) for it in (True, False))
    return Verified(
        stage=stage,
        table=dataset.name,
        rows=rebuilt.rows,
        missing=missing,
        extra=extra,
        missing_rows=missing_rows,
        extra_rows=extra_rows,
        columns=f"Only the rebuild has {', '.join(lacking)}." if lacking else None,
    )
