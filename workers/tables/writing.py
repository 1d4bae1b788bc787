"""How one run writes one table."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from rerail.schemas.definitions import TableSettings
from rerail.schemas.executions import Write
from rerail.schemas.tables import Column, Layout
from rerail.workers.tables.columns import require
from rerail.workers.tables.naming import tagged

# A B-tree refuses long values, so only these are indexed without being asked.
_SHORT_TYPES = ("smallint", "integer", "bigint", "numeric", "uuid", "date", "timestamp", "boolean")


class Slice(Protocol):
    """The part of a table that an incremental run replaces."""

    @property
    def outside(self) -> str | None:
        """What is wrong with an arriving row beyond it; None if that is simply left out."""

    def conditions(self, columns: Sequence[Column]) -> list[str]:
        """On `heap`. A row is in the slice if it meets one of them."""


class Everything:
    outside = None

    def conditions(self, columns: Sequence[Column]) -> list[str]:
        return ["true"]


@dataclass(frozen=True)
class Writing:
    settings: TableSettings
    rebuild: bool = False
    is_full_load: bool = False  # by a data strategy, under which even an append has a unique key
    is_kept_up: bool = False  # by `changed` or `window` loads
    slice: Slice | None = None
    spares_equal_rows: bool = False  # one that arrives is left out if the table has it
    lookups: Sequence[tuple[str, ...]] = ()  # the columns by which incremental runs find its rows
    writer: str | None = None  # the analysis, if the table is a store
    as_typed: str = ""  # how a command names the table, for advice
    own_loads: list[int] | None = None  # the tags of its rows, if others have rows there too
    swept: Sequence[int] = ()  # the tags of others' rows that it removes

    @property
    def write(self) -> Write:
        strategy = self.settings.table_strategy
        if strategy in ("virtual", "layout"):
            return "discard" if strategy == "virtual" else "layout"
        if self.rebuild:
            return "overwrite"
        return "replace" if self.is_kept_up else strategy

    @property
    def replaces_own_rows(self) -> bool:
        return self.write not in ("append", "merge") and self.slice is None

    @property
    def replaces_all_rows(self) -> bool:
        return self.replaces_own_rows and self.own_loads is None

    @property
    def key(self) -> tuple[str, ...]:
        has_none = self.settings.table_strategy in ("append", "layout") and not self.is_full_load
        return () if has_none else self.settings.key

    @property
    def own_rows(self) -> str:
        """A condition on `heap`."""
        return "true" if self.own_loads is None else tagged(self.own_loads)

    def layout(self, columns: tuple[Column, ...]) -> Layout:
        if not columns:
            return Layout()
        settings = self.settings
        require("key", self.key, columns)
        require("indexes", [name for index in settings.indexes for name in index], columns)
        short = {column.name for column in columns if column.type.startswith(_SHORT_TYPES)}
        lookups = [by for by in self.lookups if short.issuperset(by) and self.key[: len(by)] != by]
        piles_up = settings.table_strategy in ("append", "merge")
        return Layout(
            columns=columns,
            key=self.key,
            indexes=tuple(dict.fromkeys([*settings.indexes, *lookups])),
            accumulates=piles_up or self.is_kept_up or bool(self.writer),
        )
