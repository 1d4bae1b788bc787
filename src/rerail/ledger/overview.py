"""Reads across the whole installation, each at a cost that its history does not raise."""

from collections.abc import Collection
from datetime import datetime, timedelta
from typing import NamedTuple

from rerail.postgres import Executor, Record
from rerail.queries import Queries
from rerail.schemas.executions import StepStatus
from rerail.schemas.overview import Column

_sql = Queries("ledger", "overview")


class LastStep(NamedTuple):
    """The last that has run a stage in its project's own schema."""

    stage_id: str
    at: datetime
    execution: int
    root: int
    status: StepStatus
    error: str | None
    has_success: bool  # this or an earlier one has succeeded, and is not rolled back


class Active(NamedTuple):
    """An execution that is queued or running."""

    id: int
    target: str | None
    is_root: bool
    may_be_late: bool
    created_at: datetime
    seconds: float  # since then


async def last_steps(database: Executor, stage_ids: Collection[str]) -> dict[str, LastStep]:
    return {row[0]: LastStep(*row) for row in await database.fetch(_sql.last_steps, [*stage_ids])}


async def latest_steps(database: Executor, stage_ids: Collection[str], limit: int) -> list[Record]:
    """Of those that have run any of these stages in its project's own schema. Newest first."""
    return await database.fetch(_sql.latest_steps, [*stage_ids], limit)


async def running_stages(database: Executor) -> set[str]:
    """By id."""
    return {id_ for (id_,) in await database.fetch(_sql.running_stages)}


async def last_executions(database: Executor, targets: Collection[str]) -> dict[str, Record]:
    return {row["name"]: row for row in await database.fetch(_sql.last_executions, list(targets))}


async def failed_runs(database: Executor, targets: Collection[str]) -> set[int]:
    return {root for (root,) in await database.fetch(_sql.failed_runs, [*targets])}


async def failed_besides_runs(database: Executor, within: timedelta) -> set[int]:
    """Rollbacks and the like, unless the same has succeeded since."""
    return {id_ for (id_,) in await database.fetch(_sql.failed_besides_runs, within)}


async def active(database: Executor) -> list[Active]:
    return [Active(*row) for row in await database.fetch(_sql.active)]


async def columns(database: Executor, quoted_table: str) -> list[Column]:
    return [Column(**row) for row in await database.fetch(_sql.columns, quoted_table)]
