"""One way of writing the values of one type."""

from collections.abc import Callable
from dataclasses import dataclass

from rerail.workers.sources.arrays import Texts, first_mismatch, first_valid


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
    outline: str | None = None  # a looser pattern that is much quicker to compile

    def first_misfit(self, values: Texts) -> int | None:
        # Most notations fail at the first value, which is far cheaper to try than all of them.
        start = first_valid(values)
        if first_mismatch(values[start : start + 1], self.outline or self.pattern) is not None:
            return start
        misfits = [first_mismatch(values, self.pattern)]
        if self.bounds:
            misfits.append(first_mismatch(self.convert(values), self.bounds))
        return min((row for row in misfits if row is not None), default=None)


BOOLEAN = Notation("boolean", "(?i:true|false)")
ANY_BOOLEAN = Notation("boolean", "(?i:true|false|t|f|yes|no|y|n|on|off|1|0)")
