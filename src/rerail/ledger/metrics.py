"""Figures of the ledger, each at a cost that its history does not raise."""

from collections.abc import Collection
from typing import Literal, NamedTuple

from rerail.postgres import Executor
from rerail.queries import Queries
from rerail.schemas.requests import RUNS

_sql = Queries("ledger", "metrics")
_RECENT = 1000
_QUANTILES = (0.5, 0.9, 0.99, 1.0)


class Total(NamedTuple):
    subject: Literal["execution", "step"]
    target_id: str | None  # only of the runs that were asked about
    action: str
    status: str
    bucket: int | None  # an index into the bounds; None if they never started
    ended: int
    seconds: float
    warnings: int


async def totals(database: Executor, target_ids: Collection[str]) -> list[Total]:
    return [Total(*row) for row in await database.fetch(_sql.totals, target_ids, RUNS)]


async def bounds(database: Executor) -> list[float]:
    """The longest duration of each bucket, in seconds."""
    return [*await database.fetchval(_sql.bounds), float("inf")]


async def present(database: Executor) -> dict[str, object]:
    (row,) = await database.fetch(_sql.present, _RECENT, _QUANTILES)
    return dict(row, step_seconds=dict(zip(_QUANTILES, row["step_seconds"] or (), strict=False)))
