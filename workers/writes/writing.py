"""How one run writes one table."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from rerail.postgres import quote
from rerail.schemas.catalog import Catalog
from rerail.schemas.contracts import Contract
from rerail.schemas.definitions import CUMULATIVE, ROWLESS, TableSettings
from rerail.schemas.executions import Write
from rerail.schemas.tables import VALID_FROM, VALID_TO, Column, Layout
from rerail.storage.columns import require
from rerail.storage.table import Table
from rerail.storage.tombstones import Tombstones
from rerail.workers.writes.scd2.versioning import with_validity


class Slice(Protocol):
    """The part of a table that an incremental run replaces."""

    @property
    def outside(self) -> str | None:
        """What is wrong with an arriving row beyond it; None if that is simply left out."""

    def conditions(self, columns: Sequence[Column]) -> list[str]:
        """On `heap`. A row is in the slice if it meets one of them."""


@dataclass(frozen=True)
class Writing:
    catalog: Catalog
    table: str
    contract: Contract
    rebuild: bool = False  # its writer's earlier rows all go
    is_asked: bool = False  # that rebuild, so the table's columns start afresh too
    is_full_load: bool = False  # by a data strategy, under which even an append has a unique key
    is_reshaped: bool = False  # the rows that are there were written under another shape
    slice: Slice | None = None
    feeds_history: bool = False  # which would take every row that is written again for a new one
    rereads: bool = False  # some of the arriving rows may have been appended before
    stage: str = ""
    as_typed: str = ""  # how a command names the table, for advice
    # Conditions on `heap`.
    shared_rows: str | None = None  # its writer's, if others have rows that stay
    swept_rows: str | None = None  # those of former writers, which go

    @property
    def settings(self) -> TableSettings:
        settings = self.catalog.table(self.table)
        assert settings is not None
        return settings

    @property
    def write(self) -> Write:
        shape, strategy = self.contract.shape, self.settings.table_strategy
        if strategy in ROWLESS:
            return "discard" if strategy == "virtual" else strategy
        # A complete set that is merged replaces all rows too, and touches only those that differ.
        is_merged = shape.delete_missing and not (self.is_asked or self.is_versioned)
        return "overwrite" if self.rebuild and not is_merged else shape.write

    @property
    def is_versioned(self) -> bool:
        """It is so even under a data strategy that overwrites, so that its columns are the same."""
        return self.settings.table_strategy == "scd2"

    @property
    def replaces_own_rows(self) -> bool:
        return self.rebuild or (self.write not in CUMULATIVE and self.slice is None)

    @property
    def replaces_all_rows(self) -> bool:
        return self.replaces_own_rows and self.shared_rows is None

    @property
    def keeps_equal_rows(self) -> bool:
        """Whether an arriving row that the table has already leaves that one as it is."""
        if self.write == "append":
            return self.rereads
        is_replay = self.is_versioned and self.rebuild and not self.is_asked
        is_wanted = self.feeds_history or (is_replay and self.contract.history)
        return self.write not in CUMULATIVE and is_wanted and self.swept_rows is None

    @property
    def keeps_heap(self) -> bool:
        """Whether it replaces rows one by one, as long as its columns allow that."""
        return self.keeps_equal_rows or (self.write == "merge" and self.swept_rows is None)

    @property
    def key(self) -> tuple[str, ...]:
        has_none = self.settings.table_strategy in ("append", "layout") and not self.is_full_load
        return () if has_none else self.settings.key

    @property
    def notes_repeats(self) -> bool:
        """Whether files that come late, or are replaced, will have to be merged in."""
        shape = self.contract.shape
        is_merged = shape.strategy == "merge" and not shape.delete_missing
        return is_merged and shape.origin == "file" and self.contract.history

    def ties(self) -> str:
        """A condition on `heap` and `arriving`: `latest_by` picks neither."""
        if (latest_by := self.settings.latest_by) is None:
            return "true"
        return f"heap.{quote(latest_by)} is not distinct from arriving.{quote(latest_by)}"

    def tombstones(self, table: Table, columns: Sequence[Column]) -> Tombstones | None:
        """None if whatever arrives after a delete counts as later than that."""
        settings, is_history = self.settings, self.contract.history
        if not (
            settings.deleted_when and (self.notes_repeats or (is_history and settings.latest_by))
        ):
            return None
        writer = self.catalog.id_of(self.stage)
        return Tombstones(table, writer, self.key, settings.latest_by, columns)

    def sightings(self, table: Table, columns: Sequence[Column]) -> Tombstones | None:
        """Under scd2. None if no row can arrive that belongs before those of the table."""
        settings = self.settings
        may_be_late = settings.latest_by or (self.contract.shape.origin == "file")
        if settings.delete_missing or not (may_be_late and self.contract.history):
            return None
        writer = self.catalog.id_of(self.stage)
        return Tombstones(table, writer, self.key, settings.latest_by, columns)

    @property
    def own_rows(self) -> str:
        """A condition on `heap`."""
        return self.shared_rows or "true"

    def layout(self, columns: tuple[Column, ...]) -> Layout:
        if not columns:
            return Layout()
        settings = self.settings
        require("key", self.key, columns)
        key = self.key
        if self.is_versioned:
            columns, key = with_validity(settings, columns), (*key, VALID_FROM)
        require("indexes", [name for index in settings.indexes for name in index], columns)
        piles_up = settings.keeps_rows or self.contract.shape.keeps_rows
        layout = Layout(
            columns=columns,
            key=key,
            accumulates=piles_up or self.table != self.stage,
            is_versioned=self.is_versioned,
        )
        indexes = self.catalog.indexes(self.table, layout)
        if self.is_versioned:  # it finds a key's last versions, however many it has
            indexes += ((*self.key, VALID_TO),)
        return layout.model_copy(update={"indexes": indexes})
