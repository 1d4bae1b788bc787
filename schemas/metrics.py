"""The figures for monitoring."""

from datetime import datetime

from rerail.schemas.base import Model
from rerail.schemas.reports import ScheduleStatus
from rerail.schemas.services import Services


class Durations(Model):
    """Of all that have ever started and ended."""

    up_to: dict[float, int]  # how many took at most so many seconds; the last bound is infinite
    seconds: float  # in all


class RunTotals(Model):
    """Of the runs, rebuilds and backfills of a track or a process."""

    ended: dict[str, int]  # by status
    durations: Durations


class TableFigures(Model):
    """Of a table as readers see it."""

    rows: int
    warnings: int  # that still hold
    refreshed_at: datetime | None  # when a stage last succeeded in writing it, or had nothing to do
    changed_at: datetime | None


class Metrics(Model):
    services: Services
    schedules: tuple[ScheduleStatus, ...]
    active: dict[str, int]  # executions that have not ended, by status
    held: int
    undelivered_notices: int
    recent_executions: dict[str, int]  # the latest that have ended, by status
    recent_steps: dict[str, int]  # likewise
    step_seconds: dict[float, float]  # of those steps, by quantile
    undo_bytes: int
    tables: dict[str, TableFigures]

    # These never go down.
    executions: dict[str, dict[str, int]]  # by action and status
    runs: dict[str, RunTotals]  # by name
    steps: dict[str, int]  # by status
    step_durations: Durations
    warnings: int
