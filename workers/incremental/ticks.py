"""Which of its gaps a run goes about, tick by tick."""

from collections.abc import Mapping

from rerail.ledger import due_windows
from rerail.schemas.decisions import Situation
from rerail.schemas.windows import Window, merged, split
from rerail.storage.axis import Axis
from rerail.words import count
from rerail.workers.incremental.waiting import without_overwritten
from rerail.workers.incremental.window import MOST_WINDOWS, is_computed_at_once
from rerail.workers.runtime.transaction import Transaction


async def open_ticks(
    transaction: Transaction, situations: Mapping[str, Situation]
) -> tuple[list[Window], list[str]]:
    """Their windows, and warnings of those that have to wait. Each situation has gaps."""
    attempt, stage = transaction.attempt, transaction.attempt.stage
    owing = {table: it.coverage for table, it in situations.items() if it.coverage}
    axis = Axis(next(iter(owing.values())).column_type)
    gaps = merged(*(it.gaps for it in owing.values()))
    singles = []
    for table in owing if gaps and axis.is_time else ():
        debtor = due_windows.debtor(attempt.addresses, stage.name, table)
        spans = [(it.start.place, it.end.place) for it in gaps]
        singles += await due_windows.of_ticks(attempt.database, debtor, spans)
    (windows,) = await axis.windows(transaction.session, singles)
    ticks = _as_given(split(gaps, at=windows), windows)
    ticks, warnings = await without_overwritten(transaction, axis, ticks)
    if ticks[MOST_WINDOWS:] and not all(is_computed_at_once(stage, it) for it in owing):
        ticks, later = ticks[:MOST_WINDOWS], ticks[MOST_WINDOWS:]
        warnings.append(f"The next runs will load the windows of {count(len(later), 'more tick')}.")
    return ticks, warnings


def _as_given(parts: list[Window], ticks: list[Window]) -> list[Window]:
    """Against a date column, many bounds are equal. Each tick has its own."""
    own = {tick: tick for tick in ticks}
    return [own.get(it, it) for it in parts]
