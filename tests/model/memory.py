"""What the model remembers of each stage. Rows are bags, held as Counters."""

from collections import Counter
from dataclasses import dataclass, field
from itertools import takewhile
from typing import NamedTuple

COLUMNS = ("id", "team", "n", "gone", "serial")


class Row(NamedTuple):
    id: int
    team: int
    n: int
    gone: bool
    serial: int  # rises with each row delivered, so it tells where any row came from
    valid_from: int | None = None  # these two only under scd2
    valid_to: int | None = None

    def __deepcopy__(self, _):
        return self

    def __repr__(self):
        return repr(tuple(it for it in self if it is not None))


@dataclass
class Run:
    """A step that succeeded and has not been undone."""

    step: int
    execution: int
    time: int
    rows: Counter  # as it left them
    added: Counter
    shape: tuple
    recipe: tuple
    divisor: int
    is_history: bool
    was_accepted: bool
    was_rebuild: bool
    input: int | None
    input_rows: Counter
    files: frozenset  # all that it and earlier runs have loaded
    retracted: frozenset
    made_of: tuple | None  # the files of which one load would give its rows, if there are such
    from_undone: Counter = field(default_factory=Counter)  # added from rows rolled back since
    missed: list = field(default_factory=list)  # runs of its input that were undone, and are back
    is_purged: bool = False  # by an erase, so a rollback to it computes other rows


@dataclass
class Memory:
    runs: list[Run] = field(default_factory=list)
    is_accepted: bool = False  # from `apply --accept` until its next run
    saw_rollback: bool = False  # of itself, or of anything upstream
    saw_expiry: bool = False  # of some of its rows
    retracted_before: frozenset = frozenset()  # its table expired

    @property
    def last(self):
        return self.runs[-1] if self.runs else None

    @property
    def retracted(self):
        return self.last.retracted if self.last else self.retracted_before

    def record(self, run):
        if run.was_rebuild or run.was_accepted:
            self.forgive()
        self.runs.append(run)
        self.is_accepted = False

    def accept(self):
        self.is_accepted = True
        self.forgive()

    def adopt(self, recipe):
        """Its latest runs count as those of a history from now on."""
        for run in takewhile(lambda it: it.recipe == recipe, reversed(self.runs)):
            run.is_history = True

    def forgive(self):
        for run in self.runs:
            run.from_undone.clear()


def without(rows, people):
    return Counter({row: count for row, count in rows.items() if row.id not in people})
