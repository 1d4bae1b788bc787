"""Makes checks. One that fails raises an error or leaves a warning, as its severity says."""

from collections.abc import Mapping

import asyncpg

from rerail.postgres import TRANSIENT_ERRORS, Session, describe_error
from rerail.schemas.checks import CheckResult, TableCheck
from rerail.schemas.errors import StepError
from rerail.schemas.executions import Sample
from rerail.schemas.records import Dataset
from rerail.storage import check_results
from rerail.workers.checks.kinds import Finding, examine
from rerail.workers.runtime.context import Attempt


class Checker:
    def __init__(self, attempt: Attempt, session: Session) -> None:
        self.warnings: list[str] = []
        self.samples: list[Sample] = []
        self._attempt = attempt
        self._session = session

    async def make(
        self, check: TableCheck, tables: Mapping[str, Dataset], passed: CheckResult | None
    ) -> CheckResult:
        """With `passed`, only the rows that its table has gained since then are in doubt."""
        own = tables[check.table].id
        passed_at = passed.positions[own] if passed and not passed.problem else None
        try:
            found = await examine(self._session, check, tables, passed_at)
        except TRANSIENT_ERRORS:
            raise
        except (StepError, asyncpg.PostgresError) as error:
            why = error if isinstance(error, StepError) else describe_error(error)
            raise StepError(check.message(f"cannot be made: {why}")) from None
        if found.problem and check.is_volatile and check.definition.severity == "error":
            await check_results.forget(self._attempt.warehouse, own, check.digest)
        self.report(check, found)
        return CheckResult(
            dataset_id=own,
            digest=check.digest,
            problem=found.problem,
            holds_until=found.holds_until,
        )

    def report(self, check: TableCheck, found: Finding) -> None:
        if found.problem is None:
            return
        message = check.message(found.problem)
        if check.definition.severity == "error":
            raise StepError(message, rows=found.rows)
        self.warnings.append(message)
        if found.rows:
            self.samples.append(Sample(warning=message, rows=found.rows))
