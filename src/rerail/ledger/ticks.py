"""What becomes of the ticks that have fallen due. Pure."""

from datetime import datetime, timedelta
from itertools import islice
from typing import NamedTuple

from rerail.schemas.base import Model
from rerail.schemas.reports import TickOutcome
from rerail.schemas.schedules import Schedule

_ON_TIME = timedelta(seconds=30)
_AT_ONCE = 5000


class Locked(Model):
    """A schedule, while nobody else can count its ticks."""

    name: str
    definition: Schedule
    counted_to: datetime
    is_paused: bool
    now: datetime
    is_running: bool
    has_waiting: bool


class Due(NamedTuple):
    outcomes: dict[datetime, TickOutcome]
    next_tick: datetime | None


def due_ticks(locked: Locked) -> Due:
    schedule, due, next_tick = locked.definition, list[datetime](), None
    for tick in islice(schedule.ticks_after(locked.counted_to), _AT_ONCE + 1):
        if tick > locked.now or len(due) == _AT_ONCE:
            next_tick = tick
            break
        due.append(tick)
    has_later = next_tick is not None and next_tick <= locked.now

    def outcome(tick: datetime) -> TickOutcome:
        is_latest = tick == due[-1] and not has_later
        is_on_time = is_latest and locked.now - tick <= _ON_TIME
        if locked.is_paused:
            return "paused"
        if not is_on_time and schedule.catch_up == "all":
            return "waiting"
        if not (is_on_time or (is_latest and schedule.catch_up == "latest")):
            return "missed"
        # Behind ticks that are being caught up on, it takes its turn.
        is_overlapping = locked.is_running and not locked.has_waiting
        return "skipped" if is_overlapping and schedule.overlap == "skip" else "waiting"

    return Due({tick: outcome(tick) for tick in due}, next_tick)
