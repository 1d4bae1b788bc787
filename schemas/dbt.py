"""A dbt project as an apply has found it. Nothing here imports dbt."""

import re
from collections.abc import Container
from typing import Literal

from pydantic import Field, JsonValue

from rerail.schemas.base import Model
from rerail.schemas.dbt_tests import DbtTest
from rerail.schemas.values import NonEmpty, OrEmpty

Materialization = Literal["table", "view", "incremental", "snapshot", "seed"]
RunHookTime = Literal["on-run-start", "on-run-end"]

_WORD = re.compile(r"""'[^']*'|"(?P<quoted>[^"]+)"|(?P<plain>[\w$]+)""")


class DbtSettings(Model):
    """The key `dbt` of a project."""

    project: NonEmpty  # its folder
    target: NonEmpty | None = None
    vars: OrEmpty[dict[str, JsonValue]] = Field(default_factory=dict)
    profiles_dir: NonEmpty | None = None


class Node(Model):
    """A model, seed or snapshot. All else about it is in the bundle's manifest."""

    unique_id: str
    materialization: Materialization
    digest: str  # of its code and settings, and of the macros and ephemeral models that it uses
    reads: tuple[str, ...] = ()  # the `schema.identifier` of its refs and sources
    may_read: tuple[str, ...] = ()  # the sources among which its render may choose
    full_refresh: bool | None = None  # its own setting, which overrules the request
    method: tuple[str, ...] = ()  # of a history: its strategy, and then its key
    has_rules: bool = False  # there is more to its write than a SELECT; see `WriteRules`
    unique_indexes: tuple[tuple[str, ...], ...] = ()

    def key_among(self, columns: Container[str]) -> tuple[str, ...]:
        """Those that its `unique_key` names, which may be an expression."""
        words = (it for part in self.method[1:] for it in _WORD.finditer(part))
        names = (it["quoted"] or (it["plain"] or "").lower() for it in words)
        return tuple(dict.fromkeys(name for name in names if name in columns))


class RunHook(Model):
    unique_id: str
    file: str


class Selectable(Model):
    """What selectors know of a model, seed, snapshot or source."""

    resource_type: str
    name: str
    package: str
    fqn: tuple[str, ...]
    path: str
    version: str | None
    is_in_root_package: bool
    tags: tuple[str, ...]
    config: dict[str, JsonValue]
    parents: tuple[str, ...]
    relation: str | None


class DbtProject(Model):
    bundle: str  # the digest of its stored files and manifest
    folder: str = ""  # its name, which the place of each of its files starts with
    database: str = ""  # as its SQL calls that
    # The stage that each table in dbt's SQL stands for, by `schema.identifier`.
    relations: dict[str, str] = Field(default_factory=dict)
    run_hooks: dict[RunHookTime, tuple[RunHook, ...]] = Field(default_factory=dict)  # in order
    graph: dict[str, Selectable] = Field(default_factory=dict)  # by unique id
    tests: tuple[DbtTest, ...] = ()
    # The file and line of each source that has thresholds of freshness, by unique id.
    watched_sources: dict[str, tuple[str, int]] = Field(default_factory=dict)
