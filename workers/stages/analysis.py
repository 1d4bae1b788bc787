"""Runs an analysis: all of its outputs, in one commit."""

from rerail.schemas.catalog import AnalysisStage
from rerail.workers.hooks.calls import call_analysis
from rerail.workers.stages.run import StageRun
from rerail.workers.stages.select import write_select
from rerail.workers.tables.arrival import Arrival
from rerail.workers.tables.strategies import scratch_for


async def run_analysis(run: StageRun, stage: AnalysisStage) -> None:
    if stage.definition.python is None:
        for output, sql in stage.sql.items():
            await write_select(run, output, sql)
        return
    arrivals = await call_analysis(
        run.attempt,
        stage.definition.python,
        run.session,
        {
            name: Arrival(f"({run.scope.rows_of(dataset)})", dataset.layout.columns)
            for name, dataset in run.inputs.items()
            if name not in stage.check_inputs
        },
        {name: scratch_for(it.table, it.how) for name, it in run.targets.items()},
    )
    for name, target in run.targets.items():
        if run.scope.is_idle and arrivals[name].scratch:  # its first run only makes the tables
            await arrivals[name].discard(run.session, "true")
        await target.write(arrivals[name])
