"""What each kind of check asks of the tables that it reads."""

from collections.abc import Mapping

from rerail.postgres import Session, column_list, quote
from rerail.schemas.checks import TableCheck
from rerail.schemas.definitions import Fresh
from rerail.schemas.errors import StepError
from rerail.schemas.records import Dataset
from rerail.schemas.tables import VALID_FROM, VALID_TO, Column
from rerail.storage import user_views
from rerail.storage.columns import require
from rerail.storage.rows import all_rows, relation
from rerail.storage.tags import LOAD
from rerail.words import count
from rerail.workers import side_effects
from rerail.workers.branches.users_views import over_branch_tables
from rerail.workers.checks.findings import Finding, failing_rows
from rerail.workers.checks.rows import row_checks
from rerail.workers.runtime.context import Attempt
from rerail.workers.user_sql import BoundSql


async def examine(
    attempt: Attempt,
    session: Session,
    check: TableCheck,
    tables: Mapping[str, Dataset],
    passed_at: int | None,
) -> Finding:
    """`passed_at` is a position of its table, whose rows are known to pass."""
    if not check.sql:
        async with side_effects.forbidden(attempt, session):  # a table may be a view
            return await _built_in(session, check, tables, passed_at)
    if not tables[check.table].layout.columns:
        return Finding()
    written = await over_branch_tables(session, check.sql, tables)
    sql = BoundSql(written, {name: all_rows(it) for name, it in tables.items()})
    with sql.blamed(is_whole_statement=True):
        await session.describe(sql.text)
    if check.sql.reads_unmanaged or check.sql.calls_unknown:
        await _refuse_hidden_tables(session, sql, tables if check.is_made_at_commit else {})
    with sql.blamed():
        async with side_effects.forbidden(attempt, session):
            return await _expect_none(session, sql.text)


async def _built_in(
    session: Session, check: TableCheck, tables: Mapping[str, Dataset], passed_at: int | None
) -> Finding:
    table, wanted = tables[check.table], check.definition
    if wanted.min_rows is not None:
        rows = await _present_rows(session, table, up_to=wanted.min_rows)
        return Finding(f"failed: it would have {rows:,}." if rows < wanted.min_rows else None)
    if wanted.fresh:
        return await _freshness(session, wanted.fresh, table)
    if not table.layout.columns:
        return Finding()
    is_new = "true" if passed_at is None else f"{LOAD} > {passed_at}"
    if check.parent:
        # A row that its own table has lost may have been the parent of any other.
        among = "true" if check.parent == check.table else is_new
        is_orphan = _is_orphan(wanted.references, table, tables[check.parent])
        return await _expect_none(
            session, all_rows(table, f"{among} and {_is_present(table)} and {is_orphan}")
        )
    if wanted.unique:
        return await _expect_none(session, _repeats(wanted.unique, table, is_new))
    (of_row,) = row_checks([wanted], table.layout.columns, "heap")
    return await _expect_none(session, all_rows(table, f"{is_new} and {of_row.fails}"))


def _is_present(table: Dataset) -> str:
    """A condition on `heap`. Of a table of versions, only the present ones stand for its rows."""
    return f"heap.{VALID_TO} is null" if table.layout.is_versioned else "true"


async def _present_rows(session: Session, table: Dataset, up_to: int) -> int:
    if not (table.layout.is_versioned or table.layout.view):
        return table.rows
    rows = f"select from {relation(table)} heap where {_is_present(table)} limit {up_to}"
    return await session.execute(rows)


async def _expect_none(session: Session, select: str) -> Finding:
    total, rows = await failing_rows(session, select)
    return Finding(f"failed for {count(total, 'row')}." if total else None, rows)


async def _refuse_hidden_tables(
    session: Session, sql: BoundSql, tables: Mapping[str, Dataset]
) -> None:
    """An apply finds those behind users' views, but a view can be changed at any time.

    `tables` are those that views show as the run has them.
    """
    await session.execute(f"create temporary view result as select from ({sql.text}) failing")
    known = {it.definition_id for it in tables.values()}
    for hidden in await user_views.behind_result(session):
        if hidden.definition_id not in known and not hidden.scope:
            raise StepError(
                f"it reads {hidden.name} through a view or a function, and so would miss its "
                "changes. Apply the project again, or read that table by its name."
            )
    await session.execute("drop view pg_temp.result")


def _repeats(names: tuple[str, ...], table: Dataset, is_new: str) -> str:
    require("unique", names, table.layout.columns)
    columns, rows = column_list(names), f"{relation(table)} heap"
    counted = "true" if {VALID_FROM, VALID_TO}.intersection(names) else _is_present(table)
    among = f"({columns}) in (select {columns} from {rows} where {is_new})"
    return (
        f'select {columns}, count(*) as "(rows)" from {rows}'
        f" where {counted} and {f'num_nulls({columns}) = 0' if is_new == 'true' else among}"
        f" group by {columns} having count(*) > 1"
    )


def _is_orphan(references: Mapping[str, str], table: Dataset, parent: Dataset) -> str:
    matches = []
    for name, target in references.items():
        own = _column("references", name, table)
        theirs = _column(target, target.rpartition(".")[2], parent)
        # A file's column that has no values yet is text, whatever the other one is.
        cast = "::text" if (own.type == "text") != (theirs.type == "text") else ""
        matches.append(f"parent.{quote(theirs.name)}{cast} = heap.{quote(name)}{cast}")
    return (
        f"num_nulls({column_list(references, 'heap')}) = 0 and not exists ("
        f"select from {relation(parent)} parent where {' and '.join(matches)})"
    )


async def _freshness(session: Session, fresh: Fresh, table: Dataset) -> Finding:
    if not table.rows:
        return Finding("failed: it has no rows.")
    column, within = _column("fresh", fresh.column, table), f"make_interval(secs => {fresh.within})"
    if not (column.type == "date" or column.type.startswith("timestamp")) or "[" in column.type:
        raise StepError(f"{column.name} is {column.type}. Make it a date or a timestamp.")
    name, now = quote(column.name), "statement_timestamp()"
    # A date lasts until its day ends. One value far ahead must not keep a table fresh for years.
    until = f"(max({name}){' + 1' * (column.type == 'date')})::timestamptz + {within}"
    ((newest, holds_until, is_fresh),) = await session.select(
        f"select to_json(max({name}))::text, greatest({until}, {now}),"
        f" {until} > {now} from {relation(table)} heap where {name} <= {now} + {within}"
    )
    if is_fresh:
        return Finding(holds_until=holds_until)
    shown = (f'{{"newest":{newest}}}',) if newest else ()
    return Finding("failed: no row is recent enough.", shown, holds_until)


def _column(setting: str, name: str, table: Dataset) -> Column:
    require(setting, [name], table.layout.columns)
    return next(it for it in table.layout.columns if it.name == name)
