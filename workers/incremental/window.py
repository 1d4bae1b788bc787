"""`load: window`: the rows from `start` up to, not including, `end`; and gaps, and late rows."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from rerail.schemas.coverage import Coverage
from rerail.schemas.decisions import Decision, Situation
from rerail.schemas.errors import StepError
from rerail.schemas.schedules import TICK_PARAMS
from rerail.schemas.selects import Sql
from rerail.schemas.stages import Stage
from rerail.schemas.tables import Column
from rerail.schemas.windows import Window, merged, split, within, without
from rerail.storage.axis import Axis
from rerail.storage.columns import require
from rerail.storage.coverage import window_columns
from rerail.storage.late_rows import LoadedWindows
from rerail.storage.rows import all_rows
from rerail.words import some
from rerail.workers.incremental.extent import Extent, Increment

MOST_WINDOWS = 200  # that a run computes one by one. Each holds a few locks until the commit.


@dataclass(frozen=True)
class WindowSlice:
    """The rows of a table that lie in some windows."""

    windows: Sequence[Window]
    axis: Axis
    columns: dict[str, Column]  # the window's column, by input
    sql: Sql | None  # that gives the rows, unless a hook does

    @property
    def outside(self) -> str:
        return (
            f"is outside the window {self}, so no run of that would replace it. Choose windows "
            "that hold whole groups."
        )

    def __str__(self) -> str:
        return some([*map(str, self.windows)])

    def column(self, of_result: Sequence[Column]) -> Column:
        names = (self.sql and self.sql.by) or sorted({it.name for it in self.columns.values()})
        for column in (it for it in of_result if it.name in names):
            return column
        raise StepError(
            f"The result must have the window's column, {' or '.join(names)}, "
            "so that it is clear which rows to replace. Give that name to the column that tells."
        )

    def conditions(self, columns: Sequence[Column]) -> list[str]:
        return [self.axis.contains(self.column(columns), self.windows)]


async def extent(increment: Increment, situation: Situation) -> Extent:
    for it in increment.inputs:
        require("column", [increment.stage.inputs[it.name].column or ""], it.dataset.layout.columns)
    coverage = situation.coverage
    assert coverage is not None
    windows = coverage.asked
    if not situation.now.history:
        windows += await _with_late_rows(increment, situation, coverage)
    whole = _of_windows(increment, coverage, merged(windows))
    if is_computed_at_once(increment.stage, increment.table):
        return whole
    return replace(whole, parts=[_of_windows(increment, coverage, [it]) for it in sorted(windows)])


def is_computed_at_once(stage: Stage, table: str) -> bool:
    """A derived table has the same rows however it is cut. A hook may look at its window anyway."""
    return table in stage.selects and not stage.contracts[table].history


async def noted(increment: Increment, situation: Situation, decision: Decision) -> Situation:
    """With the windows that the table has after this decision, for its load to record."""
    coverage, now = situation.coverage, situation.now
    if coverage is None or decision.action == "skip":
        return situation
    known = _loaded_windows(increment, situation, coverage)
    if decision.action == "rebuild":
        await known.forget(only_outdated=not decision.is_asked)
        loaded = coverage.after_rebuild(now)
    else:
        if not now.history:
            await known.add([it for it in coverage.unwatched if None not in it.bounds])
            await known.add(coverage.asked)
        loaded = coverage.after_increment()
    return replace(situation, now=now.model_copy(update={"loaded": loaded}))


async def _with_late_rows(
    increment: Increment, situation: Situation, coverage: Coverage
) -> list[Window]:
    """The covered windows that the run would not load anyway, and whose input rows have changed."""
    others = without(coverage.covered, coverage.asked)
    late = [*coverage.unwatched]
    known = _loaded_windows(increment, situation, coverage)
    columns = window_columns(increment.survey, increment.stage)
    for it in increment.inputs:
        if it.read and not coverage.unwatched:
            late += await known.with_changes(it.dataset, it.read, columns[it.name], others)
    late = split(without(late, coverage.asked), at=late)
    if len(late) <= MOST_WINDOWS:
        return late
    # A long list of conditions is slow, so the windows between neighbours are loaded too.
    size = -(-len(late) // MOST_WINDOWS)
    edges = pairwise([*range(0, len(late), size), len(late)])
    spans = [Window(late[first].start, late[after - 1].end) for first, after in edges]
    return within(spans, others)


def _loaded_windows(
    increment: Increment, situation: Situation, coverage: Coverage
) -> LoadedWindows:
    survey, axis = increment.survey, Axis(coverage.column_type)
    dataset, writer = survey.table(increment.table), survey.addresses.writer(increment.stage.name)
    assert dataset is not None
    return LoadedWindows(increment.session, dataset.id, writer.stage_id, situation.now, axis)


def _of_windows(increment: Increment, coverage: Coverage, windows: Sequence[Window]) -> Extent:
    axis, columns = Axis(coverage.column_type), window_columns(increment.survey, increment.stage)
    selects = {
        it.name: all_rows(it.dataset, axis.contains(columns[it.name], windows))
        for it in increment.inputs
    }
    # What lies before or after all windows is computed as in a rebuild.
    texts = [text for window in windows for text in window.bounds if text is not None]
    params = (
        dict(zip(TICK_PARAMS, texts, strict=True)) if len(windows) * 2 == len(texts) == 2 else {}
    )
    part = WindowSlice(windows, axis, columns, increment.stage.selects.get(increment.table))
    return Extent(selects, part, not windows, params)
