"""Runs the SELECT of a query, or of one output of an analysis."""

from hashlib import sha256

from pydantic_core import to_json

from rerail.schemas.catalog import Sql
from rerail.schemas.tables import Column
from rerail.workers.incremental.changed import CALLS_UNMANAGED
from rerail.workers.stages.run import StageRun
from rerail.workers.tables.arrival import Arrival, column_types
from rerail.workers.tables.columns import check_names
from rerail.workers.tables.open_types import leave_types_open, with_open_types
from rerail.workers.tables.table import Table
from rerail.workers.user_sql import BoundSql

# A user's function may read any table, and may be replaced. An extension's is taken at its word.
_UNMANAGED_CALLS = """
select from pg_rewrite rule
join pg_depend used on used.classid = 'pg_rewrite'::regclass and used.objid = rule.oid
left join pg_operator op on used.refclassid = 'pg_operator'::regclass and op.oid = used.refobjid
join pg_proc proc on proc.oid = coalesce(
    op.oprcode::oid, case used.refclassid when 'pg_proc'::regclass then used.refobjid end
)
where rule.ev_class = 'pg_temp.result'::regclass
  and proc.pronamespace not in ('pg_catalog'::regnamespace, 'rerail_functions'::regnamespace)
  and not (proc.provolatile = 'i' and exists (
      select from pg_depend
      where classid = 'pg_proc'::regclass and objid = proc.oid and deptype = 'e'
  ))
"""


async def write_select(run: StageRun, output: str, written: Sql) -> None:
    target = run.targets[output]
    table = target.table
    sql = BoundSql(
        written, {name: run.scope.rows_of(dataset) for name, dataset in run.inputs.items()}
    )
    columns = await _result_columns(run, table, written, sql)
    arrival = Arrival(f"({sql.text})", columns, is_ordered=sql.is_ordered)
    if run.scope.is_idle:  # its first run, which only makes the table
        await arrival.discard(run.session, "true")
    has_open_types = any(c.provisional for it in run.inputs.values() for c in it.layout.columns)
    with sql.blamed():
        await target.write(await with_open_types(arrival, table) if has_open_types else arrival)
    if has_open_types:
        await leave_types_open(table)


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

    columns, memory = table.layout.columns, f"columns of {table.before.name}"
    known = run.previous.state if run.previous else {}
    if (
        written.reads_unmanaged
        or known.get(CALLS_UNMANAGED)
        or known.get(memory) != signature(columns)
    ):
        with sql.blamed():
            await run.session.execute(f"create temporary view result as {sql.text}")
        types = await column_types(run.session, "pg_temp.result")
        if await run.session.select(_UNMANAGED_CALLS):
            run.state[CALLS_UNMANAGED] = True
        await run.session.execute("drop view pg_temp.result")
        columns = tuple(Column(name=name, type=type_) for name, type_ in types.items())
    run.state[memory] = signature(columns)
    return columns
