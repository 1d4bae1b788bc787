"""Users' rows that show a problem. They are kept apart from its text, which travels further."""

from collections.abc import Sequence

import asyncpg

from rerail.postgres import rows_quoted_by
from rerail.schemas.dbt_tests import DbtTestResult
from rerail.schemas.errors import StepError
from rerail.schemas.executions import Sample, StepResult


class FailedTestsError(StepError):
    """`tests` are all that the step has made, and `rows` are of the first that failed."""

    def __init__(self, text: str, rows: Sequence[str], tests: Sequence[DbtTestResult]) -> None:
        super().__init__(text, rows=rows)
        self.tests = tests


def findings_of(error: BaseException) -> StepResult:
    """What is kept of a step that has failed."""
    tests = error.tests if isinstance(error, FailedTestsError) else ()
    return StepResult(samples=samples_of(error), tests=tests)


def samples_of(error: BaseException) -> list[Sample]:
    rows = error.rows if isinstance(error, StepError) else ()
    cause = error if isinstance(error, asyncpg.PostgresError) else error.__context__
    if not rows and isinstance(cause, asyncpg.PostgresError):
        rows = rows_quoted_by(cause)
    return [Sample(rows=rows)] if rows else []
