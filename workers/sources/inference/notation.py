"""One way of writing the values of one type."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

import pyarrow.compute as pc

from rerail.workers.sources import arrays
from rerail.workers.sources.arrays import Texts, first_mismatch, first_valid
from rerail.workers.sources.inference.capacity import Limit


def unchanged(values: Texts) -> Texts:
    return values


@dataclass(frozen=True, eq=False)
class Notation:
    type: str
    pattern: str
    convert: Callable[[Texts], Texts] = unchanged  # to what PostgreSQL reads, in any locale
    bounds: str | None = None  # a pattern for the converted values that the type can hold
    convention: str | None = None  # two of them may give one text two meanings
    is_default: bool = False  # the convention is taken for granted, unless the file hints otherwise
    includes: tuple["Notation", ...] = ()  # what fits one of these fits here, and means the same
    outline: str | None = None  # for `re` alone: a quick test that all fitting values pass
    limit: Limit | None = None  # as `bounds`, where no pattern can tell
    mixes: Mapping[str, str] = field(default_factory=dict)  # a pattern for each convention
    surely_fit: Callable[[Texts], bool] | None = None  # quicker than the pattern, but may miss
    guesses_century: bool = False

    def first_misfit(self, values: Texts, first: str | None = None) -> int | None:
        """`first` is the first of them that is not NULL, if the caller has it."""
        # Most notations fail at that value, which is far cheaper to try than all of them.
        first = first or arrays.first_text(values)
        if first is not None and not arrays.matches(first, self.outline or self.pattern):
            return first_valid(values)
        is_sure = self.surely_fit and self.surely_fit(values)
        misfits = [None if is_sure else first_mismatch(values, self.pattern)]
        if self.bounds:
            misfits.append(first_mismatch(self.convert(values), self.bounds))
        if self.limit:
            misfits.append(self.limit(self.convert(values[: misfits[0]])))
        return min((row for row in misfits if row is not None), default=None)

    def misfits(self, values: Texts) -> set[int]:
        """All their rows, which takes longer than finding the first."""
        unfit = pc.invert(arrays.matching(values, self.pattern))
        rows = {*arrays.positions(unfit)}
        if self.bounds or self.limit:
            converted = self.convert(arrays.nulled(values, unfit))
            if self.bounds:
                rows.update(arrays.positions(pc.invert(arrays.matching(converted, self.bounds))))
            if self.limit:
                rows.update(arrays.every(self.limit, converted))
        return rows


def mixture(
    patterns: Mapping[str, str],
    includes: Sequence[Notation],
    *,
    neutral: str | None = None,
    outline: str | None = None,
) -> Notation:
    """Fits values of either convention, which no type can read. `neutral` ones prove neither."""
    mixes = {name: f"{neutral}|{it}" if neutral else it for name, it in patterns.items()}
    either = "|".join(patterns.values())
    return Notation("text", either, includes=tuple(includes), outline=outline, mixes=mixes)


BOOLEAN = Notation("boolean", "(?i:true|false)")
ANY_BOOLEAN = Notation("boolean", "(?i:true|false|t|f|yes|no|y|n|on|off|1|0)")
