"""Process models, as users write them."""

from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from rerail.schemas.base import Model
from rerail.schemas.step_settings import StepSettings
from rerail.schemas.values import Hook, Name, Names, NonEmpty, OrEmpty, as_list
from rerail.schemas.watched import Watched

StageEvent = Literal["started", "succeeded", "changed", "failed"]

TASK_KINDS = ("stage", "track", "process", "python", "notify")
MAX_DEPTH = 32


class Task(StepSettings):
    """Exactly one of `stage`, `track`, `process`, `python` and `notify` says what it does."""

    stage: NonEmpty | None = None
    track: NonEmpty | None = None
    process: NonEmpty | None = None
    python: Hook | None = None
    undo: Hook | None = None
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


class Process(Watched):
    tasks: dict[Name, Task] = Field(min_length=1)
    params: OrEmpty[dict[str, OrEmpty[Parameter]]] = Field(default_factory=dict)
    triggers: Annotated[tuple[Trigger, ...], BeforeValidator(as_list)] = ()
    on_failure: Literal["rollback", "continue"] = "rollback"
