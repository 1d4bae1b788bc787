"""The columns of a source, from every batch that it yields."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

import pyarrow as pa

from rerail.schemas.definitions import Source
from rerail.schemas.errors import StepError, suggestion
from rerail.schemas.tables import MAX_COLUMNS, Column
from rerail.storage.tags import FILE
from rerail.workers.sources.arrays import as_texts
from rerail.workers.sources.batches import Batch
from rerail.workers.sources.inference.cell_types import CellTyping, Conversion
from rerail.workers.sources.inference.column import is_text
from rerail.workers.sources.inference.conventions import ASSUMED_POINT, COMMA, setting
from rerail.workers.sources.inference.target import Target
from rerail.workers.sources.locations.patterns import shown_pattern
from rerail.workers.sources.names import plain_name, renamed_by_clash

# After a column's name, further keys in the notations. No name holds a space.
_SIGN = " sign"  # for its currency
_ORIGIN = " origin"  # for a column of text whose values have all been JSON's


@dataclass(frozen=True)
class Plan:
    conversions: Sequence[Conversion]
    notations: dict[str, str] = field(default_factory=dict)  # by column, for the next run
    domains: Mapping[str, Column] = field(
        default_factory=dict
    )  # that were read as their base types

    @property
    def columns(self) -> list[Column]:
        return [self.domains.get(it.column.name, it.column) for it in self.conversions]

    def continues(self, earlier: "Plan") -> bool:
        """Whether the rows that were loaded under the earlier plan are right under this one."""
        return [c.meaning for c in self.conversions] == [c.meaning for c in earlier.conversions]

    def convert(self, batch: Batch) -> pa.RecordBatch:
        """Every column of the plan, as text that PostgreSQL reads as the column's type."""
        rows = self.values(batch)
        return pa.record_batch([*map(as_texts, rows.columns)], names=rows.schema.names)

    def values(self, batch: Batch) -> pa.RecordBatch:
        """The same, but what a file stores in the column's own type is not made text."""
        present = set(batch.rows.schema.names)
        missing = pa.nulls(len(batch), pa.string())
        names = [conversion.column.name for conversion in self.conversions]
        columns = [
            conversion.convert(batch) if name in present else missing
            for name, conversion in zip(names, self.conversions, strict=True)
        ]
        return pa.record_batch(columns, names=names)


