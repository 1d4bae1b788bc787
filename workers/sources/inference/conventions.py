"""Which decimal mark, or which order of day and month, a column is written in.

What one run settles is remembered, so that files mean the same in whatever batches they come.
"""

from collections.abc import Sequence
from functools import partial

from rerail.schemas.definitions import FileOptions
from rerail.schemas.errors import StepError
from rerail.workers.sources import arrays
from rerail.workers.sources.arrays import Texts
from rerail.workers.sources.batches import Batch
from rerail.workers.sources.inference.dates import DAY_FIRST, MONTH_FIRST, stated_order
from rerail.workers.sources.inference.notation import Notation
from rerail.workers.sources.places import Cell, Witness, shown

POINT, COMMA = ".", ","
ASSUMED_POINT = "default"  # 1.200 was read as 1.2, and no value has shown that to be right
OPPOSITE = {POINT: COMMA, COMMA: POINT, DAY_FIRST: MONTH_FIRST, MONTH_FIRST: DAY_FIRST}

_DESCRIBED = {
    POINT: '"." as the decimal mark',
    COMMA: '"," as the decimal mark',
    DAY_FIRST: "the day first",
    MONTH_FIRST: "the month first",
}


def setting(convention: str) -> str:
    return f'`{"decimal" if convention in (POINT, COMMA) else "date_format"}: "{convention}"`'


class Conventions:
    """The evidence in one column. A proof is a value that only one convention can read."""

    def __init__(self, name: str, options: FileOptions, remembered: str | None) -> None:
        self._name = name
        self._stated = {options.decimal, stated_order(options.date_format)}
        self._remembered = remembered
        earlier = POINT if remembered == ASSUMED_POINT else remembered
        is_overruled = not earlier or not self._stated.isdisjoint([earlier, OPPOSITE[earlier]])
        self._earlier = None if is_overruled else earlier
        self._relied_on: str | None = None  # a convention that an option states
        self.proofs: dict[str, Witness] = {}

    def allowed(self, notations: Sequence[Notation]) -> Sequence[Notation]:
        """Those that earlier runs leave. An assumption leaves all, and may yet be proved."""
        if not self._earlier or self._remembered == ASSUMED_POINT:
            return notations
        return [n for n in notations if n.convention != OPPOSITE[self._earlier]]

    def observe(self, candidates: Sequence[Notation], values: Texts, batch: Batch) -> None:
        """`candidates` are the notations that all values so far fit, the best first."""
        best = candidates[0]
        sought = {best.convention} if best.convention else {*best.mixes}
        if not (sought := sought - self.proofs.keys()):
            return
        if sought <= {POINT, COMMA} and not _has_marks(values):
            return
        if best.convention and best.convention in self._stated:
            self._relied_on = best.convention
        for notation in candidates:
            for convention in sorted(sought & notation.mixes.keys()):
                row = arrays.likely_mismatch(values, notation.mixes[OPPOSITE[convention]])
                if row is not None:
                    self.proofs[convention] = partial(batch.cell, self._name, row)

    def refuse_mixture(self) -> None:
        if self._earlier and (proof := self.proofs.get(OPPOSITE[self._earlier])):
            raise _changed_error(proof(), self._earlier)
        for convention, proof in self.proofs.items():
            if other := self.proofs.get(OPPOSITE[convention]):
                first, second = proof(), other()
                if first.place.file != second.place.file or first.place.line < second.place.line:
                    raise _mixed_error(second, first, convention)
                raise _mixed_error(first, second, OPPOSITE[convention])

    def settled(self, *, assumes_point: bool) -> str | None:
        """What the next run is to remember."""
        if shown_now := self._relied_on or next(iter(self.proofs), None):
            return shown_now
        return self._remembered or (ASSUMED_POINT if assumes_point else None)


def _has_marks(values: Texts) -> bool:
    characters = arrays.characters(values)
    return b"." in characters or b"," in characters


def _changed_error(cell: Cell, earlier: str) -> StepError:
    now = OPPOSITE[earlier]
    return cell.error(
        f"has {_DESCRIBED[now]}, but earlier files were read with {_DESCRIBED[earlier]}. Mend it, "
        f"or set {setting(now)} for the files to come, and rebuild if those were misread."
    )


def _mixed_error(cell: Cell, first: Cell, convention: str) -> StepError:
    option = "decimal" if convention in (POINT, COMMA) else "date_format"
    return cell.error(
        f"has {_DESCRIBED[OPPOSITE[convention]]}, but {shown(first.value)} ({first.place}) has "
        f"{_DESCRIBED[convention]}, and no `{option}` reads both. Mend it, or declare "
        f"`columns: {{{cell.column}: text}}`."
    )
