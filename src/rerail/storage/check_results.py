"""What checks have found, with the positions at which they read their tables."""

from collections.abc import Collection, Sequence

from rerail.postgres import Executor, Session
from rerail.queries import Queries
from rerail.schemas.checks import CheckResult
from rerail.schemas.records import Dataset

_sql = Queries("storage", "check_results")


class Known:
    """The results on record for some tables."""

    def __init__(self, results: Sequence[CheckResult] = ()) -> None:
        self._results = {
            (it.dataset_id, it.digest, frozenset(it.positions.items())): it for it in results
        }

    def get(self, dataset: int, digest: str, positions: dict[int, int]) -> CheckResult | None:
        return self._results.get((dataset, digest, frozenset(positions.items())))


async def of_tables(database: Executor, datasets: Collection[int]) -> Known:
    rows = await database.fetch(_sql.of_tables, list(datasets)) if datasets else []
    return Known([CheckResult(**row) for row in rows])


async def published(database: Executor, datasets: Collection[int]) -> list[CheckResult]:
    """Those that speak of the rows that readers now see."""
    rows = await database.fetch(_sql.published, list(datasets)) if datasets else []
    return [CheckResult(**row) for row in rows]


async def record(database: Executor, results: Collection[CheckResult]) -> None:
    if results:
        await database.fetch(_sql.record, list(results))


async def forget(database: Executor, dataset: int, digest: str) -> None:
    await database.fetch(_sql.forget, dataset, digest)


async def has_only_new_rows(database: Executor, dataset: Dataset) -> bool:
    """Whether each of its rows is either as published, or tagged with a later load."""
    return not await database.fetchval(_sql.is_restored_or_reshaped, dataset.id)


async def lock_commits(session: Session) -> None:
    """Commits that rest on checks across tables are made one at a time."""
    await session.fetch(_sql.lock_commits)
