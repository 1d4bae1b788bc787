"""Deletes the texts that may quote users' rows: errors, warnings, samples and logs."""

from collections.abc import Collection

from rerail.postgres import Executor
from rerail.queries import Queries

_sql = Queries("ledger", "forgetting")


async def versions_with_texts(database: Executor) -> list[int]:
    return [version for (version,) in await database.fetch(_sql.versions_with_texts)]


async def forget(
    database: Executor, stages: Collection[str], onlookers: Collection[str], in_their_place: str
) -> None:
    """Those of the `stages`, and of what is no stage in any run of them or of the `onlookers`."""
    await database.fetch(_sql.forget, stages, onlookers, in_their_place)
