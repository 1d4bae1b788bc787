"""The warnings in commit records."""

from collections.abc import Collection

from rerail.postgres import Executor
from rerail.queries import Queries

_sql = Queries("storage", "run_warnings")


async def replace(database: Executor, stage_ids: Collection[str], text: str) -> None:
    await database.fetch(_sql.replace, stage_ids, [text])
