"""Users' rows that show a problem. They are kept apart from its text, which travels further."""

import asyncpg

from rerail.postgres import rows_quoted_by
from rerail.schemas.errors import StepError
from rerail.schemas.executions import Sample


def samples_of(error: BaseException) -> list[Sample]:
    rows = error.rows if isinstance(error, StepError) else ()
    cause = error if isinstance(error, asyncpg.PostgresError) else error.__context__
    if not rows and isinstance(cause, asyncpg.PostgresError):
        rows = rows_quoted_by(cause)
    return [Sample(rows=rows)] if rows else []
