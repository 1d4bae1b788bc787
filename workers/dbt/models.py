"""Runs a dbt model, seed or snapshot."""

from rerail.schemas.catalog import ModelStage
from rerail.workers.dbt.renderer import Renderer
from rerail.workers.dbt.seeds import write_seed
from rerail.workers.stages.run import StageRun
from rerail.workers.stages.select import write_select


async def run_model(run: StageRun, stage: ModelStage) -> None:
    target = await run.target(stage.name)
    if target.has_no_work:
        await target.keep()
        return
    is_asked = target.decision.is_asked
    renderer = Renderer.of_model(run, stage, with_this=False, full_refresh=is_asked)
    with renderer.masking():
        if stage.node.materialization == "seed":
            await write_seed(renderer, target)
            return
        sql = await renderer.select()
        await write_select(run, target, sql)
    target.is_volatile |= renderer.sight.is_volatile or sql.reads_clock or sql.reads_unmanaged
