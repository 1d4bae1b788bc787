"""Process models, as users write them."""

from typing import Literal

from pydantic import Field

from rerail.schemas.base import Model
from rerail.schemas.step_settings import StepSettings
from rerail.schemas.values import Name, Names, NonEmpty, OrEmpty

OnFailure = Literal["rollback", "continue"]
StageEvent = Literal["started", "succeeded", "failed"]

MAX_DEPTH = 32


class Task(StepSettings):
    """Exactly one of `stage`, `track`, `process`, `python` and `notify` says what it does."""

    stage: NonEmpty | None = None
    track: NonEmpty | None = None
    process: NonEmpty | None = None
    python: NonEmpty | None = None  # module:function
    undo: NonEmpty | None = None
    notify: NonEmpty | None = None
    message: str | None = None

    after: Names = ()
    when: NonEmpty | None = None
    optional: bool = False
    compensate: bool = True
    params: OrEmpty[dict[str, str]] = Field(default_factory=dict)


class Parameter(Model):
    default: str | None = None
    required: bool = False


class Trigger(Model):
    stage: NonEmpty
    event: StageEvent = "succeeded"


class Process(Model):
    tasks: dict[Name, Task] = Field(min_length=1)
    params: OrEmpty[dict[str, OrEmpty[Parameter]]] = Field(default_factory=dict)
    triggers: tuple[Trigger, ...] = ()
    on_failure: OnFailure = "rollback"
