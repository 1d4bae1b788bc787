"""Which of its gaps a run goes about, tick by tick."""

from collections.abc import Mapping

from rerail.ledger import due_windows
from rerail.schemas.catalog import Catalog, Stage
from rerail.schemas.decisions import Situation
from rerail.schemas.windows import Window, merged, split, within, without
from rerail.storage import surveys
from rerail.storage.axis import Axis
from rerail.storage.situations import Situations
from rerail.words import some
from rerail.workers.incremental.window import MOST_WINDOWS, is_computed_at_once
from rerail.workers.runtime.transaction import Transaction


async def open_ticks(
    transaction: Transaction, situations: Mapping[str, Situation]
) -> tuple[list[Window], list[str]]:
    """Their windows, and warnings of those that have to wait. Each situation has gaps."""
    attempt, stage = transaction.attempt, transaction.attempt.stage
    owing = {table: it.coverage for table, it in situations.items() if it.coverage}
    axis, warnings = Axis(next(iter(owing.values())).column_type), []
    gaps = merged(*(it.gaps for it in owing.values()))
    if any(situations[table].now.history for table in owing):
        for name, missing in await _open_upstream(transaction, axis):
            if waiting := within(gaps, missing):
                gaps = without(gaps, waiting)
                warnings.append(f"It waits for {name} to load {some([*map(str, waiting)])}.")
    singles = []
    for table in owing if gaps and axis.is_time else ():
        debtor = due_windows.debtor(attempt.addresses, stage.name, table)
        spans = [(it.start.place, it.end.place) for it in gaps]
        singles += await due_windows.of_ticks(attempt.database, debtor, spans)
    (windows,) = await axis.windows(transaction.session, singles)
    ticks = _as_given(split(gaps, at=windows), windows)
    if ticks[MOST_WINDOWS:] and not all(is_computed_at_once(stage, it) for it in owing):
        ticks, later = ticks[:MOST_WINDOWS], ticks[MOST_WINDOWS:]
        warnings.append(f"The windows of {len(later):,} more ticks are left to the next runs.")
    return ticks, warnings


def _as_given(parts: list[Window], ticks: list[Window]) -> list[Window]:
    """Against a date column, many bounds are equal. Each tick has its own."""
    own = {tick: tick for tick in ticks}
    return [own.get(it, it) for it in parts]


async def _open_upstream(transaction: Transaction, axis: Axis) -> list[tuple[str, list[Window]]]:
    """The gaps of the tables that it is made from. A history would record them as empty."""
    attempt, session = transaction.attempt, transaction.session
    stages = _windowed_upstream(attempt.catalog, attempt.stage)
    reader = surveys.Reader(attempt.claim.changeset)
    survey = await surveys.survey(session, attempt.addresses, stages, reader=reader)
    found, gaps = Situations(survey, attempt.database, session), []
    for stage in stages:
        for table, situation in (await found.of(stage, None)).items():
            bounds = [it.bounds for it in situation.coverage.open] if situation.coverage else []
            gaps.append((table, (await axis.windows(session, bounds))[0]))
    return gaps


def _windowed_upstream(catalog: Catalog, stage: Stage) -> list[Stage]:
    found, waiting = set[str](), [stage.name]
    while waiting:
        new = {*catalog.upstream[waiting.pop()]} - found
        found |= new
        waiting += new
    return [it for name in sorted(found) if (it := catalog.stages[name]).load == "window"]
