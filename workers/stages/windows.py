"""A rebuild of a stage that loads windows must not lose the earlier ones by accident."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from rerail.postgres import literal, quote
from rerail.schemas.errors import StepError
from rerail.schemas.schedules import TICK_PARAMS
from rerail.workers.stages.run import StageRun
from rerail.workers.tables.naming import tagged


@asynccontextmanager
async def guarding_windows(run: StageRun, *, is_at_risk: bool) -> AsyncIterator[None]:
    """An overwritten input may hold every window, or only the last. The result tells which."""
    stage = run.attempt.stage
    if stage.reads_its_window and not run.attempt.claim.params.keys() >= {*TICK_PARAMS}:
        raise StepError("Its SQL reads its window, so a rebuild too needs --param start and end.")
    earliest = await _earliest(run) if is_at_risk else {}
    yield
    for output, (name, value) in earliest.items():
        table = run.targets[output].table
        if type_ := dict(table.layout.types).get(name):
            as_early = f"{tagged([table.tick])} and {quote(name)} <= {literal(value)}::{type_}"
            if not await run.session.select(
                f"select from {table.name} heap where {as_early} limit 1"
            ):
                raise StepError(
                    f"A rebuild would lose its rows of {value}, which its inputs no longer give. "
                    f"To keep them, give {output} `table_strategy: append`. To let them go: "
                    f"rerail rebuild {run.attempt.as_typed(stage.name)}"
                )


async def _earliest(run: StageRun) -> dict[str, tuple[str, str]]:
    """By table, the window's column and its lowest value among the stage's own rows."""
    columns, earliest = {it.column for it in run.attempt.stage.inputs.values()}, {}
    for output, target in run.targets.items():
        table = target.table
        name = next((name for name in table.layout.names if name in columns), None)
        if name and table.before.built:
            field = f"heap.{quote(name)}"
            for (value,) in await run.session.select(
                f"select {field}::text from {table.name} heap"
                f" where {target.how.own_rows} and {field} is not null order by {field} limit 1"
            ):
                earliest[output] = name, value
    return earliest
