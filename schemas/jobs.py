"""An execution as the coordinator sees it, from its request to its verdict."""

from collections.abc import Collection, Set
from dataclasses import dataclass, field
from datetime import datetime
from typing import Literal, NamedTuple

from pydantic import ConfigDict

from rerail.schemas.base import Model
from rerail.schemas.catalog import Catalog
from rerail.schemas.destinations import Placement
from rerail.schemas.executions import ExecutionStatus
from rerail.schemas.requests import Request
from rerail.schemas.step_settings import StepSettings
from rerail.schemas.steps import PlannedStep

Stop = Literal["cancelled", "timed out"]


class Job(Model):
    model_config = ConfigDict(extra="ignore")

    id: int
    action: str
    target: str | None
    target_id: str | None
    status: ExecutionStatus
    request: Request | None
    version_id: int | None
    branch: str | None  # that it works in
    params: dict[str, str]
    settings: StepSettings  # that the task which started it hands down
    placement: Placement | None
    parent_id: int | None
    root_id: int
    origin: int | None  # the execution whose trigger or hook started it
    causes: tuple[str, ...]  # the processes that it is part of, or that triggered those
    is_covered: bool
    halts_on_failure: bool
    compensates: int | None
    stop: Stop | None
    resumes: int
    was_late: bool
    undone: str
    is_held: bool
    taken_over_by: int | None
    undoes: tuple[int, ...]
    error: str | None
    waiting: str | None
    created_at: datetime
    started_at: datetime | None
    published_at: datetime | None

    @property
    def has_ended(self) -> bool:
        return self.status not in ("queued", "running")

    def target_in(self, catalog: Catalog) -> str | None:
        """Under the name that it has there."""
        return self.target if self.branch else self.target_id and catalog.name_of(self.target_id)

    @property
    def undoes_itself(self) -> bool:
        return self.halts_on_failure and not self.is_covered


class Verdict(NamedTuple):
    """How an execution ends."""

    status: ExecutionStatus
    error: str | None = None
    rejection: Literal["invalid", "refused"] | None = None


class Turns(NamedTuple):
    """Resources, by the way in which an execution and its descendants need them."""

    write: Set[str] = frozenset()
    undo: Set[str] = frozenset()  # it may take back what it has published there
    read: Set[str] = frozenset()  # by a history, which must not record what may yet be undone

    def __or__(self, other: "Turns") -> "Turns":
        return Turns(*(mine | theirs for mine, theirs in zip(self, other, strict=True)))


@dataclass
class Graph:
    """The plan of an execution."""

    target: str | None
    steps: list[PlannedStep] = field(default_factory=list)  # in dependency order
    with_sequels: set[str] = field(default_factory=set)  # keys; see planning/shortcuts.py
    turns: Turns = field(default_factory=Turns)  # that it needs before it starts
    halts_on_failure: bool = False
    defaults: dict[str, str] = field(default_factory=dict)  # of its parameters
    notes: list[str] = field(default_factory=list)
    undoes: list[int] = field(default_factory=list)  # execution ids
    pauses: list[str] = field(default_factory=list)  # schedules, as it begins
    basis: Collection[int] = ()  # as its preview gives it
    verdict: Verdict | None = None  # when it is not to start at all