class TableTyping:
    def __init__(
        self,
        source: Source,
        declared: Mapping[str, str],
        known: Sequence[Column],
        notations: Mapping[str, str] | None = None,
        bases: Mapping[str, str] = {},
    ) -> None:
        """`notations` are those of the last run's plan, and `bases` the base types of domains."""
        types = {column.name: column.type for column in known} | {**declared}
        self._domains = {
            name: Column(name=name, type=it) for name, it in types.items() if it in bases
        }
        declared = {**declared} | {name: bases[it.type] for name, it in self._domains.items()}
        self._notations = dict(notations or {})
        self._origin = shown_pattern(source.file or "")
        self._options = source
        self._declared = declared
        self._known = {column.name: column for column in known}
        self._columns: dict[str, CellTyping] = {}

    def observe(self, batch: Batch) -> None:
        names = batch.rows.schema.names
        if self._columns.keys() | {FILE} != {*names, FILE}:
            self._refuse_renamed(names)
        for name in names:
            if name != FILE:
                (self._columns.get(name) or self._add(name)).observe(batch)

    def misfits(self, batch: Batch) -> Iterator[tuple[str, str, list[int]]]:
        """Each column that has a type already, with that and the rows which it cannot hold.

        A value in another notation than the rest is no misfit: it may be the rest that is misread.
        """
        for target in map(self._target, batch.rows.schema.names):
            if target.kind:
                kind = target.kind if target.declared else "the column's type"  # that may widen
                yield target.name, kind, CellTyping(target, None, None).misfits(batch)

    def plan(self) -> Plan:
        """By the batches so far. Raises if they leave a doubt, which more may yet settle."""
        if not self._columns:
            return self._plan_without_columns()
        conversions = [column.conversion() for column in self._columns.values()]
        self._check_declared_names()  # second, since a wrong header is the likelier cause
        notations = self._settled(conversions)
        if not self._options.decimal:
            self._refuse_points_beside_commas(conversions, notations)
        return Plan(conversions, notations, self._domains)

    def guess(self) -> Plan | None:
        try:
            return self.plan()
        except StepError:
            return None

    def columns(self) -> list[Column]:
        return self.plan().columns

    def _plan_without_columns(self) -> Plan:
        """An empty JSON file names none, and then the table keeps its own."""
        declared = {name: Column(name=name, type=kind) for name, kind in self._declared.items()}
        if not (columns := self._known | declared):
            raise StepError(f"{self._origin} has no columns to load. Declare them under `columns`.")
        conversions = [Conversion(column, {}) for column in columns.values()]
        return Plan(conversions, self._notations, self._domains)

    def _refuse_renamed(self, names: Sequence[str]) -> None:
        """Its values would go to another column than those of the same heading before."""
        kept = self._known if self._options.keeps_rows else {}
        name = renamed_by_clash({*kept, *self._columns}, names)
        if name and name not in self._declared:
            raise StepError(
                f"{self._origin}: one file has several headings that give the name {name}, and "
                "another has one, so they cannot be matched. Make the headings differ in a letter."
            )

    def _add(self, name: str) -> CellTyping:
        if len(self._columns) == MAX_COLUMNS:
            raise StepError(f"{self._origin}: the columns are past the limit of {MAX_COLUMNS:,}.")
        target = self._target(name)
        earlier = self._notations if target.kind else {}
        self._columns[name] = CellTyping(
            target, earlier.get(name), earlier.get(name + _SIGN), was_json=name + _ORIGIN in earlier
        )
        return self._columns[name]

    def _target(self, name: str) -> Target:
        known = self._known.get(name)
        kind = self._declared.get(name) or (known.type if known and not known.provisional else None)
        return Target(name, kind, name in self._declared, self._options)

    def _check_declared_names(self) -> None:
        """A column that the table has may be missing from later files; any other is a typo."""
        for name in self._declared:
            if name not in self._columns and name not in self._known:
                raise StepError(
                    f"{self._origin} has no column {name}, which `columns` declares."
                    + suggestion(plain_name(name), self._columns)
                )

    def _settled(self, conversions: Sequence[Conversion]) -> dict[str, str]:
        earlier = self._notations.items()
        notations = {key: it for key, it in earlier if key.split()[0] not in self._columns}
        for (name, typing), conversion in zip(self._columns.items(), conversions, strict=True):
            if not is_text(conversion.column.type):
                convention = typing.conventions.settled(assumes_point=conversion.doubt is not None)
                settled = {name: convention, name + _SIGN: typing.signs.sign}
                notations |= {key: it for key, it in settled.items() if it}
            elif typing.is_json and not conversion.column.provisional:
                notations[name + _ORIGIN] = "json"
        return notations

    def _refuse_points_beside_commas(
        self, conversions: Sequence[Conversion], notations: Mapping[str, str]
    ) -> None:
        """Where one column has decimal commas, 1.200 in another may be a thousand and more."""
        commas = [name for name, settled in notations.items() if settled == COMMA]
        assumed = [name for name, settled in notations.items() if settled == ASSUMED_POINT]
        if not (commas and assumed):
            return
        for conversion in conversions:
            if conversion.doubt and conversion.column.name in assumed:
                raise conversion.doubt()
        for name in commas:
            if name in self._columns and (
                proof := self._columns[name].conventions.proofs.get(COMMA)
            ):
                raise proof().error(
                    f"has a decimal comma, but in column {assumed[0]} earlier files had numbers "
                    f"such as 1.200, which were read as 1.2. Mend it, or set {setting(COMMA)} "
                    "for the files to come, and rebuild if those were misread."
                )
