"""What Python hooks printed."""

from datetime import datetime

from rerail.schemas.base import Model


class LogLine(Model):
    execution: int
    step: int
    stage: str | None
    task: str | None
    attempt: int
    at: datetime
    text: str  # without its line end
