"""Numbers, times and values, as the pages show them."""

import json
import re
from datetime import UTC, datetime
from math import ceil
from zoneinfo import ZoneInfo

from rerail.schemas.executions import Execution, Step
from rerail.schemas.schedules import Schedule
from rerail.words import count, duration

_CELL_LENGTH = 300
_TRACEBACK = r"Traceback \(most recent call last\):(?:\n  .*)*\n?"
_CHAINED = r"\n\n(?:During handling of the above|The above exception was) .*:\n\n"
_CAUSE = rf"{_TRACEBACK}(?:(?!.*Traceback ).*\n)*?(?!.*Traceback ).*{_CHAINED}"
_FRAMES = re.compile(f"{_CAUSE}|{_TRACEBACK}")


def took(work: Execution | Step) -> str:
    if work.started_at is None:
        return ""
    seconds = ((work.finished_at or datetime.now(UTC)) - work.started_at).total_seconds()
    return duration(seconds - work.idle_seconds if isinstance(work, Execution) else seconds)


def from_now(time: datetime) -> str:
    minutes = ceil((time - datetime.now(UTC)).total_seconds() / 60)
    if minutes < 60:
        return f"in {max(minutes, 1)}m"
    hours = minutes // 60
    return f"in {hours}h {minutes % 60:02}m" if hours < 48 else f"in {count(hours // 24, 'day')}"


def interval(seconds: float) -> str:
    """As it would be written in a definition."""
    for unit, size in ("d", 86400), ("h", 3600), ("m", 60):
        if seconds % size == 0:
            return f"{seconds // size:.0f}{unit}"
    return f"{seconds:.15g}s"


def when(schedule: Schedule) -> str:
    if schedule.every:
        return f"every {interval(schedule.every)}"
    if at := schedule.at:
        at = at.astimezone(ZoneInfo(schedule.timezone)) if at.tzinfo else at
    return f"{schedule.cron or f'once, {at:%F %R}'} ({schedule.timezone})"


def tick(moment: datetime, schedule: Schedule) -> str:
    """In the schedule's zone, which it names, since other times are in the browser's."""
    local = moment.astimezone(ZoneInfo(schedule.timezone))
    return f"{local:%a %F} {local:%T}".removesuffix(":00") + f" {local:%Z}"


def headline(error: str) -> str:
    """With each traceback cut down to the exception that it ends in."""
    return _FRAMES.sub("", error).strip()


def cell(as_json: str) -> str:
    """Text without its quotes; anything else as JSON, which keeps every digit."""
    text: str = json.loads(as_json) if as_json.startswith('"') else as_json
    return text if len(text) <= _CELL_LENGTH else f"{text[:_CELL_LENGTH]}…"
