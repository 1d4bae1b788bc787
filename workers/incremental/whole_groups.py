"""Refuses a window that would cut a group in two.

The rule is that rows outside a window have no say in the result's rows within it. So the SELECT is
run on the nearest rows on each side, whatever functions it makes its groups with. For a derived
table, copies that are moved across the bound stand in for the rows that have yet to come.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import timedelta
from decimal import Decimal

import asyncpg

from rerail.postgres import TRANSIENT_ERRORS, Session, column_list, quote
from rerail.schemas.catalog import Sql
from rerail.schemas.errors import StepError
from rerail.schemas.records import Dataset
from rerail.schemas.tables import Column
from rerail.schemas.windows import EVERYTHING, Bound, Window, without
from rerail.storage.axis import DATE, INSTANT, Axis
from rerail.storage.rows import all_rows
from rerail.workers.incremental.window import WindowSlice
from rerail.workers.user_sql import BoundSql

_SAMPLES = (200, 20_000, 2_000_000)  # rows. More are taken only while the SELECT filters all out.
_EXACT = ("smallint", "integer", "bigint", "numeric")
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
    outside = without([EVERYTHING], part.windows)
    before = [it for it in outside if it.end != EVERYTHING.end]
    after = [it for it in outside if it.start != EVERYTHING.start]
    for beside, is_after in ((before, False), (after, True)):
        for size in _SAMPLES if beside else ():
            probe = _Probe(written, inputs, part, result, is_derived, beside, is_after, size)
            group, needs_more = await _tried(session, probe.select)
            if group is not None:
                name = part.column(result).name
                raise StepError(
                    f"The window {part} would cut a group in two: its rows with one value of "
                    f"{name} also depend on input rows outside it. Choose windows that hold "
                    "whole groups.",
                    rows=[f"{name} = {group}"],
                )
            if not needs_more:
                break


@dataclass(frozen=True)
class _Probe:
    """Of one side of the windows."""

    written: Sql
    inputs: Mapping[str, Dataset]
    part: WindowSlice
    result: Sequence[Column]
    is_derived: bool
    beside: Sequence[Window]
    is_after: bool
    size: int

    @property
    def select(self) -> str:
        """Gives a group that is cut, and whether a larger sample could show one."""
        cut = "select value from alone where is_within"
        if self.is_derived:
            apart, together = (
                f"select * from ({self._result_of(*it)}) it where is_within"
                for it in ([self._inner], [self._inner, self._outer])
            )
            cut = (
                f"with apart as ({apart}), together as ({together}) {cut} union all select value"
                " from ((table apart except all table together)"
                " union all (table together except all table apart)) differing"
            )
        sampled = [*self.beside, *self.part.windows] if self.is_derived else self.beside
        has_more = " or ".join(
            f"exists ({all_rows(self.inputs[name], self.part.axis.contains(by, sampled))}"
            f" offset {self.size})"
            for name, by in self.part.columns.items()
        )
        return (
            f"with alone as ({self._result_of(self._outer)})"
            f" select (select value::text from ({cut}) cut limit 1),"
            f" case when not exists (table alone) then {has_more} end"
        )

    def _result_of(self, *samples: Callable[[Dataset, Column], Iterator[str]]) -> str:
        rows = {name: all_rows(dataset) for name, dataset in self.inputs.items()}
        for name, by in self.part.columns.items():
            selects = (it for sample in samples for it in sample(self.inputs[name], by))
            rows[name] = " union all ".join(selects)
        # A row of one input may give nothing by itself, and still change a figure in a join. No
        # more is compared than that needs, since a list or a sum of floats varies with the plan.
        figures = [it.name for it in self.result if self._joins and it.type.startswith(_EXACT)]
        return (
            f"select {quote(self.part.column(self.result).name)} as value,"
            f" row({column_list(figures)})::text as figures,"
            f" {self.part.conditions(self.result)[0]} as is_within"
            f" from ({BoundSql(self.written, rows).text}) heap"
        )

    @property
    def _joins(self) -> bool:
        return len(self.part.columns) > 1

    def _inner(self, dataset: Dataset, by: Column) -> Iterator[str]:
        for window in self.part.windows:
            yield self._nearest(dataset, by, window, self.size, from_end=self.is_after)

    def _outer(self, dataset: Dataset, by: Column) -> Iterator[str]:
        for window in self.beside:
            yield self._nearest(dataset, by, window, self.size, from_end=not self.is_after)
            if self.is_derived:
                yield from self._moved(dataset, by, window.start if self.is_after else window.end)

    def _moved(self, dataset: Dataset, by: Column, bound: Bound) -> Iterator[str]:
        """The rows on both sides of a bound, as if they lay just outside it."""
        value = self.part.axis.value_at(by, bound, just_before=not self.is_after)
        if value is None:
            return
        size = _SAMPLES[0] if self._joins else self.size  # each would be joined to all the others
        columns = ", ".join(
            f"{value} as {quote(it)}" if it == by.name else quote(it) for it in dataset.layout.names
        )
        earlier = self._nearest(dataset, by, Window(EVERYTHING.start, bound), size, from_end=True)
        later = self._nearest(dataset, by, Window(bound, EVERYTHING.end), size, from_end=False)
        yield f"select {columns} from ({earlier} union all {later}) moved"

    def _nearest(
        self, dataset: Dataset, by: Column, window: Window, size: int, *, from_end: bool
    ) -> str:
        rows = all_rows(dataset, self.part.axis.contains(by, [window], nulls=False))
        return f"({rows} order by {quote(by.name)} {'desc' if from_end else 'asc'} limit {size})"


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


async def _tried(session: Session, select: str) -> tuple[str | None, bool | None]:
    """Rows that the SELECT fails on show nothing. They are another window's problem."""
    try:
        async with session.savepoint():
            ((group, needs_more),) = await session.select(select)
    except TRANSIENT_ERRORS:
        raise
    except asyncpg.PostgresError:
        return None, False
    return group, needs_more
