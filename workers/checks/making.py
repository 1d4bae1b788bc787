"""Checks a table as it would stand, before anyone can see it."""

from collections.abc import Iterator, Sequence

from rerail.postgres import column_list
from rerail.schemas.definitions import Check
from rerail.schemas.errors import StepError
from rerail.storage.columns import require
from rerail.storage.table import Table
from rerail.storage.tags import LOAD
from rerail.words import count
from rerail.workers.checks.rows import row_checks
from rerail.workers.user_sql import BoundSql

_ROWS_SHOWN = 5
_ROW_WIDTH = 200


async def check(
    table: Table, checks: Sequence[Check], statements: Sequence[BoundSql], *, only_new_rows: bool
) -> None:
    """`only_new_rows` when the others have passed these very checks before."""
    for each in checks:
        if each.min_rows is not None and table.rows < each.min_rows:
            raise StepError(
                f"The check min_rows: {each.min_rows} of {table.before.name} failed: "
                f"it would have {table.rows:,}."
            )
        for label, select in _selects(table, each, only_new_rows):
            await _expect_none(table, label, select)
    for sql in statements:
        with sql.blamed(is_whole_statement=True):
            await table.session.describe(sql.text)
        with sql.blamed():
            await _expect_none(table, f"at {sql.place}", sql.text)


def _selects(table: Table, check: Check, only_new_rows: bool) -> Iterator[tuple[str, str]]:
    written = f"{LOAD} = {table.serial}" if only_new_rows else "true"
    for it in row_checks([check], table.layout.columns, "heap"):
        yield (
            it.label,
            f"select {column_list(table.layout.names)} from {table.name} heap"
            f" where {written} and {it.fails}",
        )
    if check.unique:
        require("unique", check.unique, table.layout.columns)
        columns = column_list(check.unique)
        among = f"({columns}) in (select {columns} from {table.name} where {written})"
        yield (
            f"unique: {', '.join(check.unique)}",
            f'select {columns}, count(*) as "(rows)" from {table.name}'
            f" where {among if only_new_rows else f'num_nulls({columns}) = 0'}"
            f" group by {columns} having count(*) > 1",
        )


async def _expect_none(table: Table, label: str, select: str) -> None:
    rows = await table.session.select(
        f"select left(to_json(failing.*)::text, {_ROW_WIDTH}), count(*) over ()"
        f" from ({select}) failing limit {_ROWS_SHOWN}"
    )
    if rows:
        total = rows[0][1]
        raise StepError(
            f"The check {label} of {table.before.name} failed for {count(total, 'row')}.",
            rows=[text for text, _ in rows],
        )
