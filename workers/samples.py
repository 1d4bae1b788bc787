"""Users' rows that show a problem. They are kept apart from its text, which travels further."""

import asyncpg

from rerail.postgres import rows_quoted_by
from rerail.schemas.errors import StepError
from rerail.schemas.executions import Sample
from rerail.workers.runtime.context import Attempt


def samples_of(error: BaseException, attempt: Attempt) -> list[Sample]:
    """Unless the error names their tables, they may be of any that the stage reads or writes."""
    rows, tables = (error.rows, error.tables) if isinstance(error, StepError) else ((), ())
    cause = error if isinstance(error, asyncpg.PostgresError) else error.__context__
    if not rows and isinstance(cause, asyncpg.PostgresError):
        rows = rows_quoted_by(cause)
    if not rows:
        return []
    if not tables and (stage := attempt.catalog.stages.get(attempt.claim.stage or "")):
        tables = (*stage.outputs, *stage.inputs)
    return [Sample(rows=rows, tables=[*map(attempt.catalog.id_of, tables)])]
