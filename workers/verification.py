"""Compares a stage's tables with a fresh rebuild, in a transaction that is then rolled back."""

from collections.abc import Sequence
from dataclasses import replace

import asyncpg

from rerail.postgres import TRANSIENT_ERRORS, Session, describe_error
from rerail.schemas.destinations import HOME
from rerail.schemas.errors import StepError
from rerail.schemas.records import Dataset
from rerail.schemas.reports import Verified
from rerail.schemas.tables import VALID_TO
from rerail.storage import datasets
from rerail.storage.columns import converted
from rerail.storage.rows import relation, written_by
from rerail.storage.table import Table
from rerail.workers.destinations.borrowing import copy_into, originals
from rerail.workers.runtime.context import Attempt
from rerail.workers.runtime.transaction import Transaction, transaction
from rerail.workers.stages.rebuilding import aside, covered, unrecorded
from rerail.workers.stages.run import StageRun
from rerail.workers.stages.runner import fill

_ROWS_SHOWN = 5


async def verify(attempt: Attempt, virtual: Sequence[str]) -> list[Verified]:
    """It locks nothing: the rebuild goes into tables of its own.

    `virtual` are the stages that make its virtual inputs, in dependency order.
    """
    stage, catalog = attempt.stage, attempt.catalog
    if catalog.leaves_no_table(stage.name):
        raise StepError(f"{stage.name} cannot be verified, since it leaves no table.")
    if catalog.is_view(stage.name):
        raise StepError(f"{stage.name} is a view, so it has no rows to verify.")
    read = {name for each in (*virtual, stage.name) for name in catalog.stages[each].inputs}
    async with transaction(attempt, [], {*read, *stage.outputs}, stage) as reading:
        session, survey = reading.session, reading.survey
        stored = {name: it for name in stage.outputs if (it := survey.table(name)) and it.built}
        if unbuilt := [name for name in stage.outputs if name not in stored]:
            raise StepError(f"{unbuilt[0]} has not been built, so there is nothing to verify.")
        if attempt.claim.site != HOME:
            lacking = [
                name for name in read if not (survey.input(name) or catalog.is_virtual(name))
            ]
            async with originals(attempt.database) as snapshot:
                for name in await datasets.built(attempt.database, catalog, lacking):
                    address = attempt.addresses.copy_of(name)
                    copy = Table(session, unrecorded(address), await datasets.next_serial(session))
                    survey.datasets[address.key] = await copy_into(copy, snapshot)
        for name in virtual:
            of_it = {"stage": name, "project": catalog.stages[name].project}
            made = await _rebuilt(
                replace(attempt, claim=attempt.claim.model_copy(update=of_it)), reading
            )
            for output, target in made.targets.items():
                table = target.table.after.model_copy(update={"built": True})
                survey.datasets[attempt.addresses.of(output).key] = table
        reports, run = [], await _rebuilt(attempt, reading)
        for name, target in run.targets.items():
            rows = "true"
            if survey.standing(stage.name, name).others:
                is_named = name in attempt.stage_work.sweeps
                former = survey.leftovers(stage.name, name, even_histories=is_named)
                rows = written_by(stored[name], [catalog.id_of(stage.name), *former])
            last = survey.standing(stage.name, name).own
            windows = await covered(run, name, last.contract if last else None)
            dataset, contract = stored[name], target.how.contract
            has_its_past = contract.shape.origin == "file" and contract.history
            if dataset.layout.is_versioned and not has_its_past:  # compare the present versions
                rows, windows = (f"{it} and heap.{VALID_TO} is null" for it in (rows, windows))
                given = dataset.layout.model_copy(update={"columns": dataset.layout.given})
                dataset = dataset.model_copy(update={"layout": given})
            reports.append(
                await _compare(session, stage.name, dataset, rows, target.table, windows)
            )
        await session.execute("rollback; begin")
    return reports


async def _rebuilt(attempt: Attempt, reading: Transaction) -> StageRun:
    run = await aside(attempt, reading.session, reading.survey, attempt.stage.outputs)
    try:
        await fill(run)
    except TRANSIENT_ERRORS:
        raise
    except asyncpg.PostgresError as error:  # such as of a view that a hook reads
        raise StepError(describe_error(error)) from None
    return run


async def _compare(
    session: Session, stage: str, dataset: Dataset, own_rows: str, rebuilt: Table, windows: str
) -> Verified:
    layout = dataset.layout
    lacking = [it.name for it in rebuilt.layout.given if it.name not in layout.names]
    in_layout = converted(layout, rebuilt.layout.columns, "heap")
    try:
        rows = await session.select(
            f"""
            select surplus > 0, sum(abs(surplus)),
                   (array_agg(left(text, 200) order by text))[:{_ROWS_SHOWN}]
            from (
                select text, sum(side) as surplus from (
                    select row(it.*)::text as text, 1 as side from (
                        select {converted(layout, layout.columns, "heap")}
                        from {relation(dataset)} heap where {own_rows}
                    ) it
                    union all
                    select row(it.*)::text, -1
                    from (select {in_layout} from {rebuilt.name} heap where {windows}) it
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
