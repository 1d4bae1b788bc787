"""One column's type, found by ruling out the notations that its values do not fit."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial

import pyarrow as pa
import pyarrow.compute as pc

from rerail.schemas.errors import StepError
from rerail.schemas.tables import Column
from rerail.workers.arrow.spelling import Array
from rerail.workers.sources import arrays
from rerail.workers.sources.arrays import Texts
from rerail.workers.sources.batches import Batch
from rerail.workers.sources.inference.amounts import Signs
from rerail.workers.sources.inference.capacity import limit_of
from rerail.workers.sources.inference.conventions import OPPOSITE, Conventions
from rerail.workers.sources.inference.date_format import OF_EITHER_CENTURY
from rerail.workers.sources.inference.elements import first_misfit_element
from rerail.workers.sources.inference.notation import Notation
from rerail.workers.sources.inference.numbers import is_number
from rerail.workers.sources.inference.placeholders import nulls_advice, placeholders
from rerail.workers.sources.inference.refusals import (
    ambiguity_error,
    century_error,
    misfit_error,
    obstacle_error,
)
from rerail.workers.sources.inference.target import Target
from rerail.workers.sources.places import Witness


@dataclass(frozen=True)
class Reading:
    """A column's type, and how its values become that type."""

    column: Column
    notation: Notation | None = None
    is_padded: bool = False
    doubt: Callable[[], StepError] | None = None  # if the default convention turns out not to hold

    def convert(self, values: Texts) -> Texts:
        if is_text(self.column.type):
            return values
        values = _bare(values) if self.is_padded else values
        if self.notation:
            return self.notation.convert(values)
        return arrays.without_words(values, ("",)) if arrays.has_empty(values) else values


