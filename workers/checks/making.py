"""Makes checks. One that fails raises an error or leaves a warning, as its severity says."""

from collections.abc import Mapping

import asyncpg

from rerail.postgres import TRANSIENT_ERRORS, Session, describe_error
from rerail.schemas.checks import CheckResult, TableCheck
from rerail.schemas.dbt_tests import DbtTestResult, Status
from rerail.schemas.errors import StepError
from rerail.schemas.executions import Sample
from rerail.schemas.records import Dataset
from rerail.storage import check_results
from rerail.workers.checks.findings import Finding
from rerail.workers.checks.kinds import examine
from rerail.workers.dbt.testing import examine_test
from rerail.workers.runtime.context import Attempt
from rerail.workers.samples import FailedTestsError


class Checker:
    def __init__(self, attempt: Attempt, session: Session) -> None:
        self.warnings: list[str] = []
        self.samples: list[Sample] = []
        self.tests: list[DbtTestResult] = []
        self._failed_tests: list[StepError] = []
        self._attempt = attempt
        self._session = session

    async def make(
        self, check: TableCheck, tables: Mapping[str, Dataset], passed: CheckResult | None
    ) -> CheckResult:
        """With `passed`, only the rows that its table has gained since then are in doubt."""
        own = tables[check.table].id if check.table else 0
        passed_at = passed.positions[own] if passed and not passed.problem else None
        try:
            if check.test:
                found = await examine_test(self._attempt, self._session, check, tables)
            else:
                found = await examine(self._attempt, self._session, check, tables, passed_at)
        except TRANSIENT_ERRORS:
            raise
        except (StepError, asyncpg.PostgresError) as error:
            why = error if isinstance(error, StepError) else describe_error(error)
            failure = StepError(check.message(f"cannot be made: {why}"))
            if check.test:  # the transaction may be lost, so no further test is made
                self.tests.append(check.test.ended("error"))
                self._failed_tests.append(failure)
            raise self._failure_of_tests() or failure from None
        if _fails(check, found) and (check.is_volatile or (check.test and found.holds_until)):
            await check_results.forget(self._attempt.warehouse, own, check.digest)
        self.report(check, found)
        return CheckResult(
            dataset_id=own,
            digest=check.digest,
            problem=found.problem,
            holds_until=found.holds_until,
            failures=found.failures,
        )

    def report(self, check: TableCheck, found: Finding) -> None:
        """As in dbt, the tests go on after one has failed, until `raise_failed_tests`."""
        fails = _fails(check, found)
        if check.test:
            status: Status = "fail" if fails else "warn" if found.problem else "pass"
            self.tests.append(check.test.ended(status, found.failures))
        if found.problem is None:
            return
        message = check.message(found.problem)
        if fails and check.test:
            self._failed_tests.append(StepError(message, rows=found.rows))
        elif fails:
            raise StepError(message, rows=found.rows)
        else:
            self.warnings.append(message)
            if found.rows:
                self.samples.append(Sample(warning=message, rows=found.rows))

    def repeat(self, check: TableCheck, result: CheckResult) -> None:
        """Report a result that still holds."""
        self.report(check, Finding(result.problem, failures=result.failures, only_warns=True))

    def raise_failed_tests(self) -> None:
        if failure := self._failure_of_tests():
            raise failure

    def _failure_of_tests(self) -> FailedTestsError | None:
        if not (failed := self._failed_tests):
            return None
        return FailedTestsError("\n".join(map(str, failed)), failed[0].rows, self.tests)


def _fails(check: TableCheck, found: Finding) -> bool:
    return bool(found.problem) and check.definition.severity == "error" and not found.only_warns
