"""The tables that a retract writes. Nothing is decided about them: it was asked for."""

from dataclasses import replace

from rerail.schemas.decisions import Decision
from rerail.schemas.executions import RowCounts
from rerail.workers.stages.run import StageRun
from rerail.workers.stages.target import Target

_WHY = "some of its rows are retracted"


def target_for(run: StageRun, table: str, *, is_whole: bool = False) -> Target:
    """With `is_whole` all its rows are written anew. An edit is left to its next run."""
    situation = run.situations[table]
    run.situations[table] = replace(situation, now=situation.then or situation.now)
    decision = Decision("rebuild", _WHY, restates=True) if is_whole else Decision("increment", _WHY)
    target = run.target_as(table, decision)
    if target.how.keeps_equal_rows and target.situation.now.shape.strategy == "merge":
        target.decision = decision._replace(restates=False)  # what comes back is an update
    return target


async def remove(target: Target, rows: str) -> None:
    """`rows` is a condition on `heap`."""
    await target.keep()
    target.counts = RowCounts(deleted=target.counts.deleted + await target.table.take_out(rows))
