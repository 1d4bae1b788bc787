"""One column's type, where files say what type their cells have and the cells may differ.

The cells of each type are read on their own, and the column gets a type that holds them all.
"""

import json
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import reduce

import pyarrow as pa
import pyarrow.compute as pc

from rerail.schemas.definitions import FileOptions
from rerail.schemas.errors import StepError
from rerail.schemas.tables import Column
from rerail.storage.columns import common_type
from rerail.workers.arrow.spelling import Array
from rerail.workers.sources import arrays
from rerail.workers.sources.arrays import first_valid
from rerail.workers.sources.batches import JSON_STRING, WRITTEN, Batch
from rerail.workers.sources.inference import candidates
from rerail.workers.sources.inference.amounts import Signs
from rerail.workers.sources.inference.column import ColumnTyping, Reading, is_text
from rerail.workers.sources.inference.conventions import Conventions
from rerail.workers.sources.inference.notation import BOOLEAN
from rerail.workers.sources.inference.numbers import is_number
from rerail.workers.sources.inference.refusals import nested_error
from rerail.workers.sources.inference.target import Target
from rerail.workers.sources.places import Cell

_AS_POSTGRES_WRITES = FileOptions(decimal=".")
_JSON = ("json", "jsonb")


@dataclass(frozen=True)
class Conversion:
    """A column's type, and how the cells of each type become it."""

    column: Column
    readings: Mapping[str, Reading]  # cells of any other type are left as they are

    @property
    def meaning(self) -> tuple[str, str, set[str]]:
        notations = (reading.notation for reading in self.readings.values())
        conventions = {n.convention for n in notations if n and n.convention}
        return self.column.name, self.column.type, conventions

    @property
    def doubt(self) -> Callable[[], StepError] | None:
        """The error to raise if the default convention turns out not to hold."""
        return next((reading.doubt for reading in self.readings.values() if reading.doubt), None)

    def convert(self, batch: Batch) -> Array:
        parts = [self._converted(*part) for part in _by_type(batch, self.column.name)]
        return parts[0] if len(parts) == 1 else pc.coalesce(*parts)

    def _converted(self, cell_type: str, given: Array) -> Array:
        if cell_type == self.column.type and not pa.types.is_string(given.type):
            return given
        values = arrays.as_texts(given)
        if cell_type == JSON_STRING and self.column.type in _JSON:
            texts = (None if text is None else json.dumps(text) for text in values.to_pylist())
            return pa.array(texts, pa.string())
        reading = self.readings.get(cell_type)
        return reading.convert(values) if reading else values


class CellTyping:
    def __init__(
        self, target: Target, convention: str | None, sign: str | None, *, was_json: bool = False
    ) -> None:
        """With what earlier runs settled, and whether all of their values were JSON's."""
        self._was_json = was_json
        self._target = target
        self._name = target.name
        self._kind = target.kind
        self.conventions = Conventions(target.name, target.options, convention)
        self.signs = Signs(target.name, sign)
        self._typings: dict[str, ColumnTyping] = {}
        self._is_inferred_text = target.kind == "text" and not target.declared
        self._nested: Cell | None = None  # that would have made such a column jsonb
        self._type_of_nulls: str | None = None  # it counts only if no value comes

    @property
    def is_json(self) -> bool:
        """Whether an object or an array among the values so far would make the column jsonb."""
        return (self._was_json or not self._kind) and all(map(_is_json, self._typings))

    def observe(self, batch: Batch) -> None:
        stated = batch.types.get(self._name, WRITTEN)
        if isinstance(stated, str) and stated not in (WRITTEN, JSON_STRING):
            self._type_of_nulls = stated
        for cell_type, values in _by_type(batch, self._name):
            if not arrays.is_all_null(values):
                if cell_type == "jsonb" and self._was_json and self._is_inferred_text:
                    self._nested = self._nested or batch.cell(self._name, first_valid(values))
                if cell_type not in self._typings:
                    self._typings[cell_type] = self._typing(cell_type)
                self._typings[cell_type].observe(values, batch)

    def misfits(self, batch: Batch) -> list[int]:
        parts = (it for it in _by_type(batch, self._name) if not arrays.is_all_null(it[1]))
        return [
            row for cell_type, values in parts for row in self._typing(cell_type).misfits(values)
        ]

    def conversion(self) -> Conversion:
        """What the values so far make of the column. Raises if they leave it in doubt."""
        if not self._typings:
            kind = self._kind or self._type_of_nulls or "text"
            return Conversion(Column(name=self._name, type=kind, provisional=not self._kind), {})
        if self._nested and self.is_json:
            raise nested_error(self._nested)
        if not self._kind and "jsonb" in self._typings and self.is_json:
            return Conversion(Column(name=self._name, type="jsonb"), {})
        if any(typing.is_plain_text for typing in self._typings.values()):
            return Conversion(Column(name=self._name, type="text"), {})
        readings = {cell_type: typing.reading() for cell_type, typing in self._typings.items()}
        gaps = {t: typing for t, typing in self._typings.items() if typing.has_only_gaps}
        types = [reading.column.type for t, reading in readings.items() if t not in gaps]
        kind = reduce(_holding_both, types) if types else self._kind or "text"
        column = Column(name=self._name, type=kind)
        if is_text(kind):
            return Conversion(column, {})
        for cell_type, typing in gaps.items():
            typing.refuse_obstacle(kind)
            readings[cell_type] = replace(readings[cell_type], column=column, is_padded=True)
        return Conversion(column, readings)

    def _typing(self, cell_type: str) -> ColumnTyping:
        target, kind, conventions = self._target, self._kind, self.conventions
        if cell_type not in (WRITTEN, JSON_STRING):
            holding = common_type(kind, cell_type) if kind else cell_type
            if holding and (not target.declared or kind == cell_type):
                return ColumnTyping(replace(target, kind=holding), None, conventions, self.signs)
            if kind == "boolean" and is_number(cell_type) and not target.declared:
                return ColumnTyping(target, [BOOLEAN], conventions, self.signs)  # 1 is not true
            if cell_type != "text":  # it says nothing of how the column's text is written
                target = replace(target, options=_AS_POSTGRES_WRITES)
                conventions = Conventions(target.name, target.options, None)
        # JSON strings are read as a later run would read them, by the type of the first values.
        first = next(iter(self._typings), cell_type)
        if not kind and cell_type == JSON_STRING and (is_number(first) or first == "boolean"):
            kind = "bigint" if is_number(first) else first
        if kind:
            notations = candidates.for_type(kind, target.options, declared=target.declared)
        elif cell_type == JSON_STRING and first != WRITTEN:
            notations = candidates.for_json_strings(target.options)
        else:
            notations = candidates.for_new_column(target.options)
        return ColumnTyping(target, notations, conventions, self.signs)


def _by_type(batch: Batch, name: str) -> Iterator[tuple[str, Array]]:
    """For each type of cell, the column with NULL in place of the others. At least one."""
    types = batch.types.get(name, WRITTEN)
    if isinstance(types, str):
        yield types, batch.rows.column(name)
        return
    values = arrays.texts(batch.rows, name)
    for cell_type in map(str, types.drop_null().unique().to_pylist() or [WRITTEN]):
        yield cell_type, arrays.nulled(values, pc.not_equal(types, pa.scalar(cell_type)))


def _holding_both(one: str, other: str) -> str:
    return common_type(one, other) or ("numeric" if is_number(one) and is_number(other) else "text")


def _is_json(cell_type: str) -> bool:
    return cell_type in ("jsonb", "boolean", JSON_STRING) or is_number(cell_type)
