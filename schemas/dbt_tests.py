"""The tests of a dbt project, and what they find. Nothing here imports dbt."""

from datetime import datetime
from typing import Literal

from rerail.schemas.base import Model

Status = Literal["pass", "warn", "fail", "error"]


class DbtTestResult(Model):
    """In dbt's words. An `error` is a test that could not be made."""

    unique_id: str
    name: str
    status: Status
    failures: int | None = None


class DbtTest(Model):
    """A data test or a unit test that is enabled. Its SQL is rendered just before it is made."""

    unique_id: str
    name: str
    kind: Literal["data", "unit"]
    file: str
    line: int
    digest: str  # of its code and settings, and of the macros and ephemeral models that it uses
    severity: Literal["warn", "error"] = "error"
    fail_calc: str = "count(*)"
    warn_if: str = "!= 0"
    error_if: str = "!= 0"
    stores_failures: bool = False
    model: str | None = None  # the stage that a unit test comes before; None for an ephemeral one
    gives_this: bool = False  # a unit test that gives the rows which its model has already
    relations: tuple[str, ...] = ()  # that it reads, as dbt names them; the tested one first
    # These follow from the relations.
    reads: tuple[str, ...] = ()  # stages. For a test that has a `model`, only that
    reads_outside: bool = False
    guards: tuple[str, ...] = ()  # if it reads no stage, the models that read its sources

    @property
    def place(self) -> str:
        return f"{self.file}:{self.line}"

    def ended(self, status: Status, failures: int | None = None) -> DbtTestResult:
        return DbtTestResult(
            unique_id=self.unique_id, name=self.name, status=status, failures=failures
        )


class Freshness(Model):
    """Of one of a dbt project's sources."""

    source: str
    place: str
    status: Literal["pass", "warn", "error", "runtime error"]
    loaded_at: datetime | None = None  # of its newest row
    age: float | None = None  # seconds
    error: str | None = None  # that kept it from being measured
