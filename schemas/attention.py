"""What needs a person now, and what is to come."""

from datetime import datetime
from typing import Literal

from rerail.schemas.base import Model
from rerail.schemas.executions import Execution
from rerail.schemas.overview import State
from rerail.schemas.reports import ScheduleStatus

ProblemKind = Literal["failed", "held", "late", "stale", "warned"]
# `repeat` asks again what its execution asked. `refresh` runs a stage and all that follows it.
Remedy = Literal["resume", "publish", "discard", "cancel", "repeat", "run", "refresh", "inspect"]


class OpenProblem(Model):
    name: str  # of a track, a process or a stage, or what was asked for
    why: tuple[str, ...]
    since: datetime | None = None
    execution: int | None = None
    stages: tuple[str, ...] = ()  # that failed in it
    remedies: tuple[Remedy, ...]  # the likeliest first


class Problems(Model):
    count: int
    first: tuple[OpenProblem, ...]


class Attention(Model):
    problems: dict[ProblemKind, Problems]
    obstacles: tuple[str, ...]  # why work does not start
    active: int  # roots that are queued or running
    running: tuple[Execution, ...]  # the oldest of those
    schedules: tuple[ScheduleStatus, ...]  # that have a tick to come, the soonest first
    projects: dict[str, dict[State, int]]  # how many stages and stores each has in each state
