"""Held rows passed the checks of their time. Those that have been added since are made here."""

from rerail.schemas.catalog import Stage
from rerail.storage import changesets
from rerail.storage.rows import all_rows
from rerail.storage.table import Table
from rerail.workers.checks.making import check
from rerail.workers.inputs import built_inputs
from rerail.workers.runtime.context import Attempt
from rerail.workers.runtime.transaction import transaction
from rerail.workers.user_sql import BoundSql


async def recheck(attempt: Attempt) -> None:
    catalog, seen = attempt.catalog, set()
    for run in await changesets.held_runs(attempt.warehouse, attempt.claim.publishes):
        stage = catalog.stages.get(catalog.name_of(run.stage_id or ""))
        if stage is None or stage.name in seen:
            continue
        seen.add(stage.name)
        for table in stage.outputs:
            if (settings := catalog.table(table)) and settings.checks:
                memory, digest = catalog.checks_in_state(stage, table)
                if run.state.get(memory) != digest:
                    await _check(attempt, stage, table)


async def _check(attempt: Attempt, stage: Stage, table: str) -> None:
    settings, written = attempt.catalog.table(table), stage.checks.get(table, ())
    names = {table, *(name for sql in written for name in sql.relations.values())}
    async with transaction(attempt, [], [*names, *stage.inputs]) as within:
        dataset = within.survey.input(table)
        if not (settings and dataset and dataset.changeset == attempt.claim.changeset):
            return
        await changesets.reading_as(within.session, [*within.survey.datasets.values()])
        rows = {name: all_rows(it) for name, it in built_inputs(within.survey, names).items()}
        statements = [BoundSql(sql, rows) for sql in written]
        held = Table(within.session, dataset, dataset.position)
        await check(held, settings.checks, statements, only_new_rows=False)
