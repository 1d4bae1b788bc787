"""What tracks and processes have in common: they run unattended."""

from rerail.schemas.base import Model
from rerail.schemas.schedules import Schedule
from rerail.schemas.values import Names, Timeout


class Watched(Model):
    schedule: Schedule | None = None
    on_problem: Names = ()  # notification URLs
    late_after: Timeout | None = None
