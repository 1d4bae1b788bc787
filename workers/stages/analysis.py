"""Runs an analysis: all of its outputs, in one commit."""

from collections import defaultdict

from rerail.schemas.catalog import AnalysisStage
from rerail.storage.arrival import Arrival
from rerail.storage.scratch import Scratch
from rerail.workers.hooks.calls import call_analysis
from rerail.workers.stages.run import StageRun
from rerail.workers.stages.select import write_select
from rerail.workers.stages.target import Target
from rerail.workers.writes.strategies import scratch_for


async def run_analysis(run: StageRun, stage: AnalysisStage) -> None:
    # Its stores may differ in what they need to see, as when one is rebuilt and another goes on.
    by_rows_seen: dict[object, list[Target]] = defaultdict(list)
    for target in [await run.target(output) for output in stage.outputs]:
        if target.has_no_work:
            await target.keep()
        elif stage.definition.python:
            by_rows_seen[*target.extent.selects.items()].append(target)
        else:
            await write_select(run, target, stage.sql[target.name])
    for targets in by_rows_seen.values():
        await _call_hook(run, stage, targets)


async def _call_hook(run: StageRun, stage: AnalysisStage, targets: list[Target]) -> None:
    assert stage.definition.python is not None
    extent, use = targets[0].extent, f"unused_{targets[0].table.serial}"
    inputs = {
        name: Arrival(f"({extent.rows_of(name, dataset)})", dataset.layout.columns)
        for name, dataset in run.inputs.items()
        if name not in stage.check_inputs
    }
    outputs = {name: Scratch(run.session, it.serial, use=use) for name, it in run.outputs.items()}
    outputs |= {target.name: scratch_for(target.table, target.how) for target in targets}
    arrivals = await call_analysis(
        run.attempt, stage.definition.python, run.session, inputs, outputs
    )
    for target in targets:
        await target.write(arrivals[target.name])
