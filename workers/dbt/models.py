"""Runs a dbt model, seed or snapshot."""

from collections.abc import Sequence

from rerail.schemas.dbt_writes import WriteRules
from rerail.schemas.errors import StepError
from rerail.schemas.stages import ModelStage
from rerail.storage.arrival import Arrival
from rerail.workers.dbt.building import Building
from rerail.workers.dbt.constraints import enforce_contract, refuse_doubles, under_contract
from rerail.workers.dbt.hooks import run_header, run_model_hooks
from rerail.workers.dbt.increments import add_increment, add_versions
from rerail.workers.dbt.seeds import write_seed
from rerail.workers.dbt.storage_lookups import refuse_in_model
from rerail.workers.dbt.working_rows import staged
from rerail.workers.stages.hidden_inputs import refusing_those_read
from rerail.workers.stages.run import StageRun
from rerail.workers.stages.select import result_columns, rows_to_write, write_select
from rerail.workers.writes.erased import drop_erased_rows


async def run_model(run: StageRun, stage: ModelStage) -> None:
    target = await run.target(stage.name)
    if target.has_no_work:
        await target.keep()
        return
    building, rules = Building(run, stage, target), WriteRules()
    renderer = building.renderer
    with renderer.masking():
        if stage.node.has_rules:
            rules = WriteRules(
                **await renderer.call("writes:rules", is_first=not building.has_rows)
            )
        batches: Sequence[Sequence[str] | None] = rules.batches or [None]
        await run_model_hooks(building, rules.pre_hooks, "Its pre-hook", batches[0])
        building.end_pre_hooks()
        await run_header(building, rules.header)
        for batch in batches:
            await _write(building, rules, batch)
            building.note_write()
        building.begin_post_hooks(has_batches=bool(rules.batches))
        await run_model_hooks(building, rules.post_hooks, "Its post-hook", batches[-1])
        if rules.contract and (rules.increment or rules.post_hooks):
            await enforce_contract(target.table, rules.contract, stage.place)
        for key in stage.node.unique_indexes:
            await refuse_doubles(target.table, key, stage.place)
    if stage.node.has_rules and target.how.write != "view":
        target.note_written(await target.table.net_counts())
    target.is_volatile |= renderer.sight.is_volatile


async def _write(building: Building, rules: WriteRules, batch: Sequence[str] | None) -> None:
    run, target, renderer = building.run, building.target, building.renderer
    if building.stage.node.materialization == "seed":
        await write_seed(renderer, target)
        return
    text = await renderer.call("writes:select", is_first=not building.has_rows, batch=batch)
    sql = renderer.sight.bind(text, renderer.files)
    refuse_in_model(sql, building.project.relations)
    building.watch(sql)
    if not (building.has_rows or rules.contract):
        await write_select(run, target, sql)
        return
    bound = renderer.sight.bound(sql)
    columns = await result_columns(run, target, sql, bound)
    async with refusing_those_read(run, target, sql):
        select = await rows_to_write(run, target, bound)
        with bound.blamed():
            if building.has_rows:
                await _add(building, rules, Arrival(f"({select})", columns))
            elif rules.contract:
                rows = await under_contract(run.session, rules.contract, select, sql.place)
                await target.write(Arrival(rows.name, rows.columns))
                await rows.drop(run.session)


async def _add(building: Building, rules: WriteRules, arrival: Arrival) -> None:
    run, table, how = building.run, building.target.table, building.target.how
    await drop_erased_rows(run.attempt, table, arrival, how)
    rows = await staged(run.session, f"select * from {arrival.relation} arriving")
    try:
        if rules.snapshot:
            await add_versions(table, how, rows, rules.snapshot)
        elif increment := rules.increment:
            predicates = tuple(map(building.bound, increment.predicates))
            increment = increment.model_copy(update={"predicates": predicates})
            await add_increment(table, how, rows, increment, has_contract=bool(rules.contract))
    except StepError as error:
        raise StepError(f"{building.stage.place}: {error}", rows=error.rows) from None
    await rows.drop(run.session)
