"""Runs a query: one SELECT, whose result is written by the table strategy."""

from hashlib import sha256

from pydantic_core import to_json

from rerail.ledger import runs
from rerail.schemas.catalog import QueryStage, Sql
from rerail.schemas.errors import StepError
from rerail.schemas.tables import Column
from rerail.workers.stages.run import StageRun
from rerail.workers.tables.arrival import Arrival, column_types
from rerail.workers.tables.columns import check_names
from rerail.workers.tables.table import Table
from rerail.workers.user_sql import BoundSql


async def run_query(run: StageRun, stage: QueryStage) -> None:
    if run.attempt.catalog.collects_snapshots(stage.name) and not run.rebuild:
        await _refuse_undone_rows(run, stage)
    table = run.table(stage.name)
    sql = BoundSql(stage.sql, {name: run.all_rows(name) for name in stage.inputs})
    columns = await _result_columns(run, table, stage.sql, sql)
    with sql.blamed():
        await run.write(
            table, Arrival(f"({sql.text})", columns, is_ordered=sql.is_ordered), stage.definition
        )


async def _refuse_undone_rows(run: StageRun, stage: QueryStage) -> None:
    """Its history may exist nowhere else, so it is neither rebuilt unasked nor built upon."""
    if tainted := await runs.holding_undone_rows(run.session, stage.name):
        execution, source = tainted
        raise StepError(
            f"It holds rows that execution {execution} took from {source}, which has since been "
            f"rolled back. Remove them with `rerail rollback {stage.name}`, repeated back to that "
            f"run, or start afresh with `rerail rebuild {stage.name}`."
        )


async def _result_columns(
    run: StageRun, table: Table, written: Sql, sql: BoundSql
) -> tuple[Column, ...]:
    """The exact types of the result. Only a view tells them, so that is avoided when it can be."""
    with sql.blamed(is_whole_statement=True):
        described = await run.session.describe(sql.text)
    check_names([name for name, _ in described])
    basis = [written.text, described, [dataset.layout.types for dataset in run.inputs.values()]]

    def signature(columns: tuple[Column, ...]) -> str:
        return sha256(to_json([basis, columns])).hexdigest()[:16]

    columns = table.layout.columns
    known = run.previous.state.get("columns") if run.previous else None
    if written.reads_unmanaged or known != signature(columns):
        with sql.blamed():
            await run.session.execute(f"create temporary view result as {sql.text}")
        types = await column_types(run.session, "pg_temp.result")
        await run.session.execute("drop view pg_temp.result")
        columns = tuple(Column(name=name, type=type_) for name, type_ in types.items())
    run.state["columns"] = signature(columns)
    return columns
