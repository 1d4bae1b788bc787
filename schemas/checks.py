"""The checks of a catalog's tables: what each reads, and what it found when it was last made."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from datetime import datetime
from functools import cached_property
from hashlib import sha256
from typing import TYPE_CHECKING, Literal

from pydantic import Field
from pydantic_core import to_json

from rerail.schemas.base import Model
from rerail.schemas.dbt_tests import DbtTest, DbtTestResult
from rerail.schemas.definitions import Check, TableSettings

if TYPE_CHECKING:
    from rerail.schemas.catalog import Catalog
    from rerail.schemas.projects import Project
    from rerail.schemas.selects import Sql


class CheckResult(Model):
    """Of a check that has passed or warned. One that fails leaves none."""

    dataset_id: int
    digest: str
    positions: dict[int, int] = Field(default_factory=dict)  # that it read, by dataset
    problem: str | None = None  # the end of its warning
    holds_until: datetime | None = None  # if the clock alone can change it
    has_expired: bool = False
    failures: int = 0  # that a dbt test has counted, if it warned
    basis: str = ""  # of a unit test, a digest of the columns that its rows were given in


@dataclass(frozen=True)
class TableCheck:
    table: str  # empty for a dbt test that reads no stage
    definition: Check
    sql: "Sql | None" = None
    behind: tuple[str, ...] | None = None  # if it reads stages that are views, what those read
    test: DbtTest | None = None
    project: str = ""  # whose test it is, which need not be that of the table

    @staticmethod
    def all_of(project: "Project") -> Iterator["TableCheck"]:
        definitions = {name: stage.definition for name, stage in project.stages.items()}
        for table, settings in {**definitions, **project.stores}.items():
            if isinstance(settings, TableSettings):
                selects = iter(project.checks.get(table, ()))
                for check in settings.checks:
                    yield TableCheck(table, check, next(selects) if check.sql else None)

    @staticmethod
    def tests_of(project: "Project") -> Iterator["TableCheck"]:
        for test in project.dbt.tests if project.dbt else ():
            table = next(iter(test.reads), "")
            yield TableCheck(table, Check(severity=test.severity), test=test, project=project.name)

    @cached_property
    def parent(self) -> str | None:
        """The table that it `references`."""
        project = self.table.partition(".")[0]
        tables = (target.rpartition(".")[0] for target in self.definition.references.values())
        return next((it if "." in it else f"{project}.{it}" for it in tables), None)

    @cached_property
    def reads(self) -> tuple[str, ...]:
        """Its own table first."""
        others = (*self.sql.relations.values(), *self.sql.behind_views) if self.sql else ()
        named = (
            self.test.reads if self.test else [self.table, *filter(None, [self.parent]), *others]
        )
        return tuple(dict.fromkeys([*named, *(self.behind or ())]))

    @property
    def is_made_at_commit(self) -> bool:
        """Only then is it known how other tables will stand. A view cannot show a step's rows."""
        if self.test and self.test.stores_failures:  # its table of failures is then built and held
            return True
        reads_views = self.behind is not None or bool(self.sql and self.sql.behind_views)
        return len(self.reads) != 1 or reads_views

    @property
    def is_unit_test(self) -> bool:
        """Whether it tests the logic of its table's model, and so comes before any rows."""
        return self.test is not None and self.test.model is not None

    @property
    def reads_params(self) -> bool:
        return self.sql is not None and self.sql.params != ()

    @property
    def is_volatile(self) -> bool:
        """Whether it reads something whose changes cannot be seen."""
        if self.test:
            return self.test.reads_outside
        sql = self.sql
        return sql is not None and (
            sql.reads_clock or sql.reads_unmanaged or sql.calls_unknown or self.reads_params
        )

    @cached_property
    def digest(self) -> str:
        if self.test:
            return self.test.digest
        said = self.definition.model_dump(exclude={"sql"}, exclude_defaults=True)
        sql = self.sql and (self.sql.digest or self.sql.text, self.sql.reads)
        return sha256(to_json([said, sql])).hexdigest()[:16]

    @property
    def label(self) -> str:
        if self.test:
            return f"{self.test.name} at {self.test.place}"
        return f"at {self.sql.place}" if self.sql else self.definition.label

    def message(self, problem: str) -> str:
        if self.test:
            return f"The test {self.label} {problem}"
        return f"The check {self.label} of {self.table} {problem}"

    def outcomes(self, result: CheckResult) -> list[DbtTestResult]:
        """For a dbt test, the one that a result on record stands for."""
        status: Literal["pass", "warn"] = "warn" if result.problem else "pass"
        return [self.test.ended(status, result.failures)] if self.test else []

    def is_settled_by(self, result: CheckResult | None) -> bool:
        """Whether it need not be made again, given a result for the rows that are there."""
        return result is not None and not (result.has_expired or self.is_volatile)


class Checks:
    def __init__(self, catalog: "Catalog") -> None:
        self.by_table: dict[str, list[TableCheck]] = {}
        # The dbt tests that read no stage, each with the models of its project.
        self._of_no_table: list[tuple[TableCheck, set[str]]] = []
        for project in catalog.projects.values():
            models = {name for name, it in project.stages.items() if it.kind == "model"}
            for check in (*TableCheck.all_of(project), *TableCheck.tests_of(project)):
                if not check.is_unit_test and (views := [*filter(catalog.is_view, check.reads)]):
                    behind = tuple(name for it in views for name in catalog.behind(it))
                    check = replace(check, behind=behind)
                if check.table:
                    self.by_table.setdefault(check.table, []).append(check)
                else:
                    self._of_no_table.append((check, models))
        self._at_commit = [
            it for checks in self.by_table.values() for it in checks if it.is_made_at_commit
        ]

    @cached_property
    def all(self) -> list[TableCheck]:
        of_tables = (check for checks in self.by_table.values() for check in checks)
        return [*of_tables, *(check for check, _ in self._of_no_table)]

    def test_digests(self, table: str) -> list[str]:
        return sorted(it.digest for it in self.by_table.get(table, ()) if it.test)

    def in_step(self, table: str) -> list[TableCheck]:
        """Those that each step makes that writes it."""
        return [it for it in self.by_table.get(table, ()) if not it.is_made_at_commit]

    def at_commit(self, written: Collection[str]) -> list[TableCheck]:
        """Those that read any of these tables, whichever table they belong to.

        A test of outside sources comes with the models that read them. Any other that reads no
        stage comes with a run of its whole project.
        """
        written = {*written}
        checks = [it for it in self._at_commit if not written.isdisjoint(it.reads)]
        for check, models in self._of_no_table:
            assert check.test
            if (models and written >= models) or not written.isdisjoint(check.test.guards):
                checks.append(check)
        return checks
