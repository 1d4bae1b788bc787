"""The checks that a step makes of its own tables, before it commits."""

from typing import TYPE_CHECKING

from rerail.storage.rows import all_rows
from rerail.workers.checks.making import check
from rerail.workers.stages.target import Target
from rerail.workers.user_sql import BoundSql

if TYPE_CHECKING:
    from rerail.workers.stages.run import StageRun


async def check_target(run: "StageRun", target: Target) -> None:
    name, table, stage = target.name, target.table, run.attempt.stage
    checks = target.how.settings.checks
    if not checks or not table.layout.columns:
        return
    memory, digest = run.attempt.catalog.checks_in_state(stage, name)
    have_passed = run.state.get(memory) == digest and table.layout == table.before.layout
    run.state[memory] = digest
    if target.counts or not have_passed or stage.checks_look_further(name):
        rows = {n: all_rows(it) for n, it in (run.inputs | {name: table.after}).items()}
        await run.align_views()
        statements = [BoundSql(sql, rows) for sql in stage.checks.get(name, ())]
        await check(table, checks, statements, only_new_rows=have_passed)
