"""Looks for a group that reaches across one side of some windows."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal

from rerail.postgres import literal, quote
from rerail.schemas.records import Dataset
from rerail.schemas.schedules import TICK_PARAMS
from rerail.schemas.tables import Column
from rerail.schemas.windows import EVERYTHING, Bound, Window
from rerail.storage.rows import all_rows
from rerail.workers.incremental.trial import Trial

SAMPLES = (200, 20_000, 2_000_000)  # rows. More are taken only while the SELECT filters all out.
_EXACT = ("smallint", "integer", "bigint", "numeric")
_FAR = Decimal(10**9)  # further than a group reaches. In seconds, it is over 30 years.

_Sample = Callable[[Dataset, Column], Iterator[str]]


@dataclass(frozen=True)
class Probe:
    """Of one side of the windows."""

    trial: Trial
    is_derived: bool
    beside: Sequence[Window]
    is_after: bool
    size: int

    async def cut_group(self) -> tuple[str | None, bool]:
        """One that is cut, and whether a larger sample could show one."""
        next_run = await self._run_at(Decimal(0))
        found = await next_run.rows(self._select([]))
        if found and found[0][0] is not None and (given := await self._given_anyway()):
            found = await next_run.rows(self._select(given))
        return (found[0][0], bool(found[0][1])) if found else (None, False)

    async def _given_anyway(self) -> list[str]:
        """Rows that do not follow from the window's column: a calendar's, or those of `now()`."""
        if not self._length:
            trial, rows = self.trial, self.trial.result_of({}, self._compared)
        else:
            trial, far = await self._run_at(_FAR), self._away(_FAR + self._length)
            rows = self._result_of(
                [lambda dataset, by: self._moved(dataset, by, self._bound, far)], self._compared
            )
        found = await trial.rows(f"select distinct figures from ({rows}) it where is_within")
        return [figures for (figures,) in found if figures]

    async def _run_at(self, distance: Decimal) -> Trial:
        """That of a window on this side. It is twice as long, since months and days vary."""
        trial = self.trial
        if trial.written.params == () or not self._length:
            return trial
        near = self._away(distance) if distance else literal(self._bound.text or "")
        select = f"select {near}::text, {self._away(distance + 2 * self._length)}::text"
        for texts in await trial.rows(select):
            bounds = zip(TICK_PARAMS, texts if self.is_after else texts[::-1], strict=True)
            trial = replace(trial, params=trial.params | {key: str(it) for key, it in bounds})
        return trial

    @property
    def _bound(self) -> Bound:
        return self.beside[-1].start if self.is_after else self.beside[0].end

    @property
    def _length(self) -> Decimal:
        """Of the first window. It is 0 if that is one of text, or has no start or no end."""
        start, end = (it.place for it in self.trial.part.windows[0])
        return end - start if isinstance(start, Decimal) and isinstance(end, Decimal) else Decimal()

    def _away(self, distance: Decimal) -> str:
        return self.trial.part.axis.beyond(self._bound, distance if self.is_after else -distance)

    @property
    def _compared(self) -> list[str]:
        """The figures of a history may follow from the times of its rows, whatever labels them."""
        return [it.name for it in (self.trial.result if self.is_derived else [self.trial.column])]

    def _select(self, given_anyway: Sequence[str]) -> str:
        part, inputs = self.trial.part, self.trial.inputs
        cut = "select value from alone where is_within"
        if given_anyway:
            cut += f" and figures not in ({', '.join(map(literal, given_anyway))})"
        if self.is_derived:
            # A row of one input may give nothing by itself, and still change a figure in a join.
            # No more is compared than that needs: a list or a sum of floats varies with the plan.
            exact = [
                it.name for it in self.trial.result if self._joins and it.type.startswith(_EXACT)
            ]
            apart, together = (
                f"select * from ({self._result_of(it, exact)}) it where is_within"
                for it in ([self._inner], [self._inner, self._outer])
            )
            cut = (
                f"with apart as ({apart}), together as ({together}) {cut} union all select value"
                " from ((table apart except all table together)"
                " union all (table together except all table apart)) differing"
            )
        sampled = [*self.beside, *part.windows]
        has_more = " or ".join(
            f"exists ({all_rows(inputs[name], part.axis.contains(by, sampled))} offset {self.size})"
            for name, by in part.columns.items()
        )
        alone = self._result_of([self._outer], self._compared if given_anyway else [])
        return (
            f"with alone as ({alone})"
            f" select (select value::text from ({cut}) cut limit 1),"
            f" case when not exists (table alone) then {has_more} end"
        )

    def _result_of(self, samples: Sequence[_Sample], figures: Sequence[str]) -> str:
        rows = {
            name: " union all ".join(it for of in samples for it in of(self.trial.inputs[name], by))
            for name, by in self.trial.part.columns.items()
        }
        return self.trial.result_of(rows, figures)

    @property
    def _joins(self) -> bool:
        return len(self.trial.part.columns) > 1

    def _inner(self, dataset: Dataset, by: Column) -> Iterator[str]:
        for window in self.trial.part.windows:
            yield self._nearest(dataset, by, window, self.size, from_end=self.is_after)

    def _outer(self, dataset: Dataset, by: Column) -> Iterator[str]:
        for window in self.beside:
            yield self._nearest(dataset, by, window, self.size, from_end=not self.is_after)
            bound = window.start if self.is_after else window.end
            if value := self.trial.part.axis.value_at(by, bound, just_before=not self.is_after):
                yield from self._moved(dataset, by, bound, value)

    def _moved(self, dataset: Dataset, by: Column, bound: Bound, value: str) -> Iterator[str]:
        """The rows on both sides of a bound, as if they had this value."""
        size = SAMPLES[0] if self._joins else self.size  # each would be joined to all the others
        columns = ", ".join(
            f"{value} as {quote(it)}" if it == by.name else quote(it) for it in dataset.layout.names
        )
        earlier = self._nearest(dataset, by, Window(EVERYTHING.start, bound), size, from_end=True)
        later = self._nearest(dataset, by, Window(bound, EVERYTHING.end), size, from_end=False)
        yield f"select {columns} from ({earlier} union all {later}) moved"

    def _nearest(
        self, dataset: Dataset, by: Column, window: Window, size: int, *, from_end: bool
    ) -> str:
        rows = all_rows(dataset, self.trial.part.axis.contains(by, [window], nulls=False))
        return f"({rows} order by {quote(by.name)} {'desc' if from_end else 'asc'} limit {size})"
