"""What a check finds."""

from datetime import datetime
from typing import NamedTuple

from rerail.postgres import Session

ROWS_SHOWN = 5
ROW_WIDTH = 200


class Finding(NamedTuple):
    problem: str | None = None  # the end of a sentence about the check, with no user's value in it
    rows: tuple[str, ...] = ()
    holds_until: datetime | None = None
    failures: int = 0  # as a dbt test counts them
    only_warns: bool = False  # whatever its severity, as it is below the threshold for an error


async def failing_rows(session: Session, select: str) -> tuple[int, tuple[str, ...]]:
    """How many a SELECT returns, and the first few."""
    rows = await session.select(
        f"select left(to_json(failing.*)::text, {ROW_WIDTH}), count(*) over ()"
        f" from ({select}) failing limit {ROWS_SHOWN}"
    )
    return rows[0][1] if rows else 0, tuple(text for text, _ in rows)
