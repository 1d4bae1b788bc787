"""The wizard's fields, from a track and back to one."""

from typing import Literal, Self

from pydantic import BaseModel, ConfigDict

from rerail.definitions.rendering import settings_of
from rerail.definitions.schedules import schedule_faults
from rerail.schemas.definitions import Track
from rerail.schemas.edits import NEW
from rerail.schemas.errors import UsageError
from rerail.schemas.overview import TrackInfo
from rerail.schemas.schedules import Schedule
from rerail.schemas.watched import Watched
from rerail.web.console import words
from rerail.web.console.routing import Text

_NEEDED = {"cron": "a cron expression", "every": "an interval", "at": "a time"}
DEFAULT_ON_FAILURE = Track.model_fields["on_failure"].default


class TrackForm(BaseModel):
    """A field that is sent empty gets its default, so none that can be typed in has one."""

    model_config = ConfigDict(str_strip_whitespace=True)

    intent: Literal["save", "save_and_run"] = "save"
    edit: Text = None
    version: str = NEW
    name: str = ""
    roots: list[str] = []
    exclude: list[str] = []
    timing: Literal["none", "cron", "every", "at"] = "none"
    cron: str = ""
    every: str = ""
    at: str = ""
    timezone: str = ""
    overlap: str = Schedule.model_fields["overlap"].default
    catch_up: str = Schedule.model_fields["catch_up"].default
    on_failure: str = DEFAULT_ON_FAILURE
    data_strategy: Text = None
    extracted_schema: Text = None
    processed_schema: Text = None

    @classmethod
    def blank(cls, roots: list[str]) -> Self:
        return cls(roots=roots, timezone=Schedule().timezone)

    @classmethod
    def of(cls, track: TrackInfo) -> Self:
        fields = track.definition.model_dump(include=set(cls.model_fields))
        schedule = track.definition.schedule or Schedule()
        fields |= schedule.model_dump(include={"timezone", "overlap", "catch_up"})
        timings = {
            "cron": schedule.cron,
            "every": schedule.every and words.interval(schedule.every),
            "at": schedule.at and schedule.at.isoformat(sep=" "),
        }
        for timing in filter(timings.get, timings):
            fields |= {"timing": timing, timing: timings[timing]}
        name = track.name.partition(".")[2]
        return cls(edit=track.name, version=track.version, name=name, **fields)

    def schedule(self) -> Schedule | None:
        if self.timing == "none":
            return None
        if not getattr(self, self.timing):
            raise UsageError(f"The schedule needs {_NEEDED[self.timing]}.")
        if not self.timezone:
            raise UsageError("The schedule needs a time zone, such as UTC or Europe/Berlin.")
        fields = self.model_dump(include={self.timing, "timezone", "overlap", "catch_up"})
        schedule = Schedule(**fields)
        for _, fault in schedule_faults(Watched(schedule=schedule)):
            raise UsageError(f"The track {fault}")
        return schedule

    def track(self, before: Track | None) -> dict[str, object]:
        """The keys that the wizard does not show stay as they were."""
        track = before.model_dump(mode="json", exclude_defaults=True) if before else {}
        track |= self.model_dump(include=set(Track.model_fields))
        if (schedule := self.schedule()) and before and before.schedule:
            schedule = schedule.model_copy(update={"params": before.schedule.params})
        track["schedule"] = schedule and settings_of(schedule)
        return {key: value for key, value in track.items() if value}
