"""A branch: other definitions than production's, with tables of its own for what they change."""

import re
from datetime import datetime, timedelta
from functools import cached_property
from typing import Annotated

from pydantic import AfterValidator

from rerail.schemas.base import Model
from rerail.schemas.values import fitted

LIFETIME = timedelta(days=14)  # after its last use
DEFINITIONS = "the definitions"  # a resource, at which promotes and their rollbacks take turns
HAS_READ_BRANCH = "has_read_branch"  # in the state of a run whose hook looked at `ctx.branch`
_NAME = re.compile(r"[a-z0-9][a-z0-9_-]{0,39}")


def checked_name(name: str) -> str:
    if not _NAME.fullmatch(name):
        raise ValueError("a branch's name has up to 40 small letters, digits, _ and -")
    return name


BranchName = Annotated[str, AfterValidator(checked_name)]


def branch_scope(name: str) -> str:
    """The scope of its runs, and the resource at which its executions take turns."""
    return f"branch {name}"


def exports_folder(name: str, export: str) -> str:
    """Within a project's folder. No source's pattern matches a hidden one."""
    return f".rerail/branches/{name}/{export}"


class Branch(Model):
    name: str
    base: int | None  # the last version of production's whose edits it is known to have
    lacks: tuple[str, ...] = ()  # the definitions that production has edited since, and it has not
    edited: tuple[str, ...] = ()  # stages
    reasons: dict[str, str]  # for each stage that it runs
    tables: tuple[str, ...]  # their outputs
    forks: tuple[str, ...] = ()  # those of them that start from production's rows
    # Of the definitions behind the forks. With another they start again, since a history would
    # keep the rows that an abandoned edit has made.
    fork_digest: str = ""

    @property
    def scope(self) -> str:
        return branch_scope(self.name)

    def has(self, table: str) -> bool:
        return table in self._scopes

    def scope_of(self, table: str) -> str:
        return self._scopes[table]

    def schema_of(self, project: str) -> str:
        return fitted(project, f"__{self.name}")

    def view(self, table: str) -> str:
        project, _, bare = table.partition(".")
        return f"{self.schema_of(project)}.{bare}"

    @cached_property
    def _scopes(self) -> dict[str, str]:
        forked = dict.fromkeys(self.forks, f"{self.scope} {self.fork_digest}")
        return dict.fromkeys(self.tables, self.scope) | forked


class BranchInfo(Model):
    name: str
    version: int
    tables: tuple[str, ...]  # that it has built, as schema.table
    created_at: datetime
    used_at: datetime
    expires_at: datetime


class Redefinition(Model):
    """A change of production's definitions, in the commit that publishes some tables."""

    expected: int | None  # versions
    wanted: int | None
