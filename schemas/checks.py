"""The checks of a catalog's tables: what each reads, and what it found when it was last made."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from datetime import datetime
from functools import cached_property
from hashlib import sha256
from typing import TYPE_CHECKING

from pydantic import Field
from pydantic_core import to_json

from rerail.schemas.base import Model
from rerail.schemas.definitions import Check, TableSettings

if TYPE_CHECKING:
    from rerail.schemas.catalog import Catalog, Project, Sql


class CheckResult(Model):
    """Of a check that has passed or warned. One that fails leaves none."""

    dataset_id: int
    digest: str
    positions: dict[int, int] = Field(default_factory=dict)  # that it read, by dataset
    problem: str | None = None  # the end of its warning
    holds_until: datetime | None = None  # if the clock alone can change it
    has_expired: bool = False


@dataclass(frozen=True)
class TableCheck:
    table: str
    definition: Check
    sql: "Sql | None" = None
    behind: tuple[str, ...] | None = None  # if it reads stages that are views, what those read

    @staticmethod
    def all_of(project: "Project") -> Iterator["TableCheck"]:
        definitions = {name: stage.definition for name, stage in project.stages.items()}
        for table, settings in {**definitions, **project.stores}.items():
            if isinstance(settings, TableSettings):
                selects = iter(project.checks.get(table, ()))
                for check in settings.checks:
                    yield TableCheck(table, check, next(selects) if check.sql else None)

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
        named = [self.table, *filter(None, [self.parent]), *others]
        return tuple(dict.fromkeys([*named, *(self.behind or ())]))

    @property
    def is_made_at_commit(self) -> bool:
        """Only then is it known how other tables will stand. A view cannot show a step's rows."""
        reads_views = self.behind is not None or bool(self.sql and self.sql.behind_views)
        return len(self.reads) > 1 or reads_views

    @property
    def reads_params(self) -> bool:
        return self.sql is not None and self.sql.params != ()

    @property
    def is_volatile(self) -> bool:
        """Whether it reads something whose changes cannot be seen."""
        sql = self.sql
        return sql is not None and (
            sql.reads_clock or sql.reads_unmanaged or sql.calls_unknown or self.reads_params
        )

    @cached_property
    def digest(self) -> str:
        said = self.definition.model_dump(exclude={"sql"}, exclude_defaults=True)
        sql = self.sql and (self.sql.digest or self.sql.text, self.sql.reads)
        return sha256(to_json([said, sql])).hexdigest()[:16]

    @property
    def label(self) -> str:
        return f"at {self.sql.place}" if self.sql else self.definition.label

    def message(self, problem: str) -> str:
        return f"The check {self.label} of {self.table} {problem}"

    def is_settled_by(self, result: CheckResult | None) -> bool:
        """Whether it need not be made again, given a result for the rows that are there."""
        return result is not None and not (result.has_expired or self.is_volatile)


class Checks:
    def __init__(self, catalog: "Catalog") -> None:
        self.by_table: dict[str, list[TableCheck]] = {}
        for check in (it for each in catalog.projects.values() for it in TableCheck.all_of(each)):
            if views := [*filter(catalog.is_view, check.reads)]:
                check = replace(check, behind=tuple(n for it in views for n in catalog.behind(it)))
            self.by_table.setdefault(check.table, []).append(check)
        self._at_commit = [
            it for checks in self.by_table.values() for it in checks if it.is_made_at_commit
        ]

    def in_step(self, table: str) -> list[TableCheck]:
        """Those that each step makes that writes it."""
        return [it for it in self.by_table.get(table, ()) if not it.is_made_at_commit]

    def at_commit(self, written: Collection[str]) -> list[TableCheck]:
        """Those that read any of these tables, whichever table they belong to."""
        return [it for it in self._at_commit if any(name in written for name in it.reads)]
