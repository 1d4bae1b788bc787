"""Refuses a window that would cut a group in two.

The rule is that rows outside a window have no say in the result's rows within it. So the SELECT is
run on the nearest rows on each side, whatever functions it makes its groups with.
"""

from collections.abc import Iterator, Mapping, Sequence
from datetime import timedelta
from decimal import Decimal

import asyncpg

from rerail.postgres import TRANSIENT_ERRORS, Session, quote
from rerail.schemas.catalog import Sql
from rerail.schemas.errors import StepError
from rerail.schemas.records import Dataset
from rerail.schemas.tables import Column
from rerail.schemas.windows import EVERYTHING, Window, without
from rerail.storage.axis import DATE, INSTANT, Axis
from rerail.storage.rows import all_rows
from rerail.workers.incremental.window import WindowSlice
from rerail.workers.user_sql import BoundSql

_SAMPLES = (200, 20_000, 2_000_000)  # rows. More are taken only while the SELECT filters all out.
_DAY = Decimal(timedelta(days=1).total_seconds())


async def refuse_cut_groups(
    session: Session,
    written: Sql,
    inputs: Mapping[str, Dataset],
    part: WindowSlice,
    result: Sequence[Column],
    *,
    is_derived: bool,
) -> None:
    """A derived table must also have as many rows there with those neighbours as without."""
    column, is_within = part.column(result), part.conditions(result)[0]
    outside = without([EVERYTHING], part.windows)

    def values(samples: Sequence[tuple[Sequence[Window], str]], size: int) -> str:
        rows = {name: all_rows(dataset) for name, dataset in inputs.items()}
        for name, by in part.columns.items():
            rows[name] = " union all ".join(_nearest(inputs[name], by, part.axis, samples, size))
        return (
            f"select {quote(column.name)} as value, {is_within} as is_within"
            f" from ({BoundSql(written, rows).text}) heap"
        )

    before = [it for it in outside if it.end != EVERYTHING.end]
    after = [it for it in outside if it.start != EVERYTHING.start]
    for beside, towards, away in ((before, "asc", "desc"), (after, "desc", "asc")):
        outer, inner = (beside, away), (part.windows, towards)
        for size in _SAMPLES if beside else ():
            cut = "select value, false as is_for_history from alone where is_within"
            if is_derived:
                apart, together = (
                    f"(select value from ({values(it, size)}) it where is_within)"
                    for it in ([inner], [inner, outer])
                )
                cut += f" union all select value, true from ({apart} except all {together}) it"
            has_more = " or ".join(
                f"exists ({all_rows(inputs[name], part.axis.contains(by, beside))} offset {size})"
                for name, by in part.columns.items()
            )
            group, is_for_history, needs_more = await _tried(
                session,
                f"with alone as ({values([outer], size)}) select value::text, is_for_history,"
                f" case when not exists (table alone) then {has_more} end"
                f" from (select) one left join ({cut} order by 2 limit 1) cut on true",
            )
            if group is not None:
                other_way = ", or give the table `history: true`" * bool(is_for_history)
                raise StepError(
                    f"The window {part} would cut a group in two: its rows with {column.name} = "
                    f"{group} also depend on input rows outside it. Choose windows that hold "
                    f"whole groups{other_way}."
                )
            if not needs_more:
                break


async def refuse_part_days(session: Session, part: WindowSlice, result: Sequence[Column]) -> None:
    """Where the result cannot be tried on other rows, its column's type tells something."""
    if part.axis.type == DATE or not part.axis.is_time or part.column(result).type != DATE:
        return
    bounded = [it.bounds for it in part.windows if None not in it.bounds]
    by_clock, by_instant = [
        (await Axis(it).windows(session, bounded))[0]
        for it in ("timestamp without time zone", INSTANT)
    ]
    for readings in zip(by_clock, by_instant, strict=True):  # they differ when the clocks change
        if all((Decimal(it.end.place) - Decimal(it.start.place)) % _DAY for it in readings):
            raise StepError(
                f"The window {readings[0]} would cut a group in two: it holds a part of a day, "
                f"and the result's {part.column(result).name} is a date. Choose whole days."
            )


def _nearest(
    dataset: Dataset,
    by: Column,
    axis: Axis,
    samples: Sequence[tuple[Sequence[Window], str]],
    size: int,
) -> Iterator[str]:
    for windows, direction in samples:
        for window in windows:
            rows = all_rows(dataset, axis.contains(by, [window], nulls=False))
            yield f"({rows} order by {quote(by.name)} {direction} limit {size})"


async def _tried(session: Session, select: str) -> tuple[str | None, bool | None, bool | None]:
    """Rows that the SELECT fails on show nothing. They are another window's problem."""
    try:
        async with session.savepoint():
            ((group, is_for_history, needs_more),) = await session.select(select)
    except TRANSIENT_ERRORS:
        raise
    except asyncpg.PostgresError:
        return None, False, False
    return group, is_for_history, needs_more
