"""Schedules as users write them, and their ticks. Pure."""

from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from typing import Annotated, Literal
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from pydantic import AfterValidator, BeforeValidator, Field

from rerail.schemas.base import Model
from rerail.schemas.values import Duration, NonEmpty, OrEmpty

TICK_PARAMS = ("start", "end")  # the tick before, and this one

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)


def _known_zone(name: str) -> str:
    try:
        ZoneInfo(name)
    except (ZoneInfoNotFoundError, ValueError, OSError):
        raise ValueError("must be a time zone, such as UTC or Europe/Berlin") from None
    return name


def _a_second_or_more(seconds: float) -> float:
    if seconds < 1:
        raise ValueError("must be at least 1s")
    return seconds


def _iso_time(value: object) -> object:
    """Pydantic alone would read `at: 6` as six seconds into 1970."""
    try:
        return datetime.fromisoformat(value) if isinstance(value, str) else value
    except ValueError:
        raise ValueError("must be a time such as 2027-03-01T06:00") from None


class Schedule(Model):
    """Exactly one of `cron`, `every` and `at`."""

    cron: NonEmpty | None = None
    # Counted from the epoch, so 15m means the quarter hours.
    every: Annotated[Duration, AfterValidator(_a_second_or_more)] | None = None
    at: Annotated[datetime, BeforeValidator(_iso_time)] | None = None
    timezone: Annotated[NonEmpty, AfterValidator(_known_zone)] = "UTC"
    overlap: Literal["skip", "queue"] = "skip"
    catch_up: Literal["latest", "all", "none"] = "latest"
    params: OrEmpty[dict[str, str]] = Field(default_factory=dict)

    def ticks_after(self, time: datetime) -> Iterator[datetime]:
        """In UTC, since local times in the repeated autumn hour compare wrongly."""
        if self.cron:
            # From within that hour's second pass, cronsim offers its first pass again.
            yield from (tick for tick in self._cron(time) if tick > time)
        elif self.every:
            step = timedelta(seconds=self.every)
            tick = _EPOCH + (time - _EPOCH) // step * step
            while True:
                yield (tick := tick + step)
        elif self.at and (tick := self._zoned(self.at)) > time:
            yield tick

    def tick_before(self, tick: datetime) -> datetime:
        if self.cron:
            return next((it for it in self._cron(tick, reverse=True) if it < tick), tick)
        return tick - timedelta(seconds=self.every or 0)

    def params_of(self, tick: datetime, before: datetime | None = None) -> dict[str, str]:
        """In the schedule's zone, so that a cast to a date gives the local one."""
        before = before or self.tick_before(tick)
        start, end = (it.astimezone(ZoneInfo(self.timezone)).isoformat() for it in (before, tick))
        return {"start": start, "end": end, **self.params}

    def _cron(self, time: datetime, *, reverse: bool = False) -> Iterator[datetime]:
        from cronsim import CronSim

        ticks = CronSim(self.cron or "", time.astimezone(ZoneInfo(self.timezone)), reverse=reverse)
        return (tick.astimezone(UTC) for tick in ticks)

    def _zoned(self, time: datetime) -> datetime:
        return (time if time.tzinfo else time.replace(tzinfo=ZoneInfo(self.timezone))).astimezone(
            UTC
        )
