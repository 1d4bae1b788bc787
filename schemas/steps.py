"""The graph of steps that every execution becomes, and what a worker is handed of it."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import Annotated, Literal, NamedTuple

from pydantic import ConfigDict, Field

from rerail.schemas.base import Model
from rerail.schemas.executions import ExecutionStatus
from rerail.schemas.requests import Request


class RunStage(Model):
    kind: Literal["stage"] = "stage"
    rebuild: bool = False


class Compensate(Model):
    kind: Literal["compensate"] = "compensate"
    step: int


class Rehearse(Model):
    """Find what only a worker can see in the way of a rollback, before anything changes."""

    kind: Literal["rehearse"] = "rehearse"
    steps: tuple[int, ...]  # of one stage, in the order in which they will be undone


Work = Annotated[RunStage | Compensate | Rehearse, Field(discriminator="kind")]


class PlannedStep(Model):
    key: str  # unique in its execution
    after: tuple[str, ...] = ()
    work: Work
    stage: str | None = None
    version_id: int
    queue: str = "default"
    touches: tuple[str, ...] = ()  # what it reads or writes; it waits while that is reserved


@dataclass
class Graph:
    target: str | None
    steps: list[PlannedStep] = field(default_factory=list)  # in dependency order
    holds: set[str] = field(default_factory=set)  # what must be reserved before it starts
    notes: list[str] = field(default_factory=list)
    undoes: list[int] = field(default_factory=list)  # execution ids
    verdict: "Verdict | None" = None  # when it is not to start at all


class Verdict(NamedTuple):
    """How an execution ends."""

    status: ExecutionStatus
    error: str | None = None
    rejection: Literal["invalid", "refused"] | None = None


class Job(Model):
    """An execution, as the coordinator sees it."""

    model_config = ConfigDict(extra="ignore")

    id: int
    action: str
    target: str | None
    status: ExecutionStatus
    request: Request | None
    version_id: int | None
    params: dict[str, str]
    undone: str
    undoes: tuple[int, ...]
    created_at: datetime


class StepState(NamedTuple):
    id: int
    key: str
    kind: str
    dependants: list[str]
    stage: str | None
    status: str
    passed_on: bool
    error: str | None

    @property
    def has_ended(self) -> bool:
        return self.status not in ("pending", "ready", "running")


class Claim(Model):
    """One attempt at a step."""

    id: int
    attempt: int
    execution_id: int
    root_id: int
    version_id: int
    stage: str | None
    work: Work
    params: dict[str, str]
    interruptions: int
    # Set when the step is not to run again, and only what became of it is to be found out.
    stop: Literal["cancelled", "failed"] | None
    error: str | None
