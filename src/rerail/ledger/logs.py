"""What Python hooks printed, a row for each line."""

from collections.abc import Sequence

from rerail.postgres import Executor
from rerail.queries import Queries
from rerail.schemas.logs import LogLine

_sql = Queries("ledger", "logs")


async def add(database: Executor, step: int, attempt: int, lines: Sequence[str]) -> None:
    await database.fetch(_sql.add, step, attempt, lines)


async def of_execution(database: Executor, execution: int) -> list[LogLine]:
    """Oldest first, with the lines of its descendants and of the steps that undid any of them."""
    return [LogLine(**row) for row in await database.fetch(_sql.of_execution, execution)]
