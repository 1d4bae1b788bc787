"""The columns that a server or a hook gave last time, which tell what has gone or come since."""

from collections.abc import Collection, Sequence
from typing import Self

from rerail.schemas.base import Model
from rerail.schemas.definitions import Source
from rerail.schemas.tables import Column
from rerail.workers.sources.swaps import refuse_swap

Names = Collection[str]  # of the columns that one row has


class Arrived(Model):
    """Part of a run's state. All names are the table's."""

    columns: tuple[str, ...] = ()  # that every row had, in the last run with rows
    sparse: tuple[str, ...] = ()  # a hook's keys that have been missing from a row since they came

    def check_swap(
        self, origin: str, source: Source, known: Sequence[Column], kinds: Sequence[Names]
    ) -> None:
        """A column is swapped for a new one if each kind of row has exactly one of the two."""
        kept = {column.name for column in known}
        had = {*kept, *self.columns, *self.sparse}
        wanted = kept - {*self.sparse, *source.exclude_columns}
        steady = [name for name in self.columns if name in wanted]
        for new in dict.fromkeys(name for row in kinds for name in row if name not in had):
            gone = [old for old in steady if all((old in row) != (new in row) for row in kinds)]
            refuse_swap(origin, source, gone, [new])

    def followed_by(self, known: Sequence[Column], kinds: Sequence[Names]) -> Self:
        """After a hook's run with these kinds of row."""
        if not kinds:
            return self
        columns = set(kinds[0]).intersection(*kinds)
        missed = {*self.columns, *(column.name for column in known)} - columns
        return type(self)(columns=sorted(columns), sparse=sorted({*self.sparse, *missed}))
