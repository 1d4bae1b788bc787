"""The columns of a source, from every batch that it yields."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import pyarrow as pa

from rerail.schemas.definitions import FileOptions
from rerail.schemas.errors import StepError, suggestion
from rerail.schemas.tables import MAX_COLUMNS, Column
from rerail.workers.sources.arrays import texts
from rerail.workers.sources.batches import Batch
from rerail.workers.sources.inference.column import ColumnTyping, Reading
from rerail.workers.sources.names import plain_name
from rerail.workers.tables.naming import PART


@dataclass(frozen=True)
class Plan:
    readings: Sequence[Reading]

    @property
    def columns(self) -> list[Column]:
        return [reading.column for reading in self.readings]

    def continues(self, earlier: "Plan") -> bool:
        """Whether the rows that were loaded under the earlier plan are right under this one."""
        return [r.meaning for r in self.readings] == [r.meaning for r in earlier.readings]

    def convert(self, rows: pa.RecordBatch) -> pa.RecordBatch:
        """Every column of the plan, as text that PostgreSQL reads as the column's type."""
        present = set(rows.schema.names)
        missing = pa.nulls(len(rows), pa.string())
        names = [reading.column.name for reading in self.readings]
        columns = [
            reading.convert(texts(rows, name)) if name in present else missing
            for name, reading in zip(names, self.readings, strict=True)
        ]
        return pa.record_batch(columns, names=names)


class TableTyping:
    def __init__(
        self,
        origin: str,  # what errors call the source
        options: FileOptions,
        declared: Mapping[str, str],
        known: Sequence[Column],
    ) -> None:
        self._origin = origin
        self._options = options
        self._declared = declared
        self._known = {column.name: column for column in known}
        self._columns: dict[str, ColumnTyping] = {}

    def observe(self, batch: Batch) -> None:
        for name in batch.rows.schema.names:
            if name != PART:
                (self._columns.get(name) or self._add(name)).observe(batch)

    def plan(self) -> Plan:
        """By the batches so far. Raises if they leave a doubt, which more may yet settle."""
        self._check_declared_names()
        return Plan([column.reading() for column in self._columns.values()])

    def guess(self) -> Plan | None:
        try:
            return self.plan()
        except StepError:
            return None

    def columns(self) -> list[Column]:
        return self.plan().columns

    def _add(self, name: str) -> ColumnTyping:
        if len(self._columns) == MAX_COLUMNS:
            raise StepError(f"{self._origin}: the columns are past the limit of {MAX_COLUMNS:,}.")
        known = self._known.get(name)
        kind = self._declared.get(name) or (known.type if known and not known.provisional else None)
        self._columns[name] = ColumnTyping(name, self._options, kind, name in self._declared)
        return self._columns[name]

    def _check_declared_names(self) -> None:
        """A column that the table has may be missing from later files; any other is a typo."""
        for name in self._declared:
            if name not in self._columns and name not in self._known:
                raise StepError(
                    f"{self._origin} has no column {name}, which `columns` declares."
                    + suggestion(plain_name(name), self._columns)
                )
