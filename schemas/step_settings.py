"""Where and how a stage or a task runs, as opposed to what it produces."""

from rerail.schemas.base import Model
from rerail.schemas.values import Count, Duration, Name, NonEmpty, Timeout

DEFAULT_QUEUE = "default"


class StepSettings(Model):
    """None means unset, so that a task's settings can be laid over those of its stages."""

    queue: Name | None = None
    pool: NonEmpty | None = None  # a full name, once it is linked
    retries: Count | None = None
    retry_delay: Duration | None = None  # before the first retry; it doubles for each further one
    timeout: Timeout | None = None

    def over(self, beneath: "StepSettings") -> "StepSettings":
        settings = {}
        for name in StepSettings.model_fields:
            own = getattr(self, name)
            settings[name] = getattr(beneath, name) if own is None else own
        return StepSettings.model_construct(**settings)
