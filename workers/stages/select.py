"""Runs the SELECT of a query, or of one output of an analysis."""

import json
from collections.abc import Sequence
from hashlib import sha256

from pydantic_core import to_json

from rerail.schemas.errors import StepError
from rerail.schemas.selects import Sql
from rerail.schemas.stages import QueryStage
from rerail.schemas.tables import Column
from rerail.storage.arrival import Arrival, column_types
from rerail.storage.columns import check_names
from rerail.storage.settings import settings_of
from rerail.workers import side_effects
from rerail.workers.branches.users_views import over_branch_tables
from rerail.workers.incremental.extent import Extent
from rerail.workers.incremental.gathering import Gathering
from rerail.workers.incremental.misplaced import refuse_misplaced_rows
from rerail.workers.incremental.trial import Trial
from rerail.workers.incremental.whole_groups import refuse_cut_groups, refuse_part_days
from rerail.workers.incremental.window import WindowSlice
from rerail.workers.stages import hidden_inputs
from rerail.workers.stages.run import StageRun
from rerail.workers.stages.target import Target
from rerail.workers.stages.view import READS_PARAMS, define_view
from rerail.workers.user_sql import BoundSql
from rerail.workers.volatility import calls_volatile_function
from rerail.workers.writes.open_types import leave_types_open, with_open_types


async def run_query(run: StageRun, stage: QueryStage) -> None:
    target = await run.target(stage.name)
    await (target.keep() if target.has_no_work else write_select(run, target, stage.sql))


async def write_select(run: StageRun, target: Target, written: Sql) -> None:
    in_part = [name for name, it in run.attempt.stage.inputs.items() if it.load != "all"]
    written = await over_branch_tables(run.session, written, run.inputs, in_part)
    sql = _bound(run, written, target.extent)
    if target.how.write == "view":
        await _write_view(run, target, written, sql)
        return
    columns = await result_columns(run, target, written, sql)
    async with hidden_inputs.refusing_those_read(run, target, written):
        await _write_rows(run, target, written, sql, columns)


async def _write_rows(
    run: StageRun, target: Target, written: Sql, sql: BoundSql, columns: tuple[Column, ...]
) -> None:
    table = target.table
    with sql.blamed():
        arrival = await _by_window(run, target, written, columns)
    if arrival is None:
        arrival = Arrival(f"({await rows_to_write(run, target, sql)})", columns)
        if sql.is_ordered and target.how.write == "overwrite" and not target.how.is_versioned:
            arrival = arrival.ranked()
    has_open_types = any(c.provisional for it in run.inputs.values() for c in it.layout.columns)
    with sql.blamed():
        await target.write(await with_open_types(arrival, table) if has_open_types else arrival)
    if has_open_types:
        await leave_types_open(table)


async def rows_to_write(run: StageRun, target: Target, sql: BoundSql) -> str:
    """A SELECT, for after `result_columns`. Only SQL that is volatile can have side effects."""
    if not hidden_inputs.is_opaque(run, target):
        return sql.text
    with sql.blamed():
        return await side_effects.computed_without(run.attempt, run.session, sql.text)


async def _write_view(run: StageRun, target: Target, written: Sql, sql: BoundSql) -> None:
    await _described(run, sql)
    columns, calls_volatile = await _examined(run, target, written, sql)
    is_volatile = calls_volatile or written.reads_clock or written.reads_unmanaged
    await define_view(run, target, written, columns, is_volatile=is_volatile)


def _bound(run: StageRun, written: Sql, extent: Extent) -> BoundSql:
    return BoundSql(written, {name: extent.rows_of(name, it) for name, it in run.inputs.items()})


async def _by_window(
    run: StageRun, target: Target, written: Sql, columns: tuple[Column, ...]
) -> Arrival | None:
    """Refuses windows that cut groups. Gives their rows, if each needs its own parameters."""
    session, extent = run.session, target.extent
    is_derived, params = not target.situation.now.history, run.attempt.claim.params
    for part in extent.parts or [extent]:
        if not isinstance(part.slice, WindowSlice):
            continue
        if not target.is_volatile:  # such a function may have effects
            trial = Trial(session, written, run.inputs, part.slice, columns, params | part.params)
            await refuse_misplaced_rows(trial)
            await refuse_cut_groups(trial, is_derived=is_derived)
        if target.is_volatile or not is_derived:
            await refuse_part_days(session, part.slice, columns)
    if extent.is_one_part(params):
        return None
    gathering = Gathering(target.table, target.how)
    for part in extent.parts:
        async with settings_of(session, {"rerail.params": json.dumps(params | part.params)}):
            rows = await rows_to_write(run, target, _bound(run, written, part))
            await gathering.add(Arrival(f"({rows})", columns), part)
    return gathering.arrival


async def result_columns(
    run: StageRun, target: Target, written: Sql, sql: BoundSql
) -> tuple[Column, ...]:
    """The exact types of the result. Only a view tells them, so that is avoided when it can be."""
    described = await _described(run, sql)
    now, then = target.situation.now, target.situation.then
    basis = [now.logic, described, [dataset.layout.types for dataset in run.inputs.values()]]
    if run.attempt.stage.kind == "model":  # the same logic may render as other SQL
        basis.append(written.digest)

    def signature(columns: tuple[Column, ...]) -> str:
        return sha256(to_json([basis, columns])).hexdigest()[:16]

    columns, memory = target.table.layout.given, f"columns of {target.table.before.definition_id}"
    calls_volatile = then is not None and then.is_volatile and not now.is_volatile
    if written.reads_unmanaged or calls_volatile or run.state.get(memory) != signature(columns):
        columns, calls_volatile = await _examined(run, target, written, sql)
        target.is_volatile |= calls_volatile
    run.state[memory] = signature(columns)
    return columns


async def _described(run: StageRun, sql: BoundSql) -> Sequence[tuple[str, int]]:
    with sql.blamed(is_whole_statement=True):
        described = await run.session.describe(sql.text)
    check_names([name for name, _ in described])
    return described


async def _examined(
    run: StageRun, target: Target, written: Sql, sql: BoundSql
) -> tuple[tuple[Column, ...], bool]:
    """The columns of the result, and whether it calls a volatile function."""
    session, reads_new_rows = run.session, target.situation.now.shape.load == "new"
    with sql.blamed():
        await session.execute(f"create temporary view result as {sql.text}")
    types = await column_types(session, "pg_temp.result")
    calls_volatile = await calls_volatile_function(session, reads_new_rows=reads_new_rows)
    if written.reads_unmanaged or calls_volatile:
        await hidden_inputs.refuse_those_behind_result(run, written)
        await run.align_views()
    if target.how.write == "view" and await session.select(READS_PARAMS):
        raise StepError(f"{written.place}: A view cannot read a parameter. Give it a table.")
    await session.execute("drop view pg_temp.result")
    return tuple(Column(name=name, type=type_) for name, type_ in types.items()), calls_volatile