class ColumnTyping:
    def __init__(
        self,
        target: Target,
        candidates: Sequence[Notation] | None,
        conventions: Conventions,
        signs: Signs,
    ) -> None:
        """`candidates` is None for values that have the type already."""
        self._is_typed = candidates is None
        self._target = target
        self._name = target.name
        self._kind = target.kind
        self._signs = signs
        self._conventions = conventions
        self._candidates = conventions.allowed(candidates or [])
        self._has_values = False  # anything but NULLs, blanks and placeholders
        self._is_padded = False
        self._trusts_default = True
        self._misfit: Callable[[], StepError] | None = None
        # A placeholder, or a value at the table's edge, and the advice for the latter.
        self._obstacle: tuple[Witness, str | None] | None = None
        self._two_meanings: Witness | None = None
        self._two_centuries: Witness | None = None

    def observe(self, given: Array, batch: Batch) -> None:
        """Raises as soon as no later value could make the column loadable."""
        if self._is_typed:
            return
        values = arrays.as_texts(given)
        if not self._candidates:
            if (row := self._first_excess(values)) is not None:
                raise self._misfit_error(batch, row)
        elif not self._kind and self._name in batch.strays:
            self._obstacle = partial(batch.cell, self._name, 0), batch.strays[self._name]
        elif self._has_values and not any(self._misfits(values)):  # as in most batches
            self._note_evidence(values, batch)
            self._compare_rivals(values, batch)
        elif not self._kind and not batch.habits.quotes_nulls and arrays.has_empty(values):
            self._candidates = []
        else:
            self._narrow(values, batch)

    def reading(self) -> Reading:
        """What the values so far make of the column. Raises if they leave it in doubt."""
        if not (self._candidates and self._has_values):
            column = Column(name=self._name, type=self._kind or "text")
            notation = self._candidates[0] if self._kind and self._candidates else None
            return Reading(column, notation, self._is_padded)
        best = self._candidates[0]
        self._conventions.refuse_mixture()
        if best.mixes:
            return Reading(Column(name=self._name, type="text"))
        self.refuse_obstacle(best.type)
        if self._two_centuries and best.guesses_century:
            raise century_error(self._two_centuries())
        doubt = None
        if (witness := self._two_meanings) and self._rival():
            doubt = partial(_ambiguity_error, witness, best.type)
            if not (best.is_default and self._trusts_default):
                raise doubt()
        if self._misfit and not self._is_allowed(best):
            raise self._misfit()
        return Reading(Column(name=self._name, type=best.type), best, self._is_padded, doubt)

    def misfits(self, given: Array) -> list[int]:
        """The rows that no notation of the column's type can read."""
        if self._is_typed:
            return []
        values = arrays.as_texts(given)
        if not self._candidates:
            return [*arrays.every(self._first_excess, values)]
        values, rows = _bare(values), [*range(len(values))]
        for notation in (it for it in self._candidates if self._is_allowed(it)):
            unfit = sorted(notation.misfits(values))
            if not unfit:
                return []
            values, rows = values.take(pa.array(unfit)), [rows[row] for row in unfit]
        return rows

    @property
    def is_plain_text(self) -> bool:
        """Whether its values have ruled out every other type for a new column."""
        return not (self._kind or self._candidates)

    @property
    def has_only_gaps(self) -> bool:
        """Whether every value has been blank, a word that may mean none, or at an edge."""
        return bool(self._candidates) and not self._has_values

    def refuse_obstacle(self, kind: str) -> None:
        if self._obstacle:
            cell, advice = self._obstacle[0](), self._obstacle[1]
            raise obstacle_error(
                cell, kind, advice or nulls_advice(cell.value, self._target.options)
            )

    def _narrow(self, written: Texts, batch: Batch) -> None:
        values = _bare(written)
        self._is_padded |= not values.equals(written)
        if not self._kind:
            values = self._without_placeholders(values, batch)
        if not arrays.is_all_null(values):
            self._rule_out(values, batch)
            self._compare_rivals(values, batch)
            self._has_values = True

    def _without_placeholders(self, values: Texts, batch: Batch) -> Texts:
        found = placeholders(values)
        if (row := arrays.first(found)) is not None and not self._obstacle:
            self._obstacle = partial(batch.cell, self._name, row), None
        return arrays.nulled(values, found)

    def _misfits(self, values: Texts) -> Iterator[tuple[Notation, int]]:
        """Each candidate that the values do not all fit, with the first row that shows it."""
        fitting: set[Notation] = set()
        first = arrays.first_text(values)
        for notation in self._candidates:
            is_open = fitting.isdisjoint(notation.includes)
            row = notation.first_misfit(values, first) if is_open else None
            if row is None:
                fitting.add(notation)
            else:
                yield notation, row

    def _rule_out(self, values: Texts, batch: Batch) -> None:
        misfits = dict(self._misfits(values))
        self._candidates = [notation for notation in self._candidates if notation not in misfits]
        if self._candidates:
            self._note_evidence(values, batch)
        rows = [row for notation, row in misfits.items() if self._is_allowed(notation)]
        if rows and self._kind:
            self._misfit = partial(self._misfit_error, batch, max(rows))
            if not any(map(self._is_allowed, self._candidates)):
                self._conventions.refuse_mixture()
                raise self._misfit()

    def _note_evidence(self, values: Texts, batch: Batch) -> None:
        self._conventions.observe(self._candidates, values, batch)
        best = self._candidates[0]
        if self._target.declared and is_number(best.type) and not best.is_default:
            self._signs.observe(values, batch)
        if best.guesses_century and not self._two_centuries:
            is_doubtful = pc.match_substring_regex(best.convert(values), OF_EITHER_CENTURY)
            if (row := arrays.first(is_doubtful)) is not None:
                self._two_centuries = partial(batch.cell, self._name, row)

    def _is_allowed(self, notation: Notation) -> bool:
        return notation.type == self._kind if self._target.declared else not notation.mixes

    def _rival(self) -> Notation | None:
        """A notation that fits as well as the best, and may give the values another meaning."""
        best = self._candidates[0]
        if best.convention is None:
            return None
        rivals = (n for n in self._candidates if n.convention == OPPOSITE[best.convention])
        rival = next(rivals, None)
        return rival if rival and best not in rival.includes else None

    def _compare_rivals(self, values: Texts, batch: Batch) -> None:
        ends_trust = self._trusts_default and batch.habits.decimal_comma_likely
        if self._candidates and (ends_trust or not self._two_meanings) and (rival := self._rival()):
            best = self._candidates[0]
            if best.is_default and b"." not in arrays.characters(values):  # quick, for integers
                return
            differs = pc.not_equal(best.convert(values), rival.convert(values))
            if (row := arrays.first(differs)) is not None:
                self._two_meanings = partial(batch.cell, self._name, row)
                self._trusts_default &= not ends_trust

    def _misfit_error(self, batch: Batch, row: int) -> StepError:
        return misfit_error(batch.cell(self._name, row), self._target, batch.strays.get(self._name))

    def _first_excess(self, values: Texts) -> int | None:
        """For the types that PostgreSQL is left to read."""
        kind = self._kind or "text"
        if kind.endswith("[]"):
            return first_misfit_element(values, kind.removesuffix("[]"))
        return limit(values) if (limit := limit_of(kind)) else None


def _ambiguity_error(witness: Witness, kind: str) -> StepError:
    return ambiguity_error(witness(), kind)


def is_text(kind: str) -> bool:
    return kind.startswith(("text", "character", "citext", "bpchar")) and not kind.endswith("[]")


def _bare(values: Texts) -> Texts:
    """Around a number or a date spaces mean nothing, and spaces alone mean no value."""
    values = arrays.trimmed(values)
    return arrays.without_words(values, ("",)) if arrays.has_empty(values) else values
