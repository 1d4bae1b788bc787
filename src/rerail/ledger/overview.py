"""Reads across the whole installation, each at a cost that its history does not raise."""

from collections.abc import Collection
from typing import NamedTuple

from rerail.postgres import Executor, Record
from rerail.queries import Queries
from rerail.schemas.executions import StepStatus
from rerail.schemas.overview import Column

_sql = Queries("ledger", "overview")


class LastStep(NamedTuple):
    execution: int
    status: StepStatus


async def last_steps(database: Executor, stages: Collection[str]) -> dict[str, LastStep]:
    rows = await database.fetch(_sql.last_steps, list(stages))
    return {name: LastStep(*rest) for name, *rest in rows}


async def last_executions(database: Executor, targets: Collection[str]) -> dict[str, Record]:
    return {row["name"]: row for row in await database.fetch(_sql.last_executions, list(targets))}


async def columns(database: Executor, quoted_table: str) -> list[Column]:
    return [Column(**row) for row in await database.fetch(_sql.columns, quoted_table)]
